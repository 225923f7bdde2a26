package builtin

import (
	"math"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// clip returns an int, or the nearest that Go's can be and still be negated.
func clip(n Value) int {
	if n.IsInt() {
		return int(max(min(n.Int(), math.MaxInt), -math.MaxInt))
	}
	return sign(n) * math.MaxInt
}

// bound returns one end of a slice.
func bound(t *Thread, v Value, otherwise int) int {
	if !v.Given() {
		return otherwise
	}
	n := asInteger(t, v)
	if n.Absent() {
		panic(object.TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
	}
	return clip(n)
}

// within counts a negative index from the end, and keeps it from 0 to size.
func within(i, size int) int {
	if i < 0 {
		return max(i+size, 0)
	}
	return min(i, size)
}

// Bound reads one end of a slice of a sequence.
func Bound(t *Thread, v Value, otherwise, size int) int { return within(bound(t, v, otherwise), size) }

// A span is the numbers of a slice. Reading them may run Python code, so that comes before asking for the size.
type span struct{ start, stop, step int }

func spanOf(t *Thread, s *object.Slice) span {
	step := bound(t, s.Step, 1)
	switch {
	case step == 0:
		panic(object.ValueError.Errorf("slice step cannot be zero"))
	case step < 0:
		return span{bound(t, s.Start, math.MaxInt), bound(t, s.Stop, -math.MaxInt), step}
	}
	return span{bound(t, s.Start, 0), bound(t, s.Stop, math.MaxInt), step}
}

// fit returns the span within a sequence, and how many items it takes.
func (s span) fit(size int) (span, int) {
	if s.step > 0 {
		s.start, s.stop = within(s.start, size), within(s.stop, size)
	} else {
		s.start, s.stop = withinBackwards(s.start, size), withinBackwards(s.stop, size)
	}
	return s, int(countSteps(int64(s.start), int64(s.stop), int64(s.step)))
}

func withinBackwards(i, size int) int {
	if i < 0 {
		return max(i+size, -1)
	}
	return min(i, size-1)
}

func countSteps(start, stop, step int64) uint64 {
	switch {
	case step > 0 && start < stop:
		return uint64(stop-start-1)/uint64(step) + 1
	case step < 0 && start > stop:
		return uint64(start-stop-1)/uint64(-step) + 1
	}
	return 0
}

// subscript reads the key of x[key], which is an index or else a slice. The complaint has a %s for any other type.
func subscript(t *Thread, key Value, complaint string) (index int, s span) {
	if key.IsInt() {
		return clip(key), span{}
	}
	if slice, ok := key.Object().(*object.Slice); ok {
		return 0, spanOf(t, slice)
	}
	return Position(t, key, complaint), span{}
}

func (s span) given() bool { return s.step != 0 }

// Position reads an index. The complaint has a %s for the name of a wrong type.
func Position(t *Thread, key Value, complaint string) int {
	n := asInteger(t, key)
	switch {
	case n.Absent():
		panic(object.TypeError.Errorf(complaint, key.TypeName()))
	case !n.IsInt():
		panic(object.IndexError.Errorf("cannot fit 'int' into an index-sized integer"))
	}
	return clip(n)
}

// Locate counts a negative index from the end, and checks it. What is named in the error, such as "list index".
func Locate(index, size int, what string) int {
	if index < 0 {
		index += size
	}
	if index < 0 || index >= size {
		panic(object.IndexError.Errorf("%s out of range", what))
	}
	return index
}

// pick fills out with the items of a span that fits.
func pick[T any](out, items []T, s span) []T {
	if s.step == 1 {
		copy(out, items[s.start:])
		return out
	}
	for i := range out {
		out[i] = items[s.start+i*s.step]
	}
	return out
}

// without removes the items of a span.
func without[T any](items []T, s span) []T {
	s, count := s.fit(len(items))
	if count == 0 {
		return items
	}
	if s.step < 0 {
		s.start, s.step = s.start+(count-1)*s.step, -s.step
	}
	kept := s.start
	for i := range count - 1 {
		gone := s.start + i*s.step
		kept += copy(items[kept:], items[gone+1:gone+s.step])
	}
	kept += copy(items[kept:], items[s.start+(count-1)*s.step+1:])
	clear(items[kept:])
	return items[:kept]
}

func sliceParts(v Value) []Value {
	s := object.To[*object.Slice](v)
	return []Value{s.Start, s.Stop, s.Step}
}

func defineSlice() {
	class := object.SliceType
	class.Define("__new__(cls, start, stop=?, step=None, /)", func(_ *Thread, args []Value) Value {
		if args[2].Absent() {
			return object.Of(&object.Slice{Start: object.None, Stop: args[1], Step: object.None})
		}
		return object.Of(&object.Slice{Start: args[1], Stop: args[2], Step: args[3]})
	})
	for i, name := range []string{"start", "stop", "step"} {
		class.DefineField(name, func(_ *Thread, self Value) Value { return sliceParts(self)[i] }, nil)
	}
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return object.String("slice" + t.Repr(object.TupleOf(sliceParts(args[0]))))
	})
	class.Define("__hash__(self, /)", func(t *Thread, args []Value) Value { return object.Int(t.HashItems(sliceParts(args[0]))) })
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		if !y.Is(class) {
			return object.NotImplemented
		}
		return t.Compare(op, object.TupleOf(sliceParts(x)), object.TupleOf(sliceParts(y)))
	})
	class.Define("indices(self, length, /)", func(t *Thread, args []Value) Value {
		size := clip(t.IndexValue(args[1]))
		if size < 0 {
			panic(object.ValueError.Errorf("length should not be negative"))
		}
		s, _ := spanOf(t, object.To[*object.Slice](args[0])).fit(size)
		return object.NewTuple(object.Int(s.start), object.Int(s.stop), object.Int(s.step))
	})
}
