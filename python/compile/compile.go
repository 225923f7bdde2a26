package compile

import (
	"math"
	"strings"

	"gilscope/python/syntax"
	"gilscope/python/text"
)

// maxWork limits the steps of a pass: instructions, uses of names, and scopes
// that a name passes through. The length of the text is no bound on these, since
// a finally block is compiled once for each way out of its try, and functions nest.
const (
	maxWork      = 1 << 20
	bytesPerWork = 32
)

// Compile compiles the text of a module. Its error is a *syntax.Error.
func Compile(file, source string, dialect Dialect) (*Code, error) {
	module, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	return Tree(file, module, dialect)
}

// Tree compiles a module that has been parsed. Its error is a *syntax.Error.
//
// It goes over the tree twice, by the same code. The first pass emits nothing,
// and learns which names each scope binds and uses. So no second walk of the
// tree has to be kept in step with this one.
func Tree(file string, module []syntax.Stmt, dialect Dialect) (code *Code, err error) {
	defer syntax.Recover(&err)
	p := &program{file: file, dialect: dialect, scopes: map[syntax.Node]*scope{}, surveying: true}
	p.globals, p.typeParameters = map[string]bool{}, map[string]int{}
	top := p.newScope(nil, Module, "<module>")
	pass := func() *Code {
		return p.body(top, 1, func(c *compiler) {
			c.namespace(module)
			c.returnNone()
		})
	}
	pass()
	for _, s := range p.order {
		s.resolve()
	}
	p.surveying, p.work = false, 0
	return pass(), nil
}

// A program is what the compilers of one module's bodies share.
type program struct {
	file    string
	dialect Dialect
	scopes  map[syntax.Node]*scope
	order   []*scope        // outer ones first
	globals map[string]bool // the names that some scope declares global
	// typeParameters counts, by name, those of the definitions that are being compiled.
	typeParameters map[string]int
	surveying      bool // in the first pass
	work           int
}

func (p *program) spend(at syntax.Position, work int) {
	p.work += work
	if p.work > maxWork {
		syntax.Refuse(at, "syntax.too_large", maxWork)
	}
}

// A compiler compiles one Code.
type compiler struct {
	*program
	scope *scope
	code  *Code
	block *block
	// inIterable says that a comprehension's iterable is being compiled.
	inIterable bool

	steps    []step
	handlers []handler
	names    map[string]int32
	// The rest describes the place of the next instruction.
	line, depth, handler int32
	lastLine             int32 // of what runs just before
	joined               bool  // a jump leads here
	unreachable          bool
	// constants counts the constants on top of the stack that may yet be folded.
	constants int
}

// body compiles the code of a scope that has frames of its own, once in each pass.
func (p *program) body(s *scope, line int, emit func(*compiler)) *Code {
	f := s.frame
	if f.code != nil && (p.surveying || f.compiled) {
		return f.code
	}
	f.code = &Code{
		Name: f.name, QualifiedName: s.qualifiedName(), File: p.file, Line: line, Kind: f.kind, Dialect: p.dialect,
		Keywords: [][]string{nil},
	}
	c := &compiler{program: p, scope: s, code: f.code, line: int32(line), handler: NoHandler, names: map[string]int32{}}
	c.spend(c.position(), len(f.code.QualifiedName)/bytesPerWork)
	c.mark(resume)
	emit(c)
	if !p.surveying {
		f.describe()
		c.assemble()
		f.compiled = true
	}
	return f.code
}

// namespace compiles the statements of a module or a class.
func (c *compiler) namespace(body []syntax.Stmt) {
	if c.scope.annotated {
		c.emit(BuildDict, 0)
		c.store(c.named("__annotations__"))
	}
	body = c.docstring(body)
	if c.code.Doc != nil {
		c.constant(c.code.Doc)
		c.store(c.named("__doc__"))
	}
	c.statements(body)
}

// docstring keeps a body's docstring, and returns its other statements.
func (c *compiler) docstring(body []syntax.Stmt) []syntax.Stmt {
	if len(body) == 0 {
		return nil
	}
	if first, ok := body[0].(*syntax.ExprStmt); ok {
		if literal, ok := first.Value.(*syntax.Literal); ok {
			if doc, ok := literal.Value.(string); ok {
				c.spend(literal.Position, len(doc)/bytesPerWork)
				c.code.Doc = dedent(doc)
				return body[1:]
			}
		}
	}
	return body
}

// dedent removes the indentation that the lines of a docstring share.
func dedent(doc string) string {
	lines := strings.Split(text.ExpandTabs(doc, 8), "\n")
	indentation := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	margin := math.MaxInt
	for _, line := range lines[1:] {
		if indentation(line) < len(line) {
			margin = min(margin, indentation(line))
		}
	}
	if margin == math.MaxInt {
		margin = 0
	}
	lines[0] = strings.TrimLeft(lines[0], " ")
	for i, line := range lines {
		lines[i] = line[min(margin, indentation(line)):]
	}
	return strings.Join(lines, "\n")
}

func (c *compiler) returnNone() {
	c.followLastLine()
	c.constantAs(implicitNone, nil)
	c.emit(Return, 0)
}

// named makes a name that the text does not have.
func (c *compiler) named(id string) *syntax.Name { return &syntax.Name{Position: c.position(), ID: id} }

func (c *compiler) position() syntax.Position { return syntax.Position{Line: int(c.line), Column: 1} }
