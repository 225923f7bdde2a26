package frame

import (
	"io"
	"iter"
	"slices"

	"gilscope/trace"
)

const (
	// MaxDepth is how many of a stack's innermost frames are kept.
	MaxDepth         = trace.MaxStackDepth
	maxCodes         = 20_000
	maxThreads       = 4096
	ownedByGenerator = 1
	ownedByC         = 3
	tagBits          = 3 // the low bits of some pointers
)

// A Place is one frame of a stack.
type Place struct {
	Code   *Code
	Offset int32
}

// A Reader reads the memory of a program that goes on running. Whatever it
// reads may be changing, so each result is checked, and some attempts fail.
type Reader struct {
	layout *Layout
	memory io.ReaderAt
	// codes is keyed by what a code object refers to as well, since its address may be used again.
	codes  map[[4]uint64]*Code
	frames []rawFrame
	// block is the memory that was last read, from blockAt. From 3.11, one block holds many frames.
	block   []byte
	blockAt uint64
	space   [pageBytes + headerBytes]byte
}

const pageBytes = 4096

type rawFrame struct {
	code, place uint64
	copy        int32
}

// NewReader returns a Reader of a process's memory.
func NewReader(layout *Layout, memory io.ReaderAt) *Reader {
	return &Reader{layout: layout, memory: memory, codes: map[[4]uint64]*Code{}}
}

// read fills as much of the buffer as is mapped.
func (r *Reader) read(address uint64, buffer []byte) object {
	n, _ := r.memory.ReadAt(buffer, int64(address)) // what is missing reads as zeros, which fail the checks
	return buffer[:n]
}

func (r *Reader) word(address uint64) uint64 { return r.read(address, make([]byte, 8)).word(0) }

// frameAt reads a frame along with the memory before it, where its callers lie.
func (r *Reader) frameAt(address uint64) object {
	if address < r.blockAt || address+headerBytes/2 > r.blockAt+uint64(len(r.block)) {
		r.blockAt = address &^ (pageBytes - 1) // the start of its page, which is sure to be mapped
		r.block = r.read(r.blockAt, r.space[:address-r.blockAt+headerBytes])
	}
	return r.block[min(address-r.blockAt, uint64(len(r.block))):]
}

// walk copies a thread's frames, quickly, and leaves their code objects for later.
func (r *Reader) walk(state uint64) {
	l := r.layout
	address := r.word(state + uint64(l.Frame))
	if address != 0 && l.FrameWithin >= 0 {
		address = r.word(address + uint64(l.FrameWithin))
	}
	r.frames, r.block = r.frames[:0], nil
	inGenerator := false
	for visited := 0; address != 0 && len(r.frames) < MaxDepth && visited < 4*MaxDepth; visited++ {
		frame := r.frameAt(address)
		if owner := frame.field(l.Owner, 1)[0]; owner < ownedByC {
			inGenerator = owner == ownedByGenerator
			r.frames = append(r.frames, rawFrame{frame.word(l.Code) &^ tagBits, frame.word(l.Place), frame.int(l.Copy)})
		}
		address = frame.word(l.Caller)
		if address == 0 && inGenerator {
			r.frames = append(r.frames, rawFrame{}) // it has just yielded, and so lost its callers; no code is at zero
		}
	}
}

// places resolves the frames of the last walk. It gives nil if they were changing.
func (r *Reader) places() []Place {
	l := r.layout
	places := make([]Place, 0, len(r.frames))
	var buffer [headerBytes]byte
	for _, frame := range r.frames {
		header := r.read(frame.code, buffer[:])
		if header.word(l.Type) != l.CodeType {
			return nil
		}
		offset := int64(frame.place - frame.code - uint64(l.Bytecode))
		switch {
		case l.Unit != 0:
			offset = int64(int32(frame.place)) * int64(l.Unit)
		case l.Copies != 0 && frame.copy != 0:
			offset = int64(frame.place - r.word(header.word(l.Copies)+8+8*uint64(frame.copy)))
		}
		if offset < -2 || offset > 1<<24 {
			return nil
		}
		places = append(places, Place{r.code(frame.code, header), int32(offset)})
	}
	return places
}

