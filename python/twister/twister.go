// Package twister is the Mersenne Twister MT19937 of Matsumoto and Nishimura,
// seeded and read as Python's random module does it.
package twister

// Words is the size of the state.
const Words = 624

// A Generator is the state of one sequence. Seed it before use.
type Generator struct {
	State [Words]uint32
	Next  int // the index of the next word to give
}

// Seed starts the sequence for a key of at least one word, lowest word first.
func (g *Generator) Seed(key []uint32) {
	s := &g.State
	s[0] = 19650218
	for i := 1; i < Words; i++ {
		s[i] = 1812433253*(s[i-1]^s[i-1]>>30) + uint32(i)
	}
	i := 1
	mix := func(factor, addend uint32) {
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*factor) + addend
		i++
		if i == Words {
			s[0] = s[Words-1]
			i = 1
		}
	}
	for n := range max(Words, len(key)) {
		j := n % len(key)
		mix(1664525, key[j]+uint32(j))
	}
	for range Words - 1 {
		mix(1566083941, -uint32(i))
	}
	s[0] = 1 << 31
	g.Next = Words
}

// Uint32 returns the next 32 bits.
func (g *Generator) Uint32() uint32 {
	s := &g.State
	if g.Next >= Words {
		for i := range s {
			y := s[i]&(1<<31) | s[(i+1)%Words]&(1<<31-1)
			s[i] = s[(i+397)%Words] ^ y>>1 ^ (y&1)*0x9908b0df
		}
		g.Next = 0
	}
	y := s[g.Next]
	g.Next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Float64 returns a multiple of 2**-53 in [0, 1).
func (g *Generator) Float64() float64 {
	high := uint64(g.Uint32() >> 5)
	low := uint64(g.Uint32() >> 6)
	return float64(high<<26|low) / (1 << 53)
}

// Bits returns n bits, for n from 0 to 64.
func (g *Generator) Bits(n int) uint64 {
	switch {
	case n == 0:
		return 0
	case n <= 32:
		return uint64(g.Uint32() >> (32 - n))
	}
	low := uint64(g.Uint32())
	return g.Bits(n-32)<<32 | low
}
