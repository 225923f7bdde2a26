package recorder

import (
	"encoding/binary"
	"slices"
	"strings"

	"gilscope/cpython/frame"
	"gilscope/trace"
)

const (
	// cacheSlots is the size of the probe's memory of the stacks that it has described. The recorder's mirrors it.
	cacheSlots = 16384
	maxCodes   = 100_000 // in a process
	placeBytes = 12
)

// descriptions holds what a process has said of its frames.
type descriptions struct {
	layout *frame.Layout // nil until it is known
	// parts has the name, file and line table of a code whose description is not complete.
	parts  map[int64][3][]byte
	codes  map[int64]*frame.Code
	stacks map[uint16]keyedStack // by slot
}

type keyedStack struct {
	key   int64
	stack int32
}

func slotOf(key int64) uint16 { return uint16(uint64(key) % cacheSlots) }

func (d *decoder) onLayout(p *process, wayIn int64, text []byte) {
	layout, err := frame.ParseLayout(text)
	if err != nil {
		return
	}
	p.descriptions = descriptions{layout, map[int64][3][]byte{}, map[int64]*frame.Code{}, map[uint16]keyedStack{}}
	d.sampler.watch(p, uint64(wayIn))
}

// onDescription takes a record of a code or a stack.
func (d *decoder) onDescription(p *process, r *record, text []byte) {
	switch {
	case p.layout == nil:
	case r.kind == stack:
		p.stacks[slotOf(r.value)] = keyedStack{r.value, d.addStack(p.placesIn(text))}
	case len(p.codes)+len(p.parts) >= maxCodes:
		d.note(trace.NotRecorded, "note.many_functions", maxCodes)
	case r.kind != code:
		parts := p.parts[r.value]
		parts[r.kind-codeName] = slices.Clone(text)
		p.parts[r.value] = parts
	case p.codes[r.value] == nil && len(text) == 4:
		parts := p.parts[r.value]
		p.codes[r.value] = p.layout.NewCode(parts[0], parts[1], parts[2], int32(binary.LittleEndian.Uint32(text)))
		fallthrough
	default:
		delete(p.parts, r.value)
	}
}

func (p *process) placesIn(text []byte) (places []frame.Place) {
	for ; len(text) >= placeBytes; text = text[placeBytes:] {
		code := p.codes[int64(binary.LittleEndian.Uint64(text))]
		if code != nil {
			places = append(places, frame.Place{Code: code, Offset: int32(binary.LittleEndian.Uint32(text[8:]))})
		}
	}
	return places
}

// addStack numbers a stack that is given innermost first.
func (d *decoder) addStack(places []frame.Place) int32 {
	stack := int32(trace.NoStack)
	for i, place := range slices.Backward(places) {
		function := place.Code.Function
		if !isPlumbing(function) || i == 0 && function.File != "__init__" {
			stack = d.stacks.Push(stack, d.stacks.Function(function), place.Code.Line(place.Offset))
		}
	}
	if d.stacks.Full {
		d.note(trace.NotRecorded, "note.many_stacks", trace.MaxStacks)
	}
	if len(d.stacks.Stacks) > len(d.meta.Stacks) {
		d.meta.Functions, d.meta.Stacks, d.changed = d.stacks.Functions, d.stacks.Stacks, true
	}
	return stack
}

// isPlumbing is true of what a traceback leaves out too: the frames of an import, and the
// one that lies between a class and its caller from 3.13.
func isPlumbing(f trace.FunctionInfo) bool {
	return strings.HasPrefix(f.File, "<frozen importlib.") || f.File == "__init__"
}

// moveTo says where a thread is, if that has changed.
func (d *decoder) moveTo(t *thread, key int64) {
	if key == t.recentStacks[0].key {
		return
	}
	// Two are kept, to spare a look-up in a loop of two calls.
	t.recentStacks[0], t.recentStacks[1] = t.recentStacks[1], t.recentStacks[0]
	if key != t.recentStacks[0].key {
		t.recentStacks[0] = t.process.stacks[slotOf(key)]
	}
	if key == 0 || key != t.recentStacks[0].key {
		t.recentStacks[0] = keyedStack{stack: trace.NoStack}
	}
	stack := t.recentStacks[0].stack
	if stack != t.site {
		t.site = stack
		d.emit(t.lane, trace.AtSite, stack, 0, 0)
	}
}
