package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/text"
)

// makesOne reports whether an instruction replaces its operands by one result, and looks no deeper into the stack.
func makesOne(code compile.Opcode) bool {
	switch code {
	case compile.BuildTuple, compile.BuildList, compile.BuildSet, compile.BuildDict, compile.BuildSlice, compile.BuildString,
		compile.Format, compile.GetIter, compile.CallStar, compile.MakeFunction, compile.BuildClass, compile.GetAsyncIter,
		compile.Import, compile.CallIntrinsic, compile.LoadName:
		return true
	default:
		return false
	}
}

// last returns the top of the stack that an opStack works on.
func (r registers) last(ip *op, n int32) []Value { return r.slice(ip.b-slotRegister(n), int(n)) }

// makeOne does an opStack whose instruction makesOne.
func (t *Thread) makeOne(f *frame, ip *op) {
	in, r := ip.site.Instruction, f.r
	last := func(n int32) []Value { return r.last(ip, n) }
	var result Value
	switch in.Op {
	case compile.BuildTuple:
		t.Allocate(int(2+in.Arg) * object.ValueSize)
		result = object.NewTuple(last(in.Arg)...)
	case compile.BuildList:
		t.Allocate(int(3+in.Arg) * object.ValueSize)
		list := object.ListOf(last(in.Arg))
		t.made(&list.Sharing)
		result = object.Of(list)
	case compile.BuildSet:
		result = t.Call(object.Of(object.SetType), object.NewTuple(last(in.Arg)...))
		t.made(sharingOf(result, Method))
	case compile.BuildDict:
		result = t.buildDict(last(2 * in.Arg))
	case compile.BuildSlice:
		result = t.buildSlice(f, ip, last(in.Arg))
	case compile.BuildString:
		result = t.Join(last(in.Arg))
	case compile.Format:
		result = t.format(in.Arg, last(1+in.Aux))
	case compile.GetIter:
		result = t.getIter(f, ip, last(1)[0])
	case compile.CallStar:
		result = t.callStar(in, last(2+in.Arg))
	case compile.MakeFunction:
		result = t.makeFunction(f, in, last(1-in.Effect(false)))
	case compile.BuildClass:
		result = buildClass
	case compile.GetAsyncIter:
		result = t.asyncIter(last(1)[0])
	case compile.Import:
		result = t.importStatement(f.code, f.code.source.Names[in.Arg], in.Aux == 1)
	case compile.CallIntrinsic:
		result = t.intrinsic(f, compile.Intrinsic(in.Arg), last(in.Aux))
	case compile.LoadName:
		result = t.loadName(f, f.code.source.Names[in.Arg])
	default:
		panic("vm: an instruction makes no result")
	}
	*r.at(ip.a) = result
}

// stackOp does an opStack. It returns the exception of a raise, and whether that is new in this frame.
func (t *Thread) stackOp(f *frame, ip *op) (e *object.Exception, isNew bool) {
	in := ip.site.Instruction
	switch {
	case in.Op == compile.Raise:
		return t.raise(f.r.last(ip, in.Arg))
	case in.Op == compile.Reraise || in.Op == compile.EndAsyncFor:
		e := object.To[*object.Exception](f.r.last(ip, 1)[0])
		if in.Op == compile.Reraise || !e.IsAny(object.StopAsyncIteration) {
			return e, false
		}
	case makesOne(in.Op):
		t.makeOne(f, ip)
	default:
		t.changeStack(f, in, f.values(), int(ip.b/registerSize))
	}
	return nil, false
}

