package object

import (
	"math"
	"math/bits"
	"slices"

	"gilscope/python/compile"
	"gilscope/python/number"
)

// numbers returns two operands as floats, if one is a float and the other a float or an int that converts exactly.
func numbers(x, y Value) (a, b float64, ok bool) {
	switch {
	case x.IsFloat() && y.IsFloat():
		return x.Float(), y.Float(), true
	case x.IsFloat() && y.IsInt():
		return x.Float(), float64(y.Int()), IsExact(y.Int())
	case x.IsInt() && y.IsFloat():
		return float64(x.Int()), y.Float(), IsExact(x.Int())
	}
	return 0, 0, false
}

// IsExact reports whether a float can hold n, and all between it and 0.
func IsExact(n int64) bool { return uint64(n+1<<53) <= 1<<54 }

// Arithmetic returns the result of an operator on small numbers, which costs nothing more than
// its instruction. It returns the zero Value for whatever needs the methods of their types.
func Arithmetic(op compile.Operator, x, y Value) Value {
	if x.IsInt() && y.IsInt() {
		return intArithmetic(op, x.Int(), y.Int())
	}
	if x.IsInt() && y.IsBool() && op <= compile.Multiply { // as in count += x > 0
		return intArithmetic(op, x.Int(), y.Int())
	}
	a, b, ok := numbers(x, y)
	switch {
	case !ok:
	case op == compile.Add:
		return Float(a + b)
	case op == compile.Subtract:
		return Float(a - b)
	case op == compile.Multiply:
		return Float(a * b)
	case op == compile.Divide && b != 0:
		return Float(a / b)
	}
	return Value{}
}

func intArithmetic(op compile.Operator, a, b int64) Value {
	var n int64
	ok := true
	switch op {
	case compile.Add:
		n = a + b
		ok = (n^a)&(n^b) >= 0
	case compile.Subtract:
		n = a - b
		ok = (a^b)&(n^a) >= 0
	case compile.Multiply:
		n, ok = number.Mul(a, b)
	case compile.Divide:
		if b != 0 && IsExact(a) && IsExact(b) {
			return Float(float64(a) / float64(b))
		}
		ok = false
	case compile.FloorDivide, compile.Modulo:
		if b == 0 || a == math.MinInt64 && b == -1 {
			return Value{}
		}
		quotient, remainder := number.DivMod(a, b)
		if op == compile.Modulo {
			return Int64(remainder)
		}
		n = quotient
	case compile.ShiftLeft:
		n = a << uint64(b)
		ok = b >= 0 && b < 64 && n>>b == a
	case compile.ShiftRight:
		n, ok = a>>uint64(b), b >= 0
	case compile.And:
		n = a & b
	case compile.Or:
		n = a | b
	case compile.Xor:
		n = a ^ b
	default:
		ok = false
	}
	if !ok {
		return Value{}
	}
	return Int64(n)
}

// tryOperator calls a method of x, whose type is given.
func (t *Thread) tryOperator(class *Type, s special, x, y Value) Value {
	method := class.special(s)
	if !method.Given() {
		return NotImplemented
	}
	return t.invokeWith(class, method, x, y)
}

// Binary returns x op y, for an operator from Add to Xor.
func (t *Thread) Binary(op compile.Operator, x, y Value) Value { return t.binary(op, x, y, false) }

// InPlace returns the result of x op= y.
func (t *Thread) InPlace(op compile.Operator, x, y Value) Value { return t.binary(op, x, y, true) }

func (t *Thread) binary(op compile.Operator, x, y Value, assigns bool) Value {
	if z := Arithmetic(op, x, y); !z.Absent() {
		return z
	}
	return t.ByMethods(op, x, y, assigns)
}

// ByMethods is Binary, or with assigns InPlace, for operands that Arithmetic has declined.
func (t *Thread) ByMethods(op compile.Operator, x, y Value, assigns bool) Value {
	if a, ok := x.Object().(*Str); ok && op == compile.Add {
		if b, ok := y.Object().(*Str); ok {
			return t.Concat(a, b)
		}
	}
	z, left, right := NotImplemented, x.Type(), y.Type()
	if assigns {
		z = t.tryOperator(left, inPlace+special(op), x, y)
	}
	rightFirst := left != right && right.Derives(left) && right.overrides(reflected+special(op), left)
	if z == NotImplemented && rightFirst {
		z = t.tryOperator(right, reflected+special(op), y, x)
	}
	if z == NotImplemented {
		z = t.tryOperator(left, forward+special(op), x, y)
	}
	if z == NotImplemented && left != right && !rightFirst {
		z = t.tryOperator(right, reflected+special(op), y, x)
	}
	if z == NotImplemented {
		panic(operandError(op, left, right, assigns))
	}
	return z
}

