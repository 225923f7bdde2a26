package compile

import (
	"slices"

	"gilscope/python/syntax"
)

func (c *compiler) statements(body []syntax.Stmt) {
	for _, s := range body {
		c.at(s)
		c.statement(s)
	}
}

func (c *compiler) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.expressionStatement(s)
	case *syntax.Assign:
		c.assignment(s)
	case *syntax.AugAssign:
		c.augmented(s)
	case *syntax.AnnAssign:
		c.annotated(s)
	case *syntax.TypeAlias:
		c.constant(s.Name.ID) // which prints as an alias does
		c.store(s.Name)
	case *syntax.Print:
		c.print(s)
	case *syntax.Delete:
		c.delete(s.Target)
	case *syntax.Pass:
		c.mark(pass)
	case *syntax.Break:
		c.breakLoop(s)
	case *syntax.Continue:
		c.continueLoop(s)
	case *syntax.Return:
		c.returnValue(s)
	case *syntax.Raise:
		parts := slices.DeleteFunc([]syntax.Expr{s.Exception, s.Cause}, func(e syntax.Expr) bool { return e == nil })
		c.expressions(parts...)
		c.emit(Raise, len(parts))
	case *syntax.Assert:
		c.assert(s)
	case *syntax.Declaration:
		c.declare(s)
	case *syntax.Import:
		c.imports(s)
	case *syntax.If:
		var otherwise func()
		if s.Else != nil {
			otherwise = func() { c.statements(s.Else) }
		}
		c.choose(s.Test, func() { c.statements(s.Body) }, otherwise)
	case *syntax.While:
		c.while(s)
	case *syntax.For:
		c.forLoop(s)
	case *syntax.With:
		c.with(s)
	case *syntax.Try:
		c.try(s)
	case *syntax.Match:
		c.match(s)
	case *syntax.Function:
		c.define(s.Name, s.Decorators, s.TypeParameters, func() { c.function(s) })
	case *syntax.Class:
		c.define(s.Name, s.Decorators, s.TypeParameters, func() { c.class(s) })
	}
}

func (c *compiler) expressionStatement(s *syntax.ExprStmt) {
	if _, ok := s.Value.(*syntax.Literal); ok {
		c.mark(pass)
		return
	}
	c.expression(s.Value)
	c.emit(Pop, 0)
}

func (c *compiler) assignment(s *syntax.Assign) {
	// In "a, b = b, a" no tuple is made, so there is no check for making or unpacking it.
	targets, values := shortSequence(s.Targets[0]), shortSequence(s.Value)
	if len(s.Targets) == 1 && targets != nil && len(targets) == len(values) && s.Value.(*syntax.Sequence).Kind == syntax.TupleKind {
		c.expressions(values...)
		constants := c.operands(len(values))
		if constants == nil {
			c.emit(Swap, len(values))
			for _, target := range targets {
				c.assign(target)
			}
			return
		}
		c.tuple(len(values))
	} else {
		c.expression(s.Value)
	}
	for i, target := range s.Targets {
		if i < len(s.Targets)-1 {
			c.emit(Copy, 1)
		}
		c.assign(target)
	}
}

// shortSequence returns the items of a display of two or three, none starred.
func shortSequence(e syntax.Expr) []syntax.Expr {
	s, ok := e.(*syntax.Sequence)
	if !ok || len(s.Items) < 2 || len(s.Items) > 3 || slices.ContainsFunc(s.Items, syntax.IsStarred) {
		return nil
	}
	return s.Items
}

// assign pops a value into a target.
func (c *compiler) assign(target syntax.Expr) {
	line := c.line
	c.at(target)
	switch target := target.(type) {
	case *syntax.Name:
		c.store(target)
	case *syntax.Attribute:
		c.expression(target.Value)
		c.attribute(StoreAttr, target)
	case *syntax.Subscript:
		c.expressions(target.Value, target.Index)
		c.emit(StoreItem, 0)
	case *syntax.Starred:
		c.assign(target.Value)
	case *syntax.Sequence:
		c.unpack(len(target.Items), slices.IndexFunc(target.Items, syntax.IsStarred))
		for _, item := range target.Items {
			c.assign(item)
		}
	}
	c.line = line
}

// unpack is for n targets, of which one may be starred.
func (c *compiler) unpack(n, star int) {
	if star < 0 {
		c.emit(Unpack, n)
	} else {
		c.emitAux(UnpackStar, star, n-star-1)
	}
}

