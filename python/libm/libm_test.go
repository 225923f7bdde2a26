package libm

import (
	"math"
	"math/rand/v2"
	"testing"
)

var functions = []struct {
	name      string
	ours, gos func(float64) float64
	low, high float64
}{
	{"sin", Sin, math.Sin, -3, 3}, {"cos", Cos, math.Cos, -1.5, 1.5}, {"tan", Tan, math.Tan, -1.5, 1.5},
	{"asin", Asin, math.Asin, -0.9, 0.9}, {"acos", Acos, math.Acos, -0.9, 0.9}, {"atan", Atan, math.Atan, -50, 50},
	{"sinh", Sinh, math.Sinh, -200, 200}, {"cosh", Cosh, math.Cosh, -200, 200}, {"tanh", Tanh, math.Tanh, -40, 40},
	{"asinh", Asinh, math.Asinh, -50, 50}, {"acosh", Acosh, math.Acosh, 1, 50}, {"atanh", Atanh, math.Atanh, -1, 1},
	{"exp", Exp, math.Exp, -700, 700}, {"exp2", Exp2, math.Exp2, -900, 900}, {"expm1", Expm1, math.Expm1, -2, 2},
	{"log", Log, math.Log, 0, 9}, {"log2", Log2, math.Log2, 2, 1e9}, {"log10", Log10, math.Log10, 0, 1e9},
	{"log1p", Log1p, math.Log1p, -1, 2}, {"cbrt", Cbrt, math.Cbrt, -1e9, 1e9},
	{"pow", func(x float64) float64 { return Pow(x, 1.3) }, func(x float64) float64 { return math.Pow(x, 1.3) }, 0, 99},
}

// Go's functions are near enough to check ours. The checksum must be the same on every processor.
func TestFunctions(t *testing.T) {
	random := rand.NewPCG(1, 2)
	var checksum uint64
	for _, f := range functions {
		for range 2000 {
			x := math.FMA(float64(random.Uint64()>>11)/(1<<53), f.high-f.low, f.low)
			got, want := f.ours(x), f.gos(x)
			if !(math.Abs(got-want) <= 1e-14*math.Abs(want)) {
				t.Fatalf("%s(%v) = %v, want about %v", f.name, x, got, want)
			}
			checksum = checksum*1099511628211 + math.Float64bits(got)
		}
	}
	if checksum != 0xaafc071e13040371 {
		t.Errorf("the checksum is %#x", checksum)
	}
}

// Go's constants are exact until they are rounded, once.
func TestRoundsCorrectly(t *testing.T) {
	for i, c := range [][2]float64{
		{Exp(1), math.E}, {Log(2), math.Ln2}, {Log(10), math.Ln10}, {Atan(1), math.Pi / 4}, {Acos(-1), math.Pi}, {Asin(0.5), math.Pi / 6},
		{Exp2(0.5), math.Sqrt2}, {Exp(0.5), math.SqrtE}, {Expm1(1), math.E - 1}, {Sinh(1), (math.E - 1/math.E) / 2}, {Pow(10, 22), 1e22},
		{Pow(10, -5), 1e-5}, {Log10(1e15), 15}, {Cbrt(-27), -3}, {Hypot(3e200, 0), 3e200}, {Pow(2, -1074), math.SmallestNonzeroFloat64},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}