func operandError(op compile.Operator, left, right *Type, assigns bool) *Exception {
	isSequence := func(c *Type) bool {
		return c.layout == StrType || c.layout == ListType || c.layout == TupleType || c.layout == BytesType
	}
	symbol := operators[op].symbol
	switch {
	case op == compile.Add && left.layout == BytesType:
		return TypeError.Errorf("can't concat %s to bytes", right.Name)
	case op == compile.Add && isSequence(left):
		return TypeError.Errorf("can only concatenate %s (not \"%s\") to %[1]s", left.layout.Name, right.Name)
	case op == compile.Multiply && isSequence(left):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", right.Name)
	case op == compile.Multiply && isSequence(right):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", left.Name)
	case assigns:
		symbol += "="
	case op == compile.Power:
		symbol += " or pow()"
	}
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, left.messageName(), right.messageName())
}

// Unary returns op x.
func (t *Thread) Unary(op compile.Operator, x Value) Value {
	switch {
	case op == compile.Not:
		return Bool(!t.Truth(x))
	case op == compile.Negative && x.IsInt() && x.Int() != math.MinInt64:
		return Int64(-x.Int())
	case op == compile.Negative && x.IsFloat():
		return Float(-x.Float())
	}
	method := x.Type().special(unary + special(op-compile.Negative))
	if method.Absent() {
		panic(TypeError.Errorf("bad operand type for unary %s: '%s'", operators[op].symbol, x.TypeName()))
	}
	return t.Invoke(method, x)
}

func ordered[T int64 | float64 | string](op compile.Operator, a, b T) Value {
	switch op {
	case compile.Less:
		return Bool(a < b)
	case compile.LessEqual:
		return Bool(a <= b)
	case compile.Equal:
		return Bool(a == b)
	case compile.NotEqual:
		return Bool(a != b)
	case compile.Greater:
		return Bool(a > b)
	default:
		return Bool(a >= b)
	}
}

var mirrored = [...]compile.Operator{
	compile.Greater, compile.GreaterEqual, compile.Equal, compile.NotEqual, compile.Less, compile.LessEqual,
}

// Compare returns x op y, for an operator from Less to NotIn.
func (t *Thread) Compare(op compile.Operator, x, y Value) Value {
	switch {
	case op == compile.Is || op == compile.IsNot:
		return Bool((x == y) == (op == compile.Is))
	case op == compile.In || op == compile.NotIn:
		return Bool(t.Contains(y, x) == (op == compile.In))
	case x.IsInt() && y.IsInt():
		return ordered(op, x.Int(), y.Int())
	}
	if a, b, ok := numbers(x, y); ok {
		return ordered(op, a, b)
	}
	if a, ok := x.Object().(*Str); ok {
		if b, ok := y.Object().(*Str); ok {
			size := min(len(a.text), len(b.text))
			if size >= smallText {
				t.Spend(int64(size) * t.Costs.Byte)
			}
			if op == compile.Equal || op == compile.NotEqual {
				return Bool((a.text == b.text) == (op == compile.Equal))
			}
			return ordered(op, a.text, b.text)
		}
	}
	return t.compareObjects(op, x, y)
}

func (t *Thread) compareObjects(op compile.Operator, x, y Value) Value {
	t.Look(x, false)
	t.Look(y, false)
	method, mirror := compared+special(op-compile.Less), compared+special(mirrored[op-compile.Less]-compile.Less)
	left, right := x.Type(), y.Type()
	rightFirst := left != right && right.Derives(left)
	z := NotImplemented
	if rightFirst {
		z = t.tryOperator(right, mirror, y, x)
	}
	if z == NotImplemented {
		z = t.tryOperator(left, method, x, y)
	}
	if z == NotImplemented && !rightFirst {
		z = t.tryOperator(right, mirror, y, x)
	}
	switch {
	case z != NotImplemented:
		return z
	case op == compile.Equal || op == compile.NotEqual:
		return Bool((x == y) == (op == compile.Equal))
	}
	panic(TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'",
		operators[op].symbol, left.messageName(), right.messageName()))
}

// Equal reports whether x is y or x == y, as containers ask.
func (t *Thread) Equal(x, y Value) bool {
	switch a := x.Object().(type) {
	case *Str:
		if b, ok := y.Object().(*Str); ok && len(a.text) < smallText {
			return a.text == b.text
		}
	case *Tuple:
		if b, ok := y.Object().(*Tuple); ok && len(a.Items) <= 4 && slices.Equal(a.Items, b.Items) {
			return true
		}
	}
	return x == y || t.Truth(t.Compare(compile.Equal, x, y))
}