func (r *Reader) code(address uint64, header object) *Code {
	l := r.layout
	key := [4]uint64{address, header.word(l.Name), header.word(l.File), header.word(l.Lines)}
	if r.codes[key] == nil {
		if len(r.codes) >= maxCodes {
			clear(r.codes)
		}
		r.codes[key] = l.NewCode(r.whole(key[1], true), r.whole(key[2], true), r.whole(key[3], false), header.int(l.FirstLine))
	}
	return r.codes[key]
}

// whole reads a string or bytes object.
func (r *Reader) whole(address uint64, isText bool) object {
	start, items, width := r.layout.contents(r.read(address, make([]byte, headerBytes)), isText)
	return r.read(address, make([]byte, min(max(start+items*width, 0), MaxObjectBytes)))
}

// Holder reads the stack of the thread that holds the GIL, innermost first, given the
// word that names it. It calls during at a moment when that thread was the holder.
// It gives nil if no thread was, or if the GIL changed hands meanwhile.
func (r *Reader) Holder(address uint64, during func()) ([]Place, trace.Mode) {
	const lockedAt, attempts = 8, 3
	size := 24 // the last holder, whether the GIL is locked, and the count of switches
	if r.layout.Version < 300 {
		size = 8
	}
	for range attempts {
		before := r.read(address, make([]byte, size))
		if before.word(0) == 0 || size > lockedAt && before.int(lockedAt) == 0 {
			break
		}
		during()
		r.walk(before.word(0))
		if !slices.Equal(before, r.read(address, make([]byte, size))) {
			continue
		}
		places := r.places()
		if places != nil {
			return places, r.modeOfHolder(address, before.word(0))
		}
	}
	return nil, trace.Attached
}

func (r *Reader) modeOfHolder(address, state uint64) trace.Mode {
	l := r.layout
	if l.Signals > 0 {
		address = state
	}
	if l.SignalBit != 0 && r.word(address+uint64(l.Signals))&uint64(l.SignalBit) != 0 {
		return trace.SignalPending
	}
	return trace.Attached
}

// A Thread is one that a free-threaded Python knows.
type Thread struct {
	ID    int32 // the kernel's
	Mode  trace.Mode
	state uint64
}

// Threads lists the threads of a free-threaded Python, given the state of the oldest.
func (r *Reader) Threads(oldest uint64) iter.Seq[Thread] {
	const newerAt, attached, mutexAt = 0, 1, 8
	return func(yield func(Thread) bool) {
		l := r.layout
		var buffer [headerBytes]byte
		for state, count := oldest, 0; state != 0 && count < maxThreads; count++ {
			header := r.read(state, buffer[:])
			t := Thread{ID: header.int(l.ThreadID), state: state}
			// A critical section is begun without its mutex, and gets it once that is locked.
			section := header.word(l.Section) &^ tagBits
			switch {
			case header.int(l.Status) != attached:
				t.Mode = trace.Detached
			case section != 0 && r.lacksMutex(section+mutexAt, state, header.word(l.Section)):
				t.Mode = trace.AtObjectLock
			case header.int(l.Signals)&l.SignalBit != 0:
				t.Mode = trace.SignalPending
			}
			state = header.word(newerAt)
			if t.ID > 0 && !yield(t) {
				return
			}
		}
	}
}

// lacksMutex looks twice, since a section that has ended leaves any bytes behind on the stack.
func (r *Reader) lacksMutex(mutex, state, section uint64) bool {
	return r.word(mutex) == 0 && r.word(state+uint64(r.layout.Section)) == section
}

// Stack reads a thread's stack, innermost first. It is empty if the thread is in no Python function, or was changing it.
func (r *Reader) Stack(t Thread) []Place {
	r.walk(t.state)
	return r.places()
}
