package system

import (
	"slices"

	"gilscope/python/object"
)

// A local is a threading.local: each thread that uses it finds attributes of its own.
type local struct {
	// dicts is by the thread's Identity. The dict of one that has ended stays, as there are few threads.
	dicts []*object.Dict
	// If its class has an __init__, each thread calls that with the first arguments.
	self, args, kwargs object.Value
}

var localType = object.NewType("_thread._local")

func (*local) Type() *object.Type { return localType }

func (l *local) Walk(w *object.Walker) {
	object.Refs(w, &l.dicts)
	w.Value(&l.self, &l.args, &l.kwargs)
}

// Attributes implements object.Attributer.
func (l *local) Attributes(t *object.Thread) *object.Dict {
	n := hostOf(t).Current().Identity
	if n < len(l.dicts) && l.dicts[n] != nil {
		return l.dicts[n]
	}
	if n >= len(l.dicts) {
		t.Allocate(8 * n)
		l.dicts = append(l.dicts, make([]*object.Dict, n+1-len(l.dicts))...)
	}
	own := new(object.Dict)
	l.dicts[n] = own
	if !l.self.Absent() {
		t.CallDict(t.GetAttr(l.self, "__init__"), object.To[*object.Tuple](l.args).Items, l.kwargs)
	}
	return own
}

func hasInit(class *object.Type) bool {
	return class.Lookup("__init__") != object.ObjectType.Lookup("__init__")
}

func init() {
	maker := localType.Define("__new__(cls, /, *args, **kwargs)", func(t *object.Thread, args []object.Value) object.Value {
		l := &local{kwargs: args[1], args: object.TupleOf(slices.Clone(args[2:]))}
		if !hasInit(object.To[*object.Type](args[0])) && (len(args) > 2 || !l.kwargs.Absent()) {
			panic(object.TypeError.Errorf("Initialization arguments are not supported"))
		}
		l.Attributes(t)
		return object.Of(l)
	})
	// The instance of a derived class exists only once that has returned.
	makeInstance := maker.Func
	maker.Func = func(t *object.Thread, args []object.Value) object.Value {
		self := makeInstance(t, args)
		if hasInit(self.Type()) {
			object.To[*local](self).self = self
		}
		return self
	}
}