// changeStack does an instruction on the values of a frame, whose stack ends before n.
func (t *Thread) changeStack(f *frame, in *compile.Instruction, s []Value, n int) {
	switch in.Op {
	case compile.SetAdd:
		t.CallSpecial(s[n-1-int(in.Arg)], "add", s[n-1])
	case compile.DictAdd:
		t.SetItem(s[n-2-int(in.Arg)], s[n-2], s[n-1])
	case compile.ListExtend:
		if !s[n-1].IsIterable() {
			panic(object.TypeError.Errorf("Value after * must be an iterable, not %s", s[n-1].TypeName()))
		}
		list := object.To[*object.List](s[n-2])
		list.Items = t.Extend(list.Items, s[n-1])
	case compile.SetUpdate:
		t.CallSpecial(s[n-2], "update", s[n-1])
	case compile.DictUpdate:
		if !t.Update(object.To[*object.Dict](s[n-2]), s[n-1]) {
			panic(object.TypeError.Errorf("'%s' object is not a mapping", s[n-1].TypeName()))
		}
	case compile.DictMerge:
		t.mergeKeywords(s[n-4], object.To[*object.Dict](s[n-2]), s[n-1])
	case compile.Unpack:
		t.unpack(s[n-1], s[n-1:n-1+int(in.Arg)])
	case compile.UnpackStar:
		t.unpackStar(s[n-1], s[n-1:n+int(in.Arg+in.Aux)], int(in.Arg))
	case compile.GetAsyncNext:
		s[n] = t.CallSpecial(s[n-1], "__anext__")
	case compile.PushExcept:
		s[n], s[n-1] = s[n-1], t.Handling.OrNone()
		g := f.generator()
		if g != nil && t.Handling == g.outer {
			s[n-1] = object.None // the next to resume it may be handling another
		}
		t.Handling = object.To[*object.Exception](s[n])
	case compile.PopExcept:
		t.Handling, _ = s[n-1].Object().(*object.Exception)
		g := f.generator()
		if g != nil && t.Handling == nil {
			t.Handling = g.outer
		}
	case compile.MatchException:
		s[n-1] = object.Bool(object.To[*object.Exception](s[n-2]).IsAny(exceptionClasses(s[n-1])...))
	case compile.EnterWith:
		s[n-1], s[n] = t.enterWith(s[n-1], in)
	case compile.ExitWith:
		e := object.To[*object.Exception](s[n-1])
		s[n] = t.Call(s[n-3], object.Of(e.Type()), s[n-1], e.Traceback.OrNone())
	case compile.ImportFrom:
		s[n] = t.importFrom(s[n-1], f.code.source.Names[in.Arg])
	case compile.StoreName:
		t.SetItem(f.extra, t.machine.constant(f.code.source.Names[in.Arg]), s[n-1])
	case compile.MakeCell:
		t.Allocate(2 * object.ValueSize)
		s[in.Arg] = object.Of(new(object.Cell))
	case compile.DeleteAttr:
		t.DelAttr(s[n-1], f.code.source.Names[in.Arg])
	case compile.DeleteItem:
		t.DelItem(s[n-2], s[n-1])
	default:
		t.deleteVariable(f, in)
	}
}

func (t *Thread) deleteVariable(f *frame, in *compile.Instruction) {
	if in.Op == compile.DeleteFast || in.Op == compile.DeleteDeref {
		variable := f.r.at(slotRegister(in.Arg))
		if in.Op == compile.DeleteDeref {
			variable = &cellOf(*variable).Value
		}
		if variable.Absent() {
			panic(unbound(f.code, in.Arg))
		}
		*variable = Value{}
		return
	}
	name, namespace := f.code.source.Names[in.Arg], f.extra
	if in.Op == compile.DeleteGlobal {
		namespace = object.Of(f.code.globals)
	}
	if t.Try(func() { t.DelItem(namespace, object.String(name)) }, object.KeyError) != nil {
		panic(object.NameError.Errorf("name '%s' is not defined", name))
	}
}

func (t *Thread) loadName(f *frame, name string) (v Value) {
	if dict, ok := f.extra.Object().(*object.Dict); ok {
		v = dict.GetName(name)
	} else {
		t.Try(func() { v = t.GetItem(f.extra, object.String(name)) }, object.KeyError)
	}
	for _, outer := range []*object.Dict{f.code.globals, t.machine.Builtins.Dict} {
		if v.Absent() {
			v = outer.GetName(name)
		}
	}
	if v.Absent() {
		panic(t.undefined(name))
	}
	return v
}

func (t *Thread) buildDict(items []Value) Value {
	t.Allocate(6 * object.ValueSize)
	t.Spend(int64(len(items)/2) * t.Costs.Lookup)
	dict := new(object.Dict)
	t.made(&dict.Sharing)
	for i := 0; i < len(items); i += 2 {
		dict.Set(&t.Thread, items[i], items[i+1])
	}
	return object.Of(dict)
}

