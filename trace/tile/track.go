package tile

import (
	"encoding/binary"
	"slices"
	"sort"

	"gilscope/trace"
)

const (
	blockRecords = 128
	classesMax   = 24

	// A record's first byte is its class, and flags for the fields that follow its time.
	classBits = 0x1f
	hasRef    = 0x20
	hasValue  = 0x40
)

// A measure says what a track adds up for each class.
type measure uint8

const (
	byTime  measure = iota // records are spans that abut
	byLevel                // the same, with each span's time multiplied by its ref
	byCount                // records are instants
)

// A record is a span from start to at, or an instant at at.
type record struct {
	start, at trace.Time
	value     int64
	ref       int32
	class     uint8
}

// weight is what the part of a span that is length long, or an instant, adds to its class.
func (m measure) weight(r *record, length trace.Time) int64 {
	switch m {
	case byTime:
		return int64(length)
	case byLevel:
		return int64(length) * int64(r.ref)
	default:
		return 1
	}
}

// A block starts with the totals of all earlier records, so a reader can begin at any block.
type block struct {
	start trace.Time
	data  []byte
}

// A track is an append-only list of records in time order, at about three bytes each.
type track struct {
	measure     measure
	sealed      []block
	sealedBytes int
	tail        block
	count       int
	at          trace.Time // of the last record
	ref         int32      // of the last record in tail
	totals      [classesMax]int64
	tally       *tally // nil outside an aggregate

	// The span that began at at, and has not ended.
	openClass uint8
	openRef   int32
	openValue int64
}

// set ends the open span at t, unless the new one would be the same.
func (k *track) set(t trace.Time, class uint8, ref int32) {
	if class != k.openClass || ref != k.openRef {
		if k.tally != nil {
			k.tally.move(t, k.openClass, class)
		}
		k.end(t, k.openValue)
		k.openClass, k.openRef, k.openValue = class, ref, 0
	}
}

// end stores the open span with a value. A span that took no time leaves nothing.
func (k *track) end(t trace.Time, value int64) {
	if t > k.at {
		k.add(t, k.openClass, k.openRef, value)
	}
}

// mark stores an instant.
func (k *track) mark(at trace.Time, class Mark, ref int32, value int64) {
	if k.tally != nil {
		k.tally.count(at, uint8(class))
	}
	k.add(at, uint8(class), ref, value)
}

func (k *track) add(at trace.Time, class uint8, ref int32, value int64) {
	if k.count%blockRecords == 0 {
		k.startBlock()
	}
	head := class
	if ref != k.ref {
		head |= hasRef
	}
	if value != 0 {
		head |= hasValue
	}
	data := binary.AppendUvarint(append(k.tail.data, head), uint64(at-k.at))
	if ref != k.ref {
		data = binary.AppendVarint(data, int64(ref))
	}
	if value != 0 {
		data = binary.AppendVarint(data, value)
	}
	k.totals[class] += k.measure.weight(&record{ref: ref}, at-k.at)
	k.tail.data, k.at, k.ref = data, at, ref
	k.count++
}

func (k *track) startBlock() {
	if k.count > 0 {
		k.sealed = append(k.sealed, block{k.tail.start, slices.Clone(k.tail.data)})
		k.sealedBytes += len(k.tail.data)
	}
	var present uint64
	for class, total := range k.totals {
		if total != 0 {
			present |= 1 << class
		}
	}
	data := binary.AppendUvarint(k.tail.data[:0], present)
	for _, total := range k.totals {
		if total != 0 {
			data = binary.AppendUvarint(data, uint64(total))
		}
	}
	k.tail, k.ref = block{k.at, data}, 0
}

func (k *track) block(i int) *block {
	if i == len(k.sealed) {
		return &k.tail
	}
	return &k.sealed[i]
}

func (k *track) bytes() int64 {
	const blockSize, trackSize = 32, 300
	// The allocator rounds each block up by about a sixteenth.
	return int64(trackSize + cap(k.tail.data) + cap(k.sealed)*blockSize + k.sealedBytes*17/16)
}

// A cursor walks forward over a track. A track of spans ends with its open
// span, which reaches to now.
type cursor struct {
	track *track
	now   trace.Time
	data  []byte

	record  // the current one, if valid
	valid   bool
	ordinal int               // how many records come before it
	before  [classesMax]int64 // their totals
}

// cursor stands on the first record whose at is t or later.
func (k *track) cursor(t, now trace.Time) cursor {
	c := cursor{track: k, now: now}
	c.enter(c.blockOf(t))
	c.seek(t)
	return c
}

// blockOf is the last block that starts before t: every earlier one lies wholly before t.
func (c *cursor) blockOf(t trace.Time) int {
	return sort.Search(len(c.track.sealed), func(i int) bool { return c.track.block(i+1).start >= t })
}

func (c *cursor) enter(i int) {
	b := c.track.block(i)
	c.data, c.ordinal, c.record = b.data, i*blockRecords, record{at: b.start}
	if len(c.data) > 0 {
		present := c.uvarint()
		for class := range c.before {
			if present>>class&1 != 0 {
				c.before[class] = int64(c.uvarint())
			}
		}
	}
	c.read()
}

// seek moves to the first record whose at is t or later.
func (c *cursor) seek(t trace.Time) {
	next := c.ordinal/blockRecords + 1
	if next <= len(c.track.sealed) && c.track.block(next).start < t {
		c.enter(c.blockOf(t))
	}
	for c.valid && c.at < t {
		c.next()
	}
}

func (c *cursor) next() {
	c.before[c.class] += c.track.measure.weight(&c.record, c.at-c.start)
	c.ordinal++
	if len(c.data) == 0 && c.ordinal < c.track.count {
		c.enter(c.ordinal / blockRecords)
		return
	}
	c.read()
}

func (c *cursor) read() {
	k := c.track
	c.start, c.value = c.at, 0
	if c.ordinal >= k.count {
		c.valid = c.ordinal == k.count && k.measure != byCount && c.now > k.at
		c.at, c.class, c.ref, c.value = c.now, k.openClass, k.openRef, k.openValue
		return
	}
	head := c.data[0]
	c.data = c.data[1:]
	c.valid, c.class = true, head&classBits
	c.at += trace.Time(c.uvarint())
	if head&hasRef != 0 {
		c.ref = int32(c.varint())
	}
	if head&hasValue != 0 {
		c.value = c.varint()
	}
}

// totals adds up each class before t, which is where the cursor was last sent.
func (c *cursor) totals(t trace.Time) [classesMax]int64 {
	totals := c.before
	if c.valid && c.track.measure != byCount {
		totals[c.class] += c.track.measure.weight(&c.record, t-c.start)
	}
	return totals
}

// open reports whether the current span may yet grow.
func (c *cursor) open() bool { return c.ordinal >= c.track.count }

func (c *cursor) uvarint() uint64 {
	v, n := binary.Uvarint(c.data)
	c.data = c.data[n:]
	return v
}

func (c *cursor) varint() int64 {
	v, n := binary.Varint(c.data)
	c.data = c.data[n:]
	return v
}
