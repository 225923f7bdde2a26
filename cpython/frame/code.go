package frame

import (
	"cmp"
	"slices"

	"gilscope/trace"
)

// MaxObjectBytes is how much is copied of one object. The end of a huge module then has no lines.
const MaxObjectBytes = 16384

// A Code is what a stack needs of a code object.
type Code struct {
	Function  trace.FunctionInfo
	firstLine int32
	ranges    []lineRange
}

// A lineRange gives the line of the bytecode up to an offset, from the end of the range before.
type lineRange struct{ end, line int32 }

// NewCode decodes the objects of a code's name, file and line table.
func (l *Layout) NewCode(name, file, lines []byte, firstLine int32) *Code {
	c := &Code{Function: trace.FunctionAt(cmp.Or(l.text(name), "?"), l.text(file)), firstLine: firstLine}
	table, _ := l.payload(lines, false)
	switch {
	case l.Version >= 311:
		c.readLocations(table)
	case l.Version == 310:
		c.readRanges(table)
	default:
		c.readSteps(table, l.Version >= 306, len(lines) < MaxObjectBytes)
	}
	return c
}

// Line gives the line at a byte offset into the bytecode, or zero if it has none.
func (c *Code) Line(offset int32) int {
	if offset < 0 { // the frame has not begun
		return int(c.firstLine)
	}
	i, _ := slices.BinarySearchFunc(c.ranges, offset, func(r lineRange, offset int32) int { return cmp.Compare(r.end-1, offset) })
	if i == len(c.ranges) {
		return 0
	}
	return int(max(c.ranges[i].line, 0))
}

func (c *Code) add(bytes, line int32) {
	last := len(c.ranges) - 1
	switch {
	case bytes == 0:
	case last < 0:
		c.ranges = append(c.ranges, lineRange{bytes, line})
	case c.ranges[last].line == line:
		c.ranges[last].end += bytes
	default:
		c.ranges = append(c.ranges, lineRange{c.ranges[last].end + bytes, line})
	}
}

// readSteps reads co_lnotab, up to 3.9: a length of bytecode, and the change of line after it.
func (c *Code) readSteps(table []byte, signed, whole bool) {
	line := c.firstLine
	for ; len(table) >= 2; table = table[2:] {
		c.add(int32(table[0]), line)
		if signed {
			line += int32(int8(table[1]))
		} else {
			line += int32(table[1])
		}
	}
	if whole {
		c.add(1<<30, line)
	}
}

// readRanges reads 3.10's table: a length of bytecode, and the change of line before it.
func (c *Code) readRanges(table []byte) {
	const noLine = -128
	line := c.firstLine
	for ; len(table) >= 2; table = table[2:] {
		change := int32(int8(table[1]))
		if change == noLine {
			c.add(int32(table[0]), 0)
			continue
		}
		line += change
		c.add(int32(table[0]), line)
	}
}

// readLocations reads the table of 3.11 and later. Only the first byte of an entry has
// its top bit set. It gives the entry's form and its number of instructions.
func (c *Code) readLocations(table []byte) {
	const sameLine, twoLinesOn, noLine = 10, 12, 15
	line := c.firstLine
	for i, first := range table {
		if first&0x80 == 0 {
			continue
		}
		form, bytes := int32(first>>3&15), 2*(int32(first&7)+1)
		switch {
		case form == noLine:
			c.add(bytes, 0)
			continue
		case form > twoLinesOn:
			line += signedVarint(table[i+1:])
		case form > sameLine:
			line += form - sameLine
		}
		c.add(bytes, line)
	}
}

// signedVarint reads six bits a byte, lowest first. The lowest of all is the sign.
func signedVarint(data []byte) int32 {
	var bits uint32
	for i, each := range data[:min(len(data), 6)] {
		bits |= uint32(each&63) << (6 * i)
		if each&64 == 0 {
			break
		}
	}
	if bits&1 == 1 {
		return -int32(bits >> 1)
	}
	return int32(bits >> 1)
}
