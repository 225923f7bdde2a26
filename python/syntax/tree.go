package syntax

// A Position is a place in the text. Lines and columns count from 1, and a column is a character.
type Position struct{ Line, Column int }

// Start lets every node, which embeds its Position, say where it starts.
func (p Position) Start() Position { return p }

// A Node is a pointer to one of the structs below. Operators are spelled as in the text.
type Node interface{ Start() Position }

// The three families of nodes.
type (
	// A Stmt is a statement.
	Stmt = Node
	// An Expr is an expression.
	Expr = Node
	// A Pattern follows "case".
	Pattern = Node
)

// The values of a Literal that Go has no type for.
type (
	// Bytes is b"...".
	Bytes string
	// Ellipsis is "...".
	Ellipsis struct{}
	// Imaginary is a number such as 2j.
	Imaginary float64
)

// Expressions.
type (
	// A Name is a variable.
	Name struct {
		Position
		ID string
	}
	// A Literal has nil, or a bool, int64, *big.Int (only past 64 bits), float64, Imaginary, string, Bytes or Ellipsis.
	Literal struct {
		Position
		Value any
	}
	// An FString joins Literals and Fields.
	FString struct {
		Position
		Parts []Expr
	}
	// A Field is {Value!Conversion:Spec}. The last two may be zero.
	Field struct {
		Position
		Value      Expr
		Conversion byte
		Spec       Expr
	}
	// A Sequence is the display of a tuple, a list or a set.
	Sequence struct {
		Position
		Kind  Collection
		Items []Expr
	}
	// A Dict is a display. The key of **value is nil.
	Dict struct {
		Position
		Keys, Values []Expr
	}
	// A Comprehension has a Key only if it makes a dict.
	Comprehension struct {
		Position
		Kind       Collection
		Key, Value Expr
		Loops      []*Loop
	}
	// Starred is *Value.
	Starred struct {
		Position
		Value Expr
	}
	// An Attribute is Value.Name.
	Attribute struct {
		Position
		Value Expr
		Name  *Name
	}
	// A Subscript is Value[Index].
	Subscript struct {
		Position
		Value, Index Expr
	}
	// A Slice is Lower:Upper:Step. Any may be nil.
	Slice struct {
		Position
		Lower, Upper, Step Expr
	}
	// A Call is Function(Args, Keywords).
	Call struct {
		Position
		Function Expr
		Args     []Expr
		Keywords []Keyword
	}
	// Unary is -, +, ~ or not.
	Unary struct {
		Position
		Operator string
		Operand  Expr
	}
	// Binary is arithmetic, or a bitwise operation.
	Binary struct {
		Position
		Operator    string
		Left, Right Expr
	}
	// Logical joins its operands with "and" or with "or".
	Logical struct {
		Position
		Operator string
		Operands []Expr
	}
	// A Comparison has one more operand than operators.
	Comparison struct {
		Position
		Operators []string
		Operands  []Expr
	}
	// A Conditional is "Then if Test else Else".
	Conditional struct {
		Position
		Test, Then, Else Expr
	}
	// Named is "Target := Value".
	Named struct {
		Position
		Target *Name
		Value  Expr
	}
	// A Yield may have no Value, unless it is "yield from".
	Yield struct {
		Position
		Value Expr
		From  bool
	}
	// Await is "await Value".
	Await struct {
		Position
		Value Expr
	}
)

// A Collection is what a display or a comprehension makes.
type Collection uint8

// The collections.
const (
	TupleKind Collection = iota
	ListKind
	SetKind
	DictKind
	GeneratorKind
)

// A Loop is one "for" of a comprehension, with its "if"s.
type Loop struct {
	Async            bool
	Target, Iterable Expr
	Conditions       []Expr
}

// A Keyword is Name=Value in a call or a class pattern, or **Value if it has no name.
type Keyword struct {
	Name  string
	Value Node
}

