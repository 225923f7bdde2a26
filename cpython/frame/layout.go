// Package frame reads the stacks of a real CPython from its memory.
//
// The probe copies the objects that describe a frame, and a Reader fetches the
// same objects from outside while the program runs. Both are decoded here. The
// bytes come from another program, so none of them is trusted.
package frame

import (
	"encoding/binary"
	"strings"
)

// headerBytes covers every field that is read from an object.
const headerBytes = 256

// A Layout has the byte offsets of one build's fields. probe/c/probe.h explains them.
type Layout struct {
	Version                      int32
	Frame, FrameWithin           int32
	Code, Caller, Place, Owner   int32
	Unit, Bytecode, Copy, Copies int32
	Name, File, Lines, FirstLine int32
	Type, Size, Bytes            int32
	Flags, KindShift             int32
	ASCII, Wide                  int32
	ThreadID, Status, Section    int32
	Locals, Parameters           int32
	Signals, SignalBit           int32
	Variables                    int32
	CodeType                     uint64
}

// ParseLayout reads the layout that the probe found to fit.
func ParseLayout(data []byte) (*Layout, error) {
	var l Layout
	_, err := binary.Decode(data, binary.LittleEndian, &l)
	return &l, err
}

// An object is the start of one of Python's. A field that it does not reach is zero.
type object []byte

func (o object) field(offset, bytes int32) []byte {
	if offset < 0 || int(offset)+int(bytes) > len(o) {
		return make([]byte, bytes)
	}
	return o[offset:]
}

func (o object) word(offset int32) uint64 { return binary.LittleEndian.Uint64(o.field(offset, 8)) }

func (o object) int(offset int32) int32 { return int32(binary.LittleEndian.Uint32(o.field(offset, 4))) }

// contents says where the contents of a string or bytes object begin, how many items there are, and the width of each.
func (l *Layout) contents(o object, isText bool) (start, items, width int) {
	items = int(min(o.word(l.Size), MaxObjectBytes))
	if !isText || l.Version < 300 {
		return int(l.Bytes), items, 1
	}
	const widthBits, compact, ascii = 7, 8, 16
	flags := uint32(o.int(l.Flags)) >> uint32(l.KindShift)
	switch {
	case flags&compact == 0 || flags&widthBits == 0:
		return 0, 0, 1
	case flags&ascii != 0:
		return int(l.ASCII), items, 1
	}
	return int(l.Wide), items, int(flags & widthBits)
}

func (l *Layout) payload(o object, isText bool) (data []byte, width int) {
	start, items, width := l.contents(o, isText)
	data = o[min(max(start, 0), len(o)):]
	return data[:min(len(data), items*width)], width
}

// text decodes a string object. Of a very long one it keeps the end, which says most of a path.
func (l *Layout) text(o object) string {
	const longest = 400
	data, width := l.payload(o, true)
	data = data[max(0, len(data)/width-longest)*width:]
	if l.Version < 300 {
		return strings.ToValidUTF8(string(data), "?")
	}
	var text strings.Builder
	for ; len(data) >= width; data = data[width:] {
		var character [8]byte
		copy(character[:], data[:width])
		text.WriteRune(object(character[:]).int(0))
	}
	return text.String()
}
