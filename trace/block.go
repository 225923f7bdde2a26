package trace

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A block is a run of events in about four bytes each, and stands alone.
//
// Traces repeat a few shapes (an event's Object, Thread, Kind and Detail) over
// and over, so both sides keep a small table of the shapes that they have met.
// After the count, each event is:
//
//	uint16  slot of its shape << 6 | width of the value << 3 | width of the time
//	uint64  the shape itself, only if the slot is newShape
//	        nanoseconds since the previous event
//	        its Value less the last one in that slot, zigzag coded
//
// Stating the widths first lets both sides move eight bytes at a time, with no
// loop over a number's bytes.
const (
	newShape   = 1<<10 - 1
	eventBytes = 2 + 8 + 8 + 8 // at most
)

type shapeTable [newShape + 1]struct {
	shape uint64
	value int64
}

// errBlock is returned for bytes that AppendBlock cannot have written.
var errBlock = damaged("file.bad_block")

func slotOf(shape uint64) uint64 { return min(shape*0x9E3779B97F4A7C15>>54, newShape-1) }

// widthOf is the number of bytes that n needs, except that 7 stands for 8.
func widthOf(n uint64) int { return min((bits.Len64(n)+7)>>3, 7) }

func bytesOf(width int) int { return width + (width+1)>>3 }

// AppendBlock appends the events to dst as one block. Blocks of a thousand
// events or more are the most compact.
func AppendBlock(dst []byte, events []Event) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(events)))
	at := len(dst)
	dst = slices.Grow(dst, len(events)*eventBytes)
	dst = dst[:cap(dst)]
	var table shapeTable
	var last Time
	for i := range events {
		e := &events[i]
		out := dst[at : at+eventBytes]
		shape := uint64(uint32(e.Object)) | uint64(e.Thread)<<32 | uint64(e.Kind)<<48 | uint64(e.Detail)<<56
		slot, n := slotOf(shape), 2
		entry := &table[slot]
		if entry.shape != shape {
			entry.shape, entry.value = shape, 0
			binary.LittleEndian.PutUint64(out[2:], shape)
			slot, n = newShape, 10
		}
		change := e.Value - entry.value
		elapsed, value := uint64(e.At-last), uint64(change<<1^change>>63)
		last, entry.value = e.At, e.Value
		head := int(slot) << 6
		if elapsed != 0 {
			width := widthOf(elapsed)
			binary.LittleEndian.PutUint64(out[n:], elapsed)
			head, n = head|width, n+bytesOf(width)
		}
		if value != 0 {
			width := widthOf(value)
			binary.LittleEndian.PutUint64(out[n:], value)
			head, n = head|width<<3, n+bytesOf(width)
		}
		binary.LittleEndian.PutUint16(out, uint16(head))
		at += n
	}
	return dst[:at]
}

// DecodeBlock appends the events of one block to dst.
func DecodeBlock(dst []Event, block []byte) ([]Event, error) {
	count, at := binary.Uvarint(block)
	if at <= 0 || count > uint64(len(block))/2 {
		return dst, errBlock
	}
	start := len(dst)
	dst = slices.Grow(dst, int(count))[:start+int(count)]
	var table shapeTable
	var last Time
	var tail [eventBytes]byte
	for i := range dst[start:] {
		in := &tail
		switch {
		case at+eventBytes <= len(block):
			in = (*[eventBytes]byte)(block[at:])
		case at < len(block):
			copy(tail[:], block[at:])
		default:
			return dst[:start], errBlock
		}
		head, n := int(binary.LittleEndian.Uint16(in[:])), 2
		entry := &table[head>>6]
		if head>>6 == newShape {
			shape := binary.LittleEndian.Uint64(in[2:])
			entry, n = &table[slotOf(shape)], 10
			entry.shape, entry.value = shape, 0
		}
		timeBytes, valueBytes := bytesOf(head&7), bytesOf(head>>3&7)
		last += Time(lowBytes(in[n:], timeBytes))
		value := lowBytes(in[n+timeBytes:], valueBytes)
		entry.value += int64(value>>1) ^ -int64(value&1)
		at += n + timeBytes + valueBytes
		e := &dst[start+i]
		e.At, e.Value, e.Object = last, entry.value, int32(entry.shape)
		e.Thread, e.Kind, e.Detail = ThreadID(entry.shape>>32), Kind(entry.shape>>48), uint8(entry.shape>>56)
	}
	if at != len(block) {
		return dst[:start], errBlock
	}
	return dst, nil
}

func lowBytes(in []byte, n int) uint64 {
	return binary.LittleEndian.Uint64(in) & (1<<(8*uint(n)) - 1)
}
