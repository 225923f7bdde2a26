package vm

import (
	"slices"

	"gilscope/python/object"
)

// exception returns an exception, or a new instance of a class of them. It returns nil for anything else.
func (t *Thread) exception(v Value) *object.Exception {
	if class, ok := v.Object().(*object.Type); ok && class.Derives(object.BaseException) {
		v = t.Call(v)
	}
	e, _ := v.Object().(*object.Exception)
	return e
}

// raise returns the exception of a raise statement, and whether it is new in the frame.
func (t *Thread) raise(operands []Value) (*object.Exception, bool) {
	if len(operands) == 0 {
		if t.Handling == nil {
			panic(object.RuntimeError.Errorf("No active exception to reraise"))
		}
		return t.Handling, false
	}
	e := t.exception(operands[0])
	if e == nil {
		panic(object.TypeError.Errorf("exceptions must derive from BaseException"))
	}
	if len(operands) == 2 {
		cause := t.exception(operands[1])
		if cause == nil && !operands[1].IsNone() {
			panic(object.TypeError.Errorf("exception causes must derive from BaseException"))
		}
		e.Cause, e.SuppressContext = cause, true
	}
	e.Chain(t.Handling)
	return e, true
}

func exceptionClasses(v Value) []*object.Type {
	classes, ok := object.ExceptionClasses(v)
	if !ok {
		panic(object.TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed"))
	}
	return classes
}

// splitGroup returns what an except* clause leaves, and what it takes.
func (t *Thread) splitGroup(caught, clause Value) Value {
	classes := exceptionClasses(clause)
	if slices.ContainsFunc(classes, func(c *object.Type) bool { return c.Derives(object.BaseExceptionGroup) }) {
		panic(object.TypeError.Errorf("catching ExceptionGroups with except* is not allowed. Use except instead."))
	}
	e, ok := caught.Object().(*object.Exception)
	if !ok {
		return object.NewTuple(object.None, object.None)
	}
	match, rest := t.Split(e, func(e *object.Exception) bool { return e.IsAny(classes...) })
	if match != nil {
		if !match.IsAny(object.BaseExceptionGroup) {
			match = t.NewGroup("", object.NewTuple(object.Of(match)))
		}
		t.Handling = match
	}
	return object.NewTuple(rest.OrNone(), match.OrNone())
}

// mergeGroups returns what leaves a try with except*: the parts of the caught group that were
// raised again or not handled, in their first arrangement, together with any new exceptions.
func (t *Thread) mergeGroups(caught *object.Exception, raised []Value) Value {
	raised = slices.DeleteFunc(slices.Clone(raised), Value.IsNone)
	if len(raised) == 0 {
		return object.None
	}
	if !caught.IsAny(object.BaseExceptionGroup) {
		return raised[0]
	}
	var fresh []Value
	kept := map[*object.Exception]bool{}
	for _, v := range raised {
		e := object.To[*object.Exception](v)
		if e.Traceback != caught.Traceback || e.Cause != caught.Cause || e.Context != caught.Context {
			fresh = append(fresh, v)
			continue
		}
		t.Split(e, func(part *object.Exception) bool {
			kept[part] = !part.IsAny(object.BaseExceptionGroup)
			return kept[part]
		})
	}
	again, _ := t.Split(caught, func(part *object.Exception) bool { return kept[part] })
	if again != nil {
		fresh = append(fresh, object.Of(again))
	}
	if len(fresh) == 1 {
		return fresh[0]
	}
	group := t.NewGroup("", object.NewList(fresh))
	group.Chain(nil)
	return object.Of(group)
}