// Less reports whether x < y.
func (t *Thread) Less(x, y Value) bool {
	if x.IsInt() && y.IsInt() {
		return x.Int() < y.Int()
	}
	// Sorts and heaps mostly compare tuples, in which a number decides.
	a, isTuple := x.Object().(*Tuple)
	if b, ok := y.Object().(*Tuple); ok && isTuple {
		for i := range min(len(a.Items), len(b.Items), 4) {
			p, q := a.Items[i], b.Items[i]
			if p == q {
				continue
			}
			if p.IsInt() && q.IsInt() || p.IsFloat() && q.IsFloat() && p.Float() != q.Float() {
				t.Spend(int64(i+1) * t.Costs.Item)
				return t.Less(p, q)
			}
			break
		}
	}
	return t.Truth(t.Compare(compile.Less, x, y))
}

// Truth returns bool(v).
func (t *Thread) Truth(v Value) bool {
	if v.IsObject() {
		return t.objectTruth(v)
	}
	return v.n != 0 && (!v.IsFloat() || v.Float() != 0)
}

func (t *Thread) objectTruth(v Value) bool {
	t.Look(v, false)
	n := QuickLen(v)
	if n >= 0 {
		return n > 0
	}
	class := v.Type()
	method := class.special(truth)
	if !method.Absent() {
		result := t.Invoke(method, v)
		if !result.IsBool() {
			panic(TypeError.Errorf("__bool__ should return bool, returned %s", result.TypeName()))
		}
		return result == True
	}
	return class.special(length).Absent() || t.Len(v) > 0
}

// Hash returns hash(v).
func (t *Thread) Hash(v Value) int64 {
	if v.IsInt() && v.n < 1<<61-1 {
		return v.Int()
	}
	if v.IsInt() {
		return number.HashInt(v.Int())
	}
	if s, ok := v.Object().(*Str); ok {
		return s.Hash()
	}
	if tuple, ok := v.Object().(*Tuple); ok {
		return t.HashItems(tuple.Items)
	}
	method := v.Type().special(hash)
	if method.IsNone() {
		panic(TypeError.Errorf("unhashable type: '%s'", v.Type().messageName()))
	}
	result := t.Invoke(method, v)
	if n, ok := result.AsInt(); ok {
		if n == -1 {
			return -2
		}
		return n
	}
	n, ok := result.AsBig()
	if !ok {
		panic(TypeError.Errorf("__hash__ method should return an integer"))
	}
	return number.HashBig(n)
}

// HashItems is xxHash over the items' hashes, so that a set of tuples of numbers has CPython's order.
func (t *Thread) HashItems(items []Value) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Enter()
	t.Spend(int64(len(items)) * t.Costs.Item)
	hash := uint64(prime5)
	for _, item := range items {
		hash = bits.RotateLeft64(hash+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.Leave()
	return int64(hash + (uint64(len(items)) ^ prime5 ^ 3527539))
}

// HasIndex reports whether v is an int or has __index__.
func (v Value) HasIndex() bool {
	return v.IsInt() || v.Is(IntType) || !v.Type().special(toIndex).Absent()
}

// IndexValue returns operator.index(v): exactly an int, of any size.
func (t *Thread) IndexValue(v Value) Value {
	if !v.HasIndex() {
		panic(TypeError.Errorf("'%s' object cannot be interpreted as an integer", v.TypeName()))
	}
	if !v.Is(IntType) {
		v = t.Invoke(v.Type().special(toIndex), v)
		if !v.Is(IntType) {
			panic(TypeError.Errorf("__index__ returned non-int (type %s)", v.TypeName()))
		}
	}
	if n, ok := v.AsInt(); ok {
		return Int64(n)
	}
	return v.Native()
}

// Index returns operator.index(v), which must fit in 64 bits.
func (t *Thread) Index(v Value) int64 {
	if v.IsInt() {
		return v.Int()
	}
	v = t.IndexValue(v)
	if !v.IsInt() {
		panic(OverflowError.Errorf("Python int too large to convert to C ssize_t"))
	}
	return v.Int()
}

// Real returns a number as a float.
func (t *Thread) Real(v Value) float64 {
	if x, ok := v.AsFloat(); ok {
		return x
	}
	if v.IsInt() {
		return float64(v.Int())
	}
	method := v.Type().special(toFloat)
	if !method.Absent() {
		result := t.Invoke(method, v)
		x, ok := result.AsFloat()
		if !ok {
			panic(TypeError.Errorf("%s.__float__ returned non-float (type %s)", v.TypeName(), result.TypeName()))
		}
		return x
	}
	if !v.HasIndex() {
		panic(TypeError.Errorf("must be real number, not %s", v.TypeName()))
	}
	n, _ := t.IndexValue(v).AsBig()
	x := number.ToFloat(n)
	if math.IsInf(x, 0) {
		panic(OverflowError.Errorf("int too large to convert to float"))
	}
	return x
}
