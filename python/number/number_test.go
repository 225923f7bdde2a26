package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// Each quick way must agree with a slow and obvious one.
func TestAgainstSlowArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		a, b := int64(random.Uint64())>>random.IntN(64), int64(random.Uint64())>>random.IntN(64)|1
		x, y := big.NewInt(a), big.NewInt(b)
		exact := new(big.Int).Mul(x, y)
		if product, ok := Mul(a, b); ok != exact.IsInt64() || ok && product != exact.Int64() {
			t.Fatalf("Mul(%d, %d) = %d, %v", a, b, product, ok)
		}
		if want, _ := new(big.Rat).SetFrac(exact.Mul(exact, x).Add(exact, x), y).Float64(); TrueDiv(exact, y) != want {
			t.Fatalf("TrueDiv(%v, %d) = %v, want %v", exact, b, TrueDiv(exact, y), want)
		}
		if whole := a >> 11; HashFloat(float64(whole)) != HashInt(whole) || HashBig(x) != HashInt(a) {
			t.Fatalf("the hashes of %d or %d differ by type", a, whole)
		}
		divisor := float64(b) / 10
		for _, f := range []float64{float64(a) / 10, float64(a%1000) * divisor} {
			if math.Float64bits(Mod(f, divisor)) != math.Float64bits(math.Mod(f, divisor)) {
				t.Fatalf("Mod(%v, %v) = %v, want %v", f, divisor, Mod(f, divisor), math.Mod(f, divisor))
			}
		}
	}
}