func (t *Thread) format(conversion int32, operands []Value) Value {
	v, spec := operands[0], Value{}
	if len(operands) == 2 {
		spec = operands[1]
	}
	switch conversion {
	case 's':
		v = t.StrValue(v)
	case 'r':
		v = object.String(t.Repr(v))
	case 'a':
		v = object.String(text.ToASCII(t.Repr(v)))
	}
	return t.FormatValue(v, spec)
}

// calleeName names a function in an error about its arguments.
func (t *Thread) calleeName(f Value) string {
	name, ok := t.LookupAttr(f, "__qualname__").AsString()
	if !ok {
		return f.TypeName() + " object"
	}
	if module, ok := t.LookupAttr(f, "__module__").AsString(); ok && module != "builtins" {
		name = module + "." + name
	}
	return name + "()"
}

func (t *Thread) callStar(in *compile.Instruction, operands []Value) Value {
	var keywords Value
	if len(operands) == 3 {
		keywords = operands[2]
	}
	var args []Value
	if tuple, ok := operands[1].Object().(*object.Tuple); ok {
		args = tuple.Items
	} else if operands[1].IsIterable() {
		args = t.Collect(operands[1])
	} else {
		panic(object.TypeError.Errorf("%s argument after * must be an iterable, not %s", t.calleeName(operands[0]), operands[1].TypeName()))
	}
	t.Spend(int64(len(args)) * t.Costs.Item / 4)
	result := t.CallDict(operands[0], args, keywords)
	if _, ok := operands[0].Object().(*Function); !ok && in.Check == compile.IfNative {
		t.checkPoint()
	}
	return result
}

func (t *Thread) mergeKeywords(f Value, keywords *object.Dict, more Value) {
	pairs := t.EachPair(more)
	if pairs == nil {
		panic(object.TypeError.Errorf("%s argument after ** must be a mapping, not %s", t.calleeName(f), more.TypeName()))
	}
	for key, v := range pairs {
		if !keywords.Get(&t.Thread, key).Absent() {
			panic(object.TypeError.Errorf("%s got multiple values for keyword argument '%s'", t.calleeName(f), t.Str(key)))
		}
		keywords.Set(&t.Thread, key, v)
	}
}

func checkUnpackable(v Value) {
	if !v.IsIterable() {
		panic(object.TypeError.Errorf("cannot unpack non-iterable %s object", v.TypeName()))
	}
}

// unpack fills places with the items of an iterable, the last first.
func (t *Thread) unpack(iterable Value, places []Value) {
	n := len(places)
	var items []Value
	switch o := iterable.Object().(type) {
	case *object.Tuple:
		items = o.Items
	case *object.List:
		items = o.Items
	default:
		checkUnpackable(iterable)
		for item := range t.Each(iterable) {
			items = append(items, item)
			if len(items) > n {
				break
			}
		}
	}
	if len(items) > n {
		panic(object.ValueError.Errorf("too many values to unpack (expected %d)", n))
	}
	if len(items) < n {
		panic(object.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", n, len(items)))
	}
	for i, item := range items {
		places[n-1-i] = item
	}
}

// unpackStar is like unpack, with a list of the rest after some items.
func (t *Thread) unpackStar(iterable Value, places []Value, before int) {
	checkUnpackable(iterable)
	items := t.Collect(iterable)
	if len(items) < len(places)-1 {
		panic(object.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", len(places)-1, len(items)))
	}
	end := len(items) - (len(places) - 1 - before)
	copy(places, items[:before])
	places[before] = object.NewList(slices.Clip(items[before:end]))
	copy(places[before+1:], items[end:])
	slices.Reverse(places)
}
func (t *Thread) enterWith(manager Value, in *compile.Instruction) (exit, entered Value) {
	exit, entered = t.EnterWith(manager, in.Arg == 1)
	if in.Check == compile.IfNative && t.Spent() {
		name := [...]string{"__enter__", "__aenter__"}[in.Arg]
		if _, ok := manager.Type().Lookup(name).Object().(*Function); !ok {
			t.checkPoint()
		}
	}
	return exit, entered
}
