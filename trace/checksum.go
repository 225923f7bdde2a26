package trace

import (
	"fmt"
	"math/bits"
)

// A Checksum tells traces apart. It depends on the events alone, not on their
// batches or the platform. Every step of it can be undone, so a change to any one
// field always shows; it is no defence against a forger. The zero value is ready.
type Checksum struct{ state uint64 }

// Add takes the next events.
func (c *Checksum) Add(events []Event) {
	// Any odd numbers with well-mixed bits would do.
	const forTime, forValue, forRest, stir = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93, 0xa0761d6478bd642f
	state := c.state
	for i := range events {
		e := &events[i]
		rest := uint64(uint32(e.Object)) | uint64(e.Thread)<<32 | uint64(e.Kind)<<48 | uint64(e.Detail)<<56
		word := uint64(e.At)*forTime + uint64(e.Value)*forValue + bits.RotateLeft64(rest*forRest, 32)
		state = bits.RotateLeft64(state^word, 29)*stir + 1
	}
	c.state = state
}

// String returns 16 hexadecimal digits.
func (c Checksum) String() string { return fmt.Sprintf("%016x", c.state) }
