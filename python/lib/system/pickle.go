package system

import (
	"unsafe"

	"gilscope/python/object"
)

// A Pickle is a value on its way to another process. It refers to no heap, and never changes.
//
// It is a list of operations in prefix order. Containers of the plainest types
// are done here. For any other object, multiprocessing.reduction gives a recipe.
type Pickle struct {
	ops    []pickleOp
	values []object.Value // one for each op: an atom, a count or an index
	// Size is about the bytes that CPython's would take.
	Size int
}

type pickleOp uint8

const (
	atomOp pickleOp = iota
	textOp
	listOp
	tupleOp
	dictOp
	// objectOp is followed by the recipe that makes an object, and then by what fills it.
	objectOp
	// againOp stands for an earlier container or object, by its number.
	againOp
)

var pickleType = object.NewType("_multiprocessing.Pickle")

// Type implements object.Object.
func (*Pickle) Type() *object.Type { return pickleType }

// Walk implements object.Object.
func (p *Pickle) Walk(w *object.Walker) { w.Bytes(p.Bytes()) }

// Bytes is the memory that it takes here.
func (p *Pickle) Bytes() int {
	return int(unsafe.Sizeof(*p)) + cap(p.values)*(object.ValueSize+1) + p.Size
}

// The nanoseconds that CPython takes for an atom and for a container, each way, and the bytes that it copies in one. They are assumed.
const (
	atomCost      = 15
	containerCost = 60
	copiedPerCost = 8
)

const reduction = "multiprocessing.reduction"

type pickler struct {
	t       *object.Thread
	pickle  *Pickle
	numbers map[object.Value]int
	count   int
}

func dump(t *object.Thread, v object.Value) *Pickle {
	p := pickler{t: t, pickle: &Pickle{}, numbers: map[object.Value]int{}}
	p.add(v)
	t.Allocate(p.pickle.Bytes())
	return p.pickle
}

func (p *pickler) emit(op pickleOp, v object.Value, size int) {
	to := p.pickle
	if len(to.values) == cap(to.values) {
		p.t.Allocate(2 * to.Bytes())
	}
	to.ops, to.values, to.Size = append(to.ops, op), append(to.values, v), to.Size+size
	p.t.Charge(costOf(op, v))
}

func costOf(op pickleOp, v object.Value) int {
	if op != atomOp && op != textOp {
		return containerCost
	}
	return atomCost + atomSize(v)/copiedPerCost
}

func atomSize(v object.Value) int {
	const header = 3
	switch o := v.Object().(type) {
	case *object.Str:
		return header + len(o.String())
	case *object.Bytes:
		return header + len(o.Data)
	case *object.BigInt:
		return header + o.N.BitLen()/8
	}
	if v.IsFloat() || v.IsInt() && v.Int() != int64(int32(v.Int())) {
		return 9
	}
	return header
}

func (p *pickler) number(v object.Value) {
	p.numbers[v] = p.count
	p.count++
}

func (p *pickler) add(v object.Value) {
	v = v.OrNone() // Another thread may have shortened a list meanwhile.
	switch o := v.Object().(type) {
	case nil, *object.BigInt, *object.Bytes, *object.Range:
		p.emit(atomOp, v, atomSize(v))
		return
	case *object.Str:
		p.emit(textOp, object.String(o.String()), atomSize(v))
		return
	case *Pickle:
		p.emit(atomOp, v, o.Size)
		return
	case object.Sharer:
		if o.Shared() {
			p.emit(atomOp, v, atomSize(v))
			return
		}
	}
	if number, seen := p.numbers[v]; seen {
		p.emit(againOp, object.Int(number), 2)
		return
	}
	p.t.Enter()
	p.addWhole(v)
	p.t.Leave()
}

func (p *pickler) addWhole(v object.Value) {
	all := func(op pickleOp, items []object.Value) {
		p.emit(op, object.Int(len(items)), 3)
		for _, item := range items {
			p.add(item)
		}
	}
	switch o := v.Object().(type) {
	case *object.List:
		p.number(v)
		all(listOp, o.Items)
	case *object.Tuple:
		all(tupleOp, o.Items)
		p.number(v)
	case *object.Dict:
		var items []object.Value
		for key, value := range o.All() {
			items = append(items, key, value)
		}
		p.number(v)
		all(dictOp, items)
	default:
		parts := p.t.Collect(p.t.CallMethod(p.t.Frames.Import(reduction), "take_apart", v))
		if len(parts) != 2 {
			panic(object.TypeError.Errorf("cannot pickle '%s' object", v.TypeName()))
		}
		p.emit(objectOp, object.None, 3)
		p.add(parts[0])
		p.number(v)
		p.add(parts[1])
	}
}

type unpickler struct {
	t      *object.Thread
	pickle *Pickle
	next   int
	// made has each container and object, by its number. It keeps them where the count of memory finds them.
	made *object.List
}

func load(t *object.Thread, p *Pickle) object.Value {
	top := t.Top
	u := unpickler{t: t, pickle: p, made: &object.List{}}
	t.Push(1)[0] = object.Of(u.made)
	t.Allocate(p.Bytes())
	v := u.take()
	t.Top = top
	return v
}

func (u *unpickler) number(v object.Value) object.Value {
	u.made.Items = u.t.Append(u.made.Items, v)
	return v
}

func (u *unpickler) take() object.Value {
	t, op, v := u.t, u.pickle.ops[u.next], u.pickle.values[u.next]
	u.next++
	t.Charge(costOf(op, v))
	switch op {
	case atomOp:
		return v
	case textOp:
		text, _ := v.AsString()
		return object.String(text)
	case againOp:
		return u.made.Items[v.Int()]
	case listOp:
		list := &object.List{}
		u.number(object.Of(list))
		for range v.Int() {
			list.Items = t.Append(list.Items, u.take())
		}
		return object.Of(list)
	case tupleOp:
		items := make([]object.Value, v.Int())
		for i := range items {
			items[i] = u.take()
		}
		return u.number(object.TupleOf(items))
	case dictOp:
		dict := new(object.Dict)
		u.number(object.Of(dict))
		for range v.Int() / 2 {
			dict.Set(t, u.take(), u.take())
		}
		return object.Of(dict)
	default:
		return u.takeObject()
	}
}

func (u *unpickler) takeObject() object.Value {
	t := u.t
	module := t.Frames.Import(reduction)
	made := u.number(t.CallMethod(module, "make", u.take()))
	filling := u.take()
	if filling.Given() {
		t.CallMethod(module, "fill", made, filling)
	}
	return made
}
