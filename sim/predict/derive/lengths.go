package derive

import (
	"math"
	"math/bits"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// moments sum up lengths of time, in nanoseconds.
type moments struct{ count, total, squares float64 }

func (m *moments) merge(other moments) {
	m.count, m.total, m.squares = m.count+other.count, m.total+other.total, m.squares+other.squares
}

func (m *moments) add(length trace.Time) {
	m.merge(moments{1, float64(length), float64(length) * float64(length)})
}

func (m moments) mean() float64 { return m.total / max(m.count, 1) }

// variation is the standard deviation over the mean.
func (m moments) variation() float64 {
	if m.total == 0 {
		return 0
	}
	return math.Sqrt(max(0, m.squares*m.count/(m.total*m.total)-1))
}

// amount is the simplest distribution that varies as these lengths do, about the mean given.
func (m moments) amount(mean float64) *spec.Amount {
	// Below this, what varies is the machine rather than the program.
	const noise = float64(30 * trace.Microsecond)
	v := min(m.variation(), 2)
	switch {
	case v < 0.1 || mean < noise || m.count < 5:
		return fixed(mean)
	case v < 0.35:
		return &spec.Amount{Shape: spec.Gaussian, A: rounded(mean), B: rounded(v * mean)}
	case 0.85 < v && v < 1.15:
		return &spec.Amount{Shape: spec.Exponential, A: rounded(mean)}
	default:
		const z99 = 2.3263
		median := mean / math.Sqrt(1+v*v)
		return &spec.Amount{Shape: spec.LogNormal, A: rounded(median), B: rounded(median * math.Exp(z99*math.Sqrt(math.Log1p(v*v))))}
	}
}

func fixed(length float64) *spec.Amount { return &spec.Amount{A: rounded(length)} }

// rounded keeps three digits, and nothing finer than a tenth of a microsecond.
func rounded(length float64) spec.Duration {
	return min(spec.Duration(toDigits(max(math.Round(length/100)*100, 100), 3)), spec.MaxDuration)
}

func toDigits(value float64, digits int) float64 {
	unit := math.Pow(10, max(0, math.Floor(math.Log10(max(value, 1)))+1-float64(digits)))
	return math.Round(value/unit) * unit
}

// lengths keeps moments for each doubling of length, from a microsecond up, so
// that a mixture of short and long ones can be told apart later.
type lengths struct {
	moments
	octaves []moments
}

func (l *lengths) add(length trace.Time) {
	var one moments
	one.add(length)
	l.put(bits.Len64(uint64(length)>>10), one)
}

func (l *lengths) put(octave int, m moments) {
	l.octaves = trace.Extend(l.octaves, octave+1, moments{})
	l.octaves[octave].merge(m)
	l.merge(m)
}

func (l *lengths) absorb(other *lengths) {
	for octave, m := range other.octaves {
		l.put(octave, m)
	}
}

// typical is the mean of the doubling that holds the median.
func (l *lengths) typical() float64 {
	seen := 0.0
	for _, m := range l.octaves {
		seen += m.count
		if 2*seen >= l.count {
			return m.mean()
		}
	}
	return 0
}

// split finds the cut that best separates short lengths from long ones (Otsu's
// rule, on their logarithms). It reports false if one distribution will do.
func (l *lengths) split() (short, long moments, mixed bool) {
	var below moments
	var best, sum, sumBelow float64
	for octave, m := range l.octaves {
		sum += float64(octave) * m.count
	}
	for octave, m := range l.octaves {
		below.merge(m)
		sumBelow += float64(octave) * m.count
		above := moments{l.count - below.count, l.total - below.total, l.squares - below.squares}
		if below.count == 0 || above.count < 2 || above.total < l.total/4 {
			continue
		}
		apart := (sum-sumBelow)/above.count - sumBelow/below.count
		score := below.count * above.count * apart * apart
		if score > best {
			best, short, long = score, below, above
		}
	}
	ratio := long.mean() / max(short.mean(), 1)
	return short, long, short.count >= l.count/10 && (ratio > 30 || ratio > 6 && l.variation() > 1.5)
}