func (c *compiler) augmented(s *syntax.AugAssign) {
	operate := func() {
		c.expression(s.Value)
		c.emit(InPlace, int(binaryOperator(s.Operator)))
	}
	// Before 3.11 one instruction copies two operands, and one rotates three.
	second := plain
	if c.dialect <= Python310 {
		second = hidden
	}
	switch target := s.Target.(type) {
	case *syntax.Name:
		c.load(target)
		operate()
		c.store(target)
	case *syntax.Attribute:
		c.expression(target.Value)
		c.emit(Copy, 1)
		c.attribute(LoadAttr, target)
		operate()
		c.emit(Swap, 2)
		c.attribute(StoreAttr, target)
	case *syntax.Subscript:
		c.expressions(target.Value, target.Index)
		c.emit(Copy, 2)
		c.emitAs(second, Copy, 2)
		c.emit(LoadItem, 0)
		operate()
		c.emit(Swap, 3)
		c.emitAs(second, Swap, 2)
		c.emit(StoreItem, 0)
	}
}

// annotated keeps the text of an annotation in a module or a class, which is what dataclasses needs.
func (c *compiler) annotated(s *syntax.AnnAssign) {
	if s.Value != nil {
		c.expression(s.Value)
		c.assign(s.Target)
	}
	name, ok := s.Target.(*syntax.Name)
	if !ok {
		return
	}
	c.scope.bind(name)
	if c.scope.hasSlots() {
		if c.scope.symbol(name).declaration != nil {
			syntax.Fail(s, "annotated name '%s' can't be global or nonlocal", name.ID)
		}
		return
	}
	c.scope.annotated = true
	annotations := c.named("__annotations__")
	c.scope.bind(annotations)
	c.constant(s.Annotation)
	c.load(annotations)
	c.constant(c.scope.mangle(name.ID))
	c.emit(StoreItem, 0)
}

func (c *compiler) delete(target syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Name:
		c.unbind(target)
	case *syntax.Attribute:
		c.expression(target.Value)
		c.attribute(DeleteAttr, target)
	case *syntax.Subscript:
		c.expressions(target.Value, target.Index)
		c.emit(DeleteItem, 0)
	case *syntax.Sequence:
		for _, item := range target.Items {
			c.delete(item)
		}
	}
}

// PrintStatement names the built-in function that Python 2's statement calls, with its
// values, perhaps a file, and newline=False after a trailing comma.
const PrintStatement = "__print__"

func (c *compiler) print(s *syntax.Print) {
	var keywords []syntax.Keyword
	if s.File != nil {
		keywords = append(keywords, syntax.Keyword{Name: "file", Value: s.File})
	}
	if s.TrailingComma {
		keywords = append(keywords, syntax.Keyword{Name: "newline", Value: &syntax.Literal{Position: s.Position, Value: false}})
	}
	c.load(c.named(PrintStatement))
	c.arguments(Call, 0, s.Values, keywords)
	c.emit(Pop, 0)
}

func (c *compiler) assert(s *syntax.Assert) {
	holds := &label{}
	c.branch(s.Test, true, holds)
	c.intrinsic(AssertionError, 0)
	if s.Message != nil {
		c.expression(s.Message)
		c.emit(Call, 1)
	}
	c.emit(Raise, 1)
	c.place(holds)
}

// futures are the names in __future__. Each is how Python 3 always works, or how annotations do here.
var futures = []string{
	"absolute_import", "annotations", "division", "generator_stop", "generators", "nested_scopes", "print_function",
	"unicode_literals", "with_statement",
}

func (c *compiler) imports(s *syntax.Import) {
	switch {
	case s.From == "":
		for _, alias := range s.Aliases {
			itself := 0
			if alias.Renamed {
				itself = 1
			}
			c.emitAux(Import, c.name(alias.Name), itself)
			c.storeImport(alias.Target)
		}
	case s.From == "__future__":
		for _, alias := range s.Aliases {
			if !slices.Contains(futures, alias.Name) {
				syntax.Fail(s, "future feature %s is not defined", alias.Name)
			}
		}
	case s.Aliases[0].Target == nil:
		if !c.scope.is(Module) {
			syntax.Fail(s, "import * only allowed at module level")
		}
		c.emitAux(Import, c.name(s.From), 1)
		c.intrinsic(ImportStar, 1)
		c.emit(Pop, 0)
	default:
		c.emitAux(Import, c.name(s.From), 1)
		for _, alias := range s.Aliases {
			c.emit(ImportFrom, c.name(alias.Name))
			c.storeImport(alias.Target)
		}
		c.emit(Pop, 0)
	}
}

func (c *compiler) storeImport(name *syntax.Name) {
	c.scope.symbol(name).imported = true
	c.store(name)
}

func (c *compiler) returnValue(s *syntax.Return) {
	switch {
	case !c.scope.hasSlots():
		syntax.Fail(s, "'return' outside function")
	case s.Value != nil && c.code.Kind == AsyncGenerator:
		syntax.Fail(s, "'return' with value in async generator")
	}
	c.optional(s.Value)
	c.unwind(s, false, true, func(*block) { c.emit(Return, 0) })
}
