package pure

import (
	"math"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/libm"
	"gilscope/python/number"
	"gilscope/python/object"
)

func domainError() *object.Exception { return object.ValueError.Errorf("math domain error") }

// checked returns a function's result, unless it is not finite though the arguments were.
// An infinity is an overflow, or else a pole.
func checked(result float64, overflows bool, x, y float64) Value {
	switch {
	case libm.Finite(result) || math.IsNaN(x) || math.IsNaN(y):
	case math.IsNaN(result):
		panic(domainError())
	case math.IsInf(x, 0) || math.IsInf(y, 0):
	case overflows:
		panic(object.OverflowError.Errorf("math range error"))
	default:
		panic(domainError())
	}
	return object.Float(result)
}

func fillMath(m *object.Module) {
	m.Set("pi", object.Float(math.Pi))
	m.Set("e", object.Float(math.E))
	m.Set("tau", object.Float(2*math.Pi))
	m.Set("inf", object.Float(math.Inf(1)))
	m.Set("nan", object.Float(math.NaN()))
	addRealFunctions(m)
	addFloatParts(m)
	addVectorFunctions(m)
	addIntegerFunctions(m)
}

func addRealFunctions(m *object.Module) {
	for _, f := range []struct {
		name      string
		apply     func(float64) float64
		overflows bool
	}{
		{"sin", libm.Sin, false}, {"cos", libm.Cos, false}, {"tan", libm.Tan, false},
		{"asin", libm.Asin, false}, {"acos", libm.Acos, false}, {"atan", libm.Atan, false},
		{"sinh", libm.Sinh, true}, {"cosh", libm.Cosh, true}, {"tanh", libm.Tanh, false},
		{"asinh", libm.Asinh, false}, {"acosh", libm.Acosh, false}, {"atanh", libm.Atanh, false},
		{"exp", libm.Exp, true}, {"exp2", libm.Exp2, true}, {"expm1", libm.Expm1, true},
		{"log1p", libm.Log1p, false}, {"cbrt", libm.Cbrt, false},
	} {
		m.Define(f.name+"(x, /)", func(t *Thread, args []Value) Value {
			x := t.Real(args[0])
			builtin.Make.Charge(t, 1)
			return checked(f.apply(x), f.overflows, x, 0)
		})
	}
	m.Define("sqrt(x, /)", func(t *Thread, args []Value) Value {
		x := t.Real(args[0])
		return checked(math.Sqrt(x), false, x, 0)
	})
	m.Define("log2(x, /)", func(t *Thread, args []Value) Value { return logarithm(t, args[0], libm.Log2) })
	m.Define("log10(x, /)", func(t *Thread, args []Value) Value { return logarithm(t, args[0], libm.Log10) })
	m.Define("log(x, base=?, /)", func(t *Thread, args []Value) Value {
		natural := logarithm(t, args[0], libm.Log)
		if args[1].Absent() {
			return natural
		}
		return t.Binary(compile.Divide, natural, logarithm(t, args[1], libm.Log))
	})
	binary := func(name string, apply func(x, y float64) float64) {
		m.Define(name+"(x, y, /)", func(t *Thread, args []Value) Value {
			x, y := t.Real(args[0]), t.Real(args[1])
			builtin.Make.Charge(t, 1)
			return checked(apply(x, y), x != 0, x, y)
		})
	}
	binary("pow", libm.Pow)
	binary("atan2", libm.Atan2)
	binary("fmod", number.Mod)
	binary("remainder", math.Remainder)
	binary("copysign", math.Copysign)
	m.Define("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", func(t *Thread, args []Value) Value {
		a, b, relative, absolute := t.Real(args[0]), t.Real(args[1]), t.Real(args[2]), t.Real(args[3])
		if relative < 0 || absolute < 0 {
			panic(object.ValueError.Errorf("tolerances must be non-negative"))
		}
		return object.Bool(a == b || libm.Finite(a) && libm.Finite(b) && math.Abs(a-b) <= max(relative*max(math.Abs(a), math.Abs(b)), absolute))
	})
}

func logarithm(t *Thread, v Value, log func(float64) float64) Value {
	builtin.Make.Charge(t, 1)
	if n, ok := object.As[*object.BigInt](v); ok && math.IsInf(number.ToFloat(n.N), 0) {
		bits := n.N.BitLen()
		fraction := t.Binary(compile.Divide, v.Native(), t.Binary(compile.ShiftLeft, object.Int(1), object.Int(bits))).Float()
		return checked(log(fraction)+float64(log(2)*float64(bits)), false, 0, 0)
	}
	x := t.Real(v)
	return checked(log(x), false, x, 0)
}

