package compile

import (
	"slices"
	"strings"

	"gilscope/python/syntax"
)

// A scope is a module, a class body, a function or a comprehension.
type scope struct {
	program *program
	parent  *scope
	frame   *frame // an inlined comprehension shares its parent's
	// comprehension is nil for any other scope.
	comprehension *syntax.Comprehension
	// class is the name of the innermost class, which private names get.
	class     string
	symbols   map[string]*symbol
	order     []*symbol
	annotated bool
	// classCell is a class body's __class__, if a method uses it.
	classCell *variable
	// temporaries names the compiler's own variables, and slots says where they are.
	temporaries []string
	slots       map[string]int
}

// A symbol is what a scope does with a name.
type symbol struct {
	name             string
	first            syntax.Position
	bound, parameter bool
	imported         bool
	declaration      *syntax.Declaration
	// variable is nil for a global, or a name in a class's namespace.
	variable *variable
}

// A variable has a slot in its frame, and in those of the functions that capture it.
type variable struct {
	name  string
	frame *frame
	slot  int
	cell  bool
	// inlined says that a comprehension makes the cell, each time that it runs.
	inlined bool
}

// A frame describes the slots of one Code.
type frame struct {
	parent       *frame
	name         string
	kind         Kind
	locals, free []*variable
	captured     map[*variable]int // indexes into free
	code         *Code
	compiled     bool
}

func (p *program) newScope(parent *scope, kind Kind, name string) *scope {
	s := &scope{program: p, parent: parent, symbols: map[string]*symbol{}, frame: &frame{name: name, kind: kind}}
	if parent != nil {
		s.class, s.frame.parent = parent.class, parent.frame
	}
	if kind == ClassBody {
		s.class = name
	}
	p.order = append(p.order, s)
	return s
}

// inner returns the scope that a node opens.
func (c *compiler) inner(node syntax.Node, kind Kind, name string) *scope {
	if c.scopes[node] == nil {
		c.scopes[node] = c.newScope(c.scope, kind, name)
	}
	return c.scopes[node]
}

func (s *scope) is(kind Kind) bool { return s.comprehension == nil && s.frame.kind == kind }

// hasSlots reports whether the names that the scope binds are in slots, not in a dict.
func (s *scope) hasSlots() bool { return !s.is(Module) && !s.is(ClassBody) }

// outsideComprehensions returns the scope in which := binds.
func (s *scope) outsideComprehensions() *scope {
	for s.comprehension != nil {
		s = s.parent
	}
	return s
}

func (s *scope) qualifiedName() string {
	name := s.frame.name
	if s.parent == nil {
		return name
	}
	outer := s.parent.outsideComprehensions()
	sym := outer.symbols[outer.mangle(name)]
	switch {
	case outer.is(Module) || sym != nil && sym.isGlobal():
		return name
	case outer.is(ClassBody):
		return outer.frame.code.QualifiedName + "." + name
	}
	return outer.frame.code.QualifiedName + ".<locals>." + name
}

