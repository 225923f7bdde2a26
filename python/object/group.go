package object

import "slices"

// members returns the exceptions of a group, or nil for another exception.
func (e *Exception) members() []Value {
	if tuple, ok := e.Get("exceptions").Object().(*Tuple); ok {
		return tuple.Items
	}
	return nil
}

// NewGroup returns BaseExceptionGroup(message, members).
func (t *Thread) NewGroup(message string, members Value) *Exception {
	return To[*Exception](t.Call(Of(BaseExceptionGroup), String(message), members))
}

// Split divides an exception into the parts that pass a test and the rest. Either may be nil.
func (t *Thread) Split(e *Exception, test func(*Exception) bool) (match, rest *Exception) {
	t.Spend(t.Costs.Item)
	if test(e) {
		return e, nil
	}
	if e.members() == nil {
		return nil, e
	}
	t.Enter()
	var matches, others []Value
	for _, member := range e.members() {
		match, rest := t.Split(To[*Exception](member), test)
		if match != nil {
			matches = append(matches, Of(match))
		}
		if rest != nil {
			others = append(others, Of(rest))
		}
	}
	t.Leave()
	return t.derive(e, matches), t.derive(e, others)
}

func (t *Thread) derive(group *Exception, members []Value) *Exception {
	if members == nil {
		return nil
	}
	e, ok := t.CallMethod(Of(group), "derive", NewList(members)).Object().(*Exception)
	if !ok || e.members() == nil {
		panic(TypeError.Errorf("derive must return an instance of BaseExceptionGroup"))
	}
	e.Traceback, e.Cause, e.Context, e.SuppressContext = group.Traceback, group.Cause, group.Context, group.SuppressContext
	notes := t.LookupAttr(Of(group), "__notes__")
	if !notes.Absent() {
		t.SetAttr(Of(e), "__notes__", NewList(t.Collect(notes)))
	}
	return e
}

// ExceptionClasses returns the classes that an except clause names, or false if any is no exception.
func ExceptionClasses(v Value) ([]*Type, bool) {
	items := []Value{v}
	if tuple, ok := As[*Tuple](v); ok {
		items = tuple.Items
	}
	classes := make([]*Type, len(items))
	for i, item := range items {
		class, ok := item.Object().(*Type)
		if !ok || !class.Derives(BaseException) {
			return nil, false
		}
		classes[i] = class
	}
	return classes, true
}

func (t *Thread) splitBy(group, condition Value) (match, rest *Exception) {
	classes, ok := ExceptionClasses(condition)
	if _, isType := condition.Object().(*Type); !ok && (isType || !t.IsCallable(condition)) {
		panic(TypeError.Errorf("expected an exception type, a tuple of exception types, or a callable (other than a class)"))
	}
	return t.Split(To[*Exception](group), func(e *Exception) bool {
		if ok {
			return e.IsAny(classes...)
		}
		return t.Truth(t.Call(condition, Of(e)))
	})
}

func newGroup(t *Thread, args []Value) Value {
	class, message, sequence := To[*Type](args[0]), args[1], args[2]
	if !message.Is(StrType) {
		panic(TypeError.Errorf("BaseExceptionGroup.__new__() argument 1 must be str, not %s", message.TypeName()))
	}
	if !sequence.Type().Sequence {
		panic(TypeError.Errorf("second argument (exceptions) must be a sequence"))
	}
	members := t.Collect(sequence)
	if len(members) == 0 {
		panic(ValueError.Errorf("second argument (exceptions) must be a non-empty sequence"))
	}
	i := slices.IndexFunc(members, func(v Value) bool { return !v.Is(BaseException) })
	if i >= 0 {
		panic(ValueError.Errorf("Item %d of second argument (exceptions) is not an exception", i))
	}
	hasBase := slices.ContainsFunc(members, func(v Value) bool { return !v.Is(ExceptionType) })
	if hasBase && class.Derives(ExceptionType) {
		panic(TypeError.Errorf("Cannot nest BaseExceptions in an ExceptionGroup"))
	}
	if !hasBase && class == BaseExceptionGroup {
		class = ExceptionGroup
	}
	e := class.New(message, sequence)
	e.Set("message", message)
	e.Set("exceptions", TupleOf(members))
	return Of(e)
}

func defineGroups() {
	c := BaseExceptionGroup
	c.Define("__new__(cls, message, exceptions, /)", newGroup)
	c.Define("derive(self, exceptions, /)", func(t *Thread, args []Value) Value {
		return t.Call(Of(c), To[*Exception](args[0]).Get("message"), args[1])
	})
	c.Define("split(self, condition, /)", func(t *Thread, args []Value) Value {
		match, rest := t.splitBy(args[0], args[1])
		return NewTuple(match.OrNone(), rest.OrNone())
	})
	c.Define("subgroup(self, condition, /)", func(t *Thread, args []Value) Value {
		match, _ := t.splitBy(args[0], args[1])
		return match.OrNone()
	})
}