// Statements.
type (
	// An ExprStmt evaluates Value and drops it.
	ExprStmt struct {
		Position
		Value Expr
	}
	// Assign is "Targets[0] = Targets[1] = Value".
	Assign struct {
		Position
		Targets []Expr
		Value   Expr
	}
	// AugAssign is "Target Operator= Value".
	AugAssign struct {
		Position
		Operator      string
		Target, Value Expr
	}
	// AnnAssign is "Target: Annotation = Value", perhaps with no value. The annotation is its text.
	AnnAssign struct {
		Position
		Target, Value Expr
		Annotation    string
	}
	// A TypeAlias is "type Name = Value". The value is dropped.
	TypeAlias struct {
		Position
		Name *Name
	}
	// Print is Python 2's statement. File is nil without >>.
	Print struct {
		Position
		File          Expr
		Values        []Expr
		TrailingComma bool
	}
	// Delete is "del Target", where several targets are a tuple.
	Delete struct {
		Position
		Target Expr
	}
	// Pass does nothing.
	Pass struct{ Position }
	// Break leaves a loop.
	Break struct{ Position }
	// Continue starts a loop's next round.
	Continue struct{ Position }
	// A Return may have no Value.
	Return struct {
		Position
		Value Expr
	}
	// A Raise may have no Cause, or neither part.
	Raise struct {
		Position
		Exception, Cause Expr
	}
	// An Assert may have no Message.
	Assert struct {
		Position
		Test, Message Expr
	}
	// A Declaration is "global Names" or "nonlocal Names".
	Declaration struct {
		Position
		Global bool
		Names  []string
	}
	// Import is "import Aliases", or "from From import Aliases". From keeps its leading dots.
	Import struct {
		Position
		From    string
		Aliases []Alias
	}
	// An If has an "elif" as the only statement of Else.
	If struct {
		Position
		Test       Expr
		Body, Else []Stmt
	}
	// While is a loop.
	While struct {
		Position
		Test       Expr
		Body, Else []Stmt
	}
	// For is a loop.
	For struct {
		Position
		Async            bool
		Target, Iterable Expr
		Body, Else       []Stmt
	}
	// A With has one manager, and perhaps a Target. Several managers are nested statements.
	With struct {
		Position
		Async           bool
		Manager, Target Expr
		Body            []Stmt
	}
	// A Try is Star if its clauses are "except*".
	Try struct {
		Position
		Star                bool
		Body, Else, Finally []Stmt
		Clauses             []*Except
	}
	// Except is "except Type as Name". Both may be nil.
	Except struct {
		Position
		Type Expr
		Name *Name
		Body []Stmt
	}
	// Match is a match statement.
	Match struct {
		Position
		Subject Expr
		Cases   []Case
	}
	// A Function is a def, or the expression that a lambda is, which has no
	// Name and returns at once. Annotations are dropped.
	Function struct {
		Position
		Async          bool
		Name           *Name
		Decorators     []Expr
		TypeParameters []string
		Parameters     []Parameter
		Body           []Stmt
	}
	// A Class is a class statement.
	Class struct {
		Position
		Name           *Name
		Decorators     []Expr
		TypeParameters []string
		Bases          []Expr
		Keywords       []Keyword
		Body           []Stmt
	}
)

// An Alias is "Name as Target". Name may be dotted, or "*", which has no target.
// Without "as", the target is the first part of the name.
type Alias struct {
	Name    string
	Target  *Name
	Renamed bool
}

// A Parameter may have no Default.
type Parameter struct {
	Name    *Name
	Kind    ParameterKind
	Default Expr
}

// A ParameterKind is how an argument is passed.
type ParameterKind uint8

// The kinds of parameter, in the order of a frame's slots.
const (
	PositionalOnly ParameterKind = iota
	Positional
	KeywordOnly
	VarArgs
	VarKeywords
)

// A Case may have no Guard.
type Case struct {
	Pattern Pattern
	Guard   Expr
	Body    []Stmt
}

// Patterns.
type (
	// A ValuePattern is a literal or a dotted name.
	ValuePattern struct {
		Position
		Value Expr
	}
	// A CapturePattern is "Pattern as Name", a bare Name, or _, which has neither.
	CapturePattern struct {
		Position
		Pattern Pattern
		Name    *Name
	}
	// A SequencePattern has the index of its starred item in Star, or -1.
	SequencePattern struct {
		Position
		Items []Pattern
		Star  int
	}
	// A MappingPattern has a Rest if it ends with **Rest.
	MappingPattern struct {
		Position
		Keys   []Expr
		Values []Pattern
		Rest   *Name
	}
	// A ClassPattern is Class(Args, Keywords).
	ClassPattern struct {
		Position
		Class    Expr
		Args     []Pattern
		Keywords []Keyword
	}
	// An OrPattern is alternatives joined by |.
	OrPattern struct {
		Position
		Alternatives []Pattern
	}
)