// mangle gives a private name, such as __x, its class's.
func (s *scope) mangle(name string) string {
	class := strings.TrimLeft(s.class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

// symbol notes that the scope has a name.
func (s *scope) symbol(name *syntax.Name) *symbol {
	id := s.mangle(name.ID)
	s.program.spend(name.Position, 1+len(id)/bytesPerWork)
	sym := s.symbols[id]
	if sym == nil {
		sym = &symbol{name: id, first: name.Position}
		s.symbols[id] = sym
		s.order = append(s.order, sym)
	}
	if before(name.Position, sym.first) {
		sym.first = name.Position
	}
	return sym
}

func before(a, b syntax.Position) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column
}

func (sym *symbol) isGlobal() bool { return sym.declaration != nil && sym.declaration.Global }

func (c *compiler) declare(d *syntax.Declaration) {
	s := c.scope
	if !d.Global && s.is(Module) {
		syntax.Fail(d, "nonlocal declaration not allowed at module level")
	}
	for _, name := range d.Names {
		sym := s.symbol(&syntax.Name{Position: d.Position, ID: name})
		c.globals[sym.name] = c.globals[sym.name] || d.Global
		if sym.declaration == nil {
			sym.declaration = d
		}
		if sym.declaration.Global != d.Global {
			syntax.Fail(sym.declaration, "name '%s' is nonlocal and global", name)
		}
	}
}

// resolve gives each symbol its variable. The scopes around this one have theirs.
func (s *scope) resolve() {
	for _, sym := range s.order {
		if sym.declaration != nil {
			sym.checkDeclaration()
		}
		switch {
		case sym.isGlobal():
		case sym.declaration != nil || !sym.bound:
			sym.variable = s.enclosing(sym.name, sym.first)
			if sym.variable != nil {
				s.frame.capture(sym.variable)
			} else if sym.declaration != nil {
				syntax.Fail(sym.declaration, "no binding for nonlocal '%s' found", sym.name)
			}
		case s.hasSlots():
			sym.variable = s.frame.local(sym.name)
			sym.variable.inlined = s.frame == s.parent.frame
		}
	}
	s.slots = map[string]int{}
	for _, name := range s.temporaries {
		if _, ok := s.slots[name]; !ok {
			s.slots[name] = s.frame.local("." + name).slot
		}
	}
}

func (sym *symbol) checkDeclaration() {
	d, keyword := sym.declaration, "nonlocal"
	if d.Global {
		keyword = "global"
	}
	switch {
	case sym.parameter:
		syntax.Fail(d, "name '%s' is parameter and %s", sym.name, keyword)
	case !before(sym.first, d.Position):
	case sym.bound:
		syntax.Fail(d, "name '%s' is assigned to before %s declaration", sym.name, keyword)
	default:
		syntax.Fail(d, "name '%s' is used prior to %s declaration", sym.name, keyword)
	}
}

// enclosing finds the variable of an enclosing function, or nil for a global.
func (s *scope) enclosing(name string, at syntax.Position) *variable {
	for outer := s.parent; outer != nil; outer = outer.parent {
		s.program.spend(at, 1)
		sym := outer.symbols[name]
		switch {
		case outer.is(ClassBody) && name == "__class__":
			if outer.classCell == nil {
				outer.classCell = outer.frame.local(name)
				outer.classCell.cell = true
			}
			return outer.classCell
		case sym != nil && outer.hasSlots():
			return sym.variable
		}
	}
	return nil
}

func (f *frame) local(name string) *variable {
	v := &variable{name: name, frame: f, slot: len(f.locals)}
	f.locals = append(f.locals, v)
	return v
}

// capture passes a variable down from its own frame to this one.
func (f *frame) capture(v *variable) {
	for ; f != v.frame; f = f.parent {
		v.cell = true
		if _, ok := f.captured[v]; ok {
			return
		}
		if f.captured == nil {
			f.captured = map[*variable]int{}
		}
		f.captured[v] = len(f.free)
		f.free = append(f.free, v)
	}
}

func (f *frame) slot(v *variable) int {
	if v.frame == f {
		return v.slot
	}
	return len(f.locals) + f.captured[v]
}

// describe fills in what the code says about its slots.
func (f *frame) describe() {
	for _, v := range slices.Concat(f.locals, f.free) {
		f.code.Locals = append(f.code.Locals, v.name)
		switch {
		case v.frame != f:
			f.code.Captures = append(f.code.Captures, f.parent.slot(v))
		case v.cell && !v.inlined:
			f.code.Cells = append(f.code.Cells, v.slot)
		}
	}
}

// An access is the opcodes that do one thing to a name, wherever it is kept.
type access struct{ fast, cell, global, namespace Opcode }

var (
	loading  = access{LoadFast, LoadDeref, LoadGlobal, LoadName}
	storing  = access{StoreFast, StoreDeref, StoreGlobal, StoreName}
	deleting = access{DeleteFast, DeleteDeref, DeleteGlobal, DeleteName}
)

func (c *compiler) access(name *syntax.Name, ops access) {
	sym := c.scope.symbol(name)
	switch {
	case sym.variable != nil && sym.variable.cell:
		c.emit(ops.cell, c.scope.frame.slot(sym.variable))
	case sym.variable != nil:
		c.emit(ops.fast, sym.variable.slot)
	case c.scope.is(ClassBody) && !sym.isGlobal():
		c.emit(ops.namespace, c.name(sym.name))
	case c.scope.is(Module) && !c.globals[sym.name]:
		c.emitAs(moduleName, ops.global, c.name(sym.name))
	default:
		c.emit(ops.global, c.name(sym.name))
	}
}

func (c *compiler) load(name *syntax.Name) {
	if name.ID == "__debug__" {
		c.constant(true)
		return
	}
	if c.typeParameters[name.ID] > 0 && !c.surveying && c.scope.symbol(name).variable == nil {
		syntax.Refuse(name, "syntax.type_parameter", name.ID)
	}
	if name.ID == "super" && c.scope.class != "" && c.scope.hasSlots() {
		c.scope.symbol(c.named("__class__"))
	}
	c.access(name, loading)
}

func (c *compiler) store(name *syntax.Name) {
	c.scope.bind(name)
	c.access(name, storing)
}

func (c *compiler) unbind(name *syntax.Name) {
	c.scope.bind(name)
	c.access(name, deleting)
}

func (s *scope) bind(name *syntax.Name) {
	if name.ID == "__debug__" {
		syntax.Fail(name, "cannot assign to __debug__")
	}
	s.symbol(name).bound = true
}

// temporary returns a slot of the compiler's own, which follows those of the scope's names.
func (c *compiler) temporary(name string) int {
	if c.surveying {
		c.scope.temporaries = append(c.scope.temporaries, name)
	}
	return c.scope.slots[name]
}
