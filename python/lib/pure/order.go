package pure

import (
	"gilscope/python/builtin"
	"gilscope/python/object"
)

// A heap is a list during one operation. Its items move as they do in CPython, since programs print it.
type heap struct {
	*object.List
	t *Thread
}

func heapOf(t *Thread, function string, v Value) heap {
	list, ok := object.As[*object.List](v)
	if !ok {
		panic(object.TypeError.Errorf("%s must be list, not %s", function, v.TypeName()))
	}
	t.Use(v, true)
	return heap{list, t}
}

func (h heap) less(i, j int) bool {
	size := len(h.Items)
	builtin.Compare.Charge(h.t, 2)
	less := h.t.Less(h.Items[i], h.Items[j])
	if len(h.Items) != size {
		panic(object.RuntimeError.Errorf("list changed size during iteration"))
	}
	return less
}

func (h heap) swap(i, j int) { h.Items[i], h.Items[j] = h.Items[j], h.Items[i] }

// rise moves an item up, at most to the top given.
func (h heap) rise(i, top int) {
	for ; i > top && h.less(i, (i-1)/2); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

// sink moves an item down to a leaf and then back up, which takes the fewest comparisons.
func (h heap) sink(top int) {
	i := top
	for child := 2*i + 1; child < len(h.Items); child = 2*i + 1 {
		if child+1 < len(h.Items) && !h.less(child, child+1) {
			child++
		}
		h.swap(i, child)
		i = child
	}
	h.rise(i, top)
}

func (h heap) at(i int) Value { return h.Items[builtin.Locate(i, len(h.Items), "index")] }

func (h heap) replace(v Value) Value {
	least := h.at(0)
	h.Items[0] = v
	h.sink(0)
	return least
}

func fillHeapq(m *object.Module) {
	m.Define("heappush(heap, item, /)", func(t *Thread, args []Value) Value {
		h := heapOf(t, "heappush() argument 1", args[0])
		h.Items = t.Append(h.Items, args[1])
		h.rise(len(h.Items)-1, 0)
		return object.None
	})
	m.Define("heappop(heap, /)", func(t *Thread, args []Value) Value {
		h := heapOf(t, "heappop() argument", args[0])
		last, size := h.at(-1), len(h.Items)-1
		h.Items[size], h.Items = Value{}, h.Items[:size]
		if size == 0 {
			return last
		}
		return h.replace(last)
	})
	m.Define("heapreplace(heap, item, /)", func(t *Thread, args []Value) Value {
		return heapOf(t, "heapreplace() argument 1", args[0]).replace(args[1])
	})
	m.Define("heappushpop(heap, item, /)", func(t *Thread, args []Value) Value {
		h := heapOf(t, "heappushpop() argument 1", args[0])
		if len(h.Items) == 0 || !t.Less(h.Items[0], args[1]) {
			return args[1]
		}
		return h.replace(args[1])
	})
	m.Define("heapify(heap, /)", func(t *Thread, args []Value) Value {
		h := heapOf(t, "heapify() argument", args[0])
		for i := len(h.Items)/2 - 1; i >= 0; i-- {
			h.sink(i)
		}
		return object.None
	})
}

// bisect returns where x belongs in a sorted sequence, given (sequence, _, lo, hi, key).
func bisect(t *Thread, args []Value, x Value, side end) Value {
	low := t.Index(natural(t, args[2], "lo must be non-negative"))
	var high int64
	if args[3].Given() {
		high = t.Index(args[3])
	} else {
		high = int64(t.Len(args[0]))
	}
	for low < high {
		middle := low + (high-low)/2
		item := builtin.Key(t, args[4], t.GetItem(args[0], object.Int(middle)))
		builtin.Compare.Charge(t, 1)
		if side == left && t.Less(item, x) || side == right && !t.Less(x, item) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return object.Int(low)
}

func fillBisect(m *object.Module) {
	const parameters = "(a, x, lo=0, hi=None, *, key=None)"
	for _, suffix := range []string{"", "_right", "_left"} {
		side := end(suffix == "_left")
		m.Define("bisect"+suffix+parameters, func(t *Thread, args []Value) Value {
			t.Use(args[0], false)
			return bisect(t, args, args[1], side)
		})
		m.Define("insort"+suffix+parameters, func(t *Thread, args []Value) Value {
			t.Use(args[0], true)
			t.CallMethod(args[0], "insert", bisect(t, args, builtin.Key(t, args[4], args[1]), side), args[1])
			return object.None
		})
	}
}