func addFloatParts(m *object.Module) {
	define := func(name string, apply func(float64) Value) {
		m.Define(name+"(x, /)", func(t *Thread, args []Value) Value { return apply(t.Real(args[0])) })
	}
	define("fabs", func(x float64) Value { return object.Float(math.Abs(x)) })
	define("degrees", func(x float64) Value { return object.Float(x * (180 / math.Pi)) })
	define("radians", func(x float64) Value { return object.Float(x * (math.Pi / 180)) })
	define("isnan", func(x float64) Value { return object.Bool(math.IsNaN(x)) })
	define("isinf", func(x float64) Value { return object.Bool(math.IsInf(x, 0)) })
	define("isfinite", func(x float64) Value { return object.Bool(libm.Finite(x)) })
	define("frexp", func(x float64) Value {
		fraction, exponent := math.Frexp(x)
		return object.NewTuple(object.Float(fraction), object.Int(exponent))
	})
	define("modf", func(x float64) Value {
		whole, fraction := math.Modf(x)
		if math.IsInf(x, 0) {
			fraction = math.Copysign(0, x)
		}
		return object.NewTuple(object.Float(fraction), object.Float(whole))
	})
	define("ulp", func(x float64) Value {
		_, exponent := math.Frexp(max(math.Abs(x), 0x1p-1022))
		if !libm.Finite(x) {
			return object.Float(math.Abs(x))
		}
		return object.Float(math.Ldexp(1, exponent-53))
	})
	m.Define("nextafter(x, y, /, *, steps=None)", func(t *Thread, args []Value) Value {
		if args[2].Given() {
			panic(object.Refuse("math.nextafter(steps=…)"))
		}
		return object.Float(math.Nextafter(t.Real(args[0]), t.Real(args[1])))
	})
	m.Define("ldexp(x, i, /)", func(t *Thread, args []Value) Value {
		x := t.Real(args[0])
		return checked(math.Ldexp(x, int(min(max(t.Index(args[1]), -5000), 5000))), true, x, 0)
	})
	m.Define("trunc(x, /)", func(t *Thread, args []Value) Value {
		return builtin.Special(t, args[0], "__trunc__", "type %s doesn't define __trunc__ method")
	})
	rounding := func(name string, round func(float64) float64) {
		method := "__" + name + "__"
		m.Define(name+"(x, /)", func(t *Thread, args []Value) Value {
			if !args[0].IsFloat() && args[0].Type().Has(method) {
				return t.CallSpecial(args[0], method)
			}
			return builtin.Truncate(round(t.Real(args[0])))
		})
	}
	rounding("floor", math.Floor)
	rounding("ceil", math.Ceil)
}

func reals(t *Thread, items []Value) []float64 {
	builtin.Compare.Charge(t, len(items))
	xs := make([]float64, len(items))
	for i, item := range items {
		xs[i] = t.Real(item)
	}
	return xs
}

func addVectorFunctions(m *object.Module) {
	m.Define("hypot(*coordinates)", func(t *Thread, args []Value) Value { return object.Float(libm.Hypot(reals(t, args)...)) })
	m.Define("dist(p, q, /)", func(t *Thread, args []Value) Value {
		p, q := reals(t, builtin.Collect(t, args[0])), reals(t, builtin.Collect(t, args[1]))
		if len(p) != len(q) {
			panic(object.ValueError.Errorf("both points must have the same number of dimensions"))
		}
		for i := range p {
			p[i] -= q[i]
		}
		return object.Float(libm.Hypot(p...))
	})
	m.Define("fsum(seq, /)", func(t *Thread, args []Value) Value {
		return object.Float(exactSum(reals(t, builtin.Collect(t, args[0]))))
	})
	m.Define("prod(iterable, /, *, start=1)", func(t *Thread, args []Value) Value {
		product := args[1]
		for item := range t.Each(args[0]) {
			product = t.Binary(compile.Multiply, product, item)
		}
		return product
	})
	m.Define("sumprod(p, q, /)", sumOfProducts)
}

// exactSum rounds only once. It is Shewchuk's method: the total so far is a few floats that do not overlap.
func exactSum(xs []float64) float64 {
	var parts []float64
	special, infinities := 0.0, 0.0
	for _, x := range xs {
		if math.IsInf(x, 0) {
			infinities += x
		}
		if !libm.Finite(x) {
			special += x
			continue
		}
		kept := parts[:0]
		for _, part := range parts {
			x, part = libm.TwoSum(x, part)
			if part != 0 {
				kept = append(kept, part)
			}
		}
		if !libm.Finite(x) {
			panic(object.OverflowError.Errorf("intermediate overflow in fsum"))
		}
		parts = append(parts[:len(kept)], x)
	}
	switch {
	case math.IsNaN(infinities):
		panic(object.ValueError.Errorf("-inf + inf in fsum"))
	case special != 0:
		return special
	}
	total, rest := 0.0, 0.0
	for len(parts) > 0 && rest == 0 {
		total, rest = libm.TwoSum(total, parts[len(parts)-1])
		parts = parts[:len(parts)-1]
	}
	// If the rest is exactly half a unit, the parts below it break the tie.
	if len(parts) > 0 && (rest < 0) == (parts[len(parts)-1] < 0) && (total+(rest+rest))-total == rest+rest {
		total += rest + rest
	}
	return total
}

func sumOfProducts(t *Thread, args []Value) Value {
	p, q := builtin.Collect(t, args[0]), builtin.Collect(t, args[1])
	if len(p) != len(q) {
		panic(object.ValueError.Errorf("Inputs are not the same length"))
	}
	builtin.Compare.Charge(t, len(p))
	total := object.Int(0)
	var terms []float64 // each product of floats, with what rounding took from it
	for i := range p {
		product := t.Binary(compile.Multiply, p[i], q[i])
		x := product.Float()
		if product.IsFloat() && libm.Finite(x) && !p[i].IsObject() && !q[i].IsObject() {
			terms = append(terms, x, math.FMA(t.Real(p[i]), t.Real(q[i]), -x))
		} else {
			total = t.Binary(compile.Add, total, product)
		}
	}
	if terms == nil {
		return total
	}
	return t.Binary(compile.Add, total, object.Float(exactSum(terms)))
}
