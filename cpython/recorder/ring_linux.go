package recorder

import (
	"cmp"
	"math/bits"
	"os"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"gilscope/internal/words"
)

const (
	ringMagic   = 0x32676e69726c6967
	recordBytes = int(unsafe.Sizeof(record{}))
	stampBytes  = 4
	epochShift  = 44
	// patience is for a writer that has reserved a slot, has not stamped it, and is not known to be dead.
	patience = time.Second
)

// ringHeader is laid out as in probe/c/ring.c.
type ringHeader struct {
	magic, slots uint64
	closed       atomic.Uint64
	_            [40]byte
	head, lost   atomic.Uint64
	_            [48]byte
	tail         atomic.Uint64
	_            [56]byte
	claims       [1024]claim
}

// A claim is the last stretch of slots that a thread tried to reserve.
type claim struct {
	from, end       atomic.Uint64
	process, thread atomic.Int32
	_               [40]byte
}

// A change is one that a process could not record: its death, or a stop. It comes before the record at a position.
type change struct {
	position uint64
	apply    func()
}

// A ring is the reader's end of the memory that every probe writes to.
type ring struct {
	file    *os.File
	memory  []byte
	header  *ringHeader
	records []record
	tail    uint64
	taken   uint64 // records so far
	stuckAt time.Time
	text    []byte

	command int32 // the process whose end the recorder is told of
	exits   exitWatch
	stops   *stopWatch // or nil
	changes []change   // in order
}

// roomForRing is the most that a ring may hold. It is a file, so the limit on the size of files applies.
func roomForRing() int64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(unix.RLIMIT_FSIZE, &limit) // if it fails, making the file will tell
	return int64(min(limit.Cur, 2*MaxBuffer)) - int64(unsafe.Sizeof(ringHeader{}))
}

// newRing makes a ring of at most that size.
func newRing(bytes int) (*ring, error) {
	slots := 1 << (bits.Len(uint(bytes/recordBytes)) - 1)
	size := int(unsafe.Sizeof(ringHeader{})) + slots*recordBytes
	file, err := MemoryFile("gilscope", nil)
	if err != nil {
		return nil, words.Error("record.no_buffer", err)
	}
	r := &ring{file: file}
	err = r.file.Truncate(int64(size))
	if err == nil {
		r.memory, err = unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		_ = r.file.Close()
		return nil, words.Error("record.no_buffer", err)
	}
	r.header = (*ringHeader)(unsafe.Pointer(&r.memory[0]))
	r.header.magic, r.header.slots = ringMagic, uint64(slots)
	r.records = unsafe.Slice((*record)(unsafe.Pointer(&r.memory[unsafe.Sizeof(ringHeader{})])), slots)
	return r, nil
}

// stop tells the probes to write no more.
func (r *ring) stop() { r.header.closed.Store(1) }

func (r *ring) free() {
	r.stop()
	r.exits.close()
	_ = unix.Munmap(r.memory) // it fails only for memory that was never mapped
	_ = r.file.Close()
}

func (r *ring) slot(position uint64) *record { return &r.records[position&uint64(len(r.records)-1)] }

func (r *ring) stamped(position uint64) bool {
	return atomic.LoadUint32(&r.slot(position).stamp) == uint32(position+1+(position>>epochShift)*0x9E3779B1)
}

// watch looks out for the end of a Python that has just begun. The command's own is known without that.
func (r *ring) watch(process int32, d *decoder) {
	if d.processes[process] != nil && process != r.command && !r.exits.add(process) {
		r.placeAfter(process, func() { d.onDeath(process) })
	}
}

// placeAfter puts the death or the stop of a process after the last record that tells of it.
// So it never holds a GIL, or waits for one, until the recorder happens to look.
func (r *ring) placeAfter(process int32, apply func()) {
	after := r.tail
	for position, head := r.tail, r.head(); position < head; position++ {
		next := r.slot(position)
		if !r.stamped(position) || next.process != process && (next.kind != signalled || next.value != int64(process)) {
			continue
		}
		if next.kind == processEnd || next.kind == loaded || next.kind == forked {
			return
		}
		after = position + 1
	}
	r.place(after, apply)
}

// place puts a change after any others at its position.
func (r *ring) place(position uint64, apply func()) {
	at, _ := slices.BinarySearchFunc(r.changes, position+1, func(c change, next uint64) int {
		return cmp.Compare(c.position, next)
	})
	r.changes = slices.Insert(r.changes, at, change{position, apply})
}

func (r *ring) applyChanges() {
	for len(r.changes) > 0 && r.changes[0].position <= r.tail {
		r.changes[0].apply()
		r.changes = r.changes[1:]
	}
}

// head never says that more is written than the ring can hold: the program could have spoilt it.
func (r *ring) head() uint64 { return min(r.header.head.Load(), r.tail+uint64(len(r.records))) }

// abandoned reports whether the slot at the tail was reserved by a thread that has since died.
func (r *ring) abandoned() bool {
	claimed := false
	for i := range r.header.claims {
		c := &r.header.claims[i]
		if c.from.Load() <= r.tail && r.tail < c.end.Load() {
			if !sampleThread(c.process.Load(), c.thread.Load()).gone {
				return false
			}
			claimed = true
		}
	}
	return claimed && !r.stamped(r.tail)
}

// read gives the decoder the records before the position end, and reports whether it got that far.
func (r *ring) read(end uint64, d *decoder) bool {
	defer func() { r.header.tail.Store(r.tail) }()
	for r.tail < end {
		if !r.stamped(r.tail) {
			return false
		}
		next := r.slot(r.tail)
		r.tail++
		r.text = r.text[:0]
		if next.kind.hasText() {
			for ; len(r.text) < int(next.core); r.tail++ {
				r.text = append(r.text, (*[recordBytes]byte)(unsafe.Pointer(r.slot(r.tail)))[stampBytes:]...)
			}
			r.text = r.text[:next.core]
		}
		r.taken++
		d.take(next, r.text)
		if next.kind == loaded || next.kind == forked {
			r.watch(next.process, d)
		}
		if len(r.changes) > 0 {
			r.applyChanges()
		}
	}
	return true
}

// drain reads all that has been written so far, and reports whether it could.
// A final drain gives up at once on a record that is not finished.
func (r *ring) drain(d *decoder, final bool) bool {
	const batch = 4096 // small enough that its events are still in the cache when they are written
	head := r.head()
	if r.stops != nil {
		r.stops.look(r, head, d)
	}
	for _, process := range r.exits.takeEnded() {
		if d.processes[process] != nil {
			r.placeAfter(process, func() { d.onDeath(process) })
		}
	}
	r.applyChanges()
	for r.tail < head {
		from := r.tail
		whole := r.read(min(head, from+batch), d)
		d.flush(false)
		if r.tail > from {
			r.stuckAt = time.Time{}
		}
		if whole {
			continue
		}
		if r.abandoned() {
			r.tail++
			r.stuckAt = time.Time{}
			continue
		}
		if r.stuckAt.IsZero() {
			r.stuckAt = time.Now()
		}
		if !final && time.Since(r.stuckAt) < patience {
			return false
		}
		for r.tail < head && !r.stamped(r.tail) {
			r.tail++
		}
		r.stuckAt = time.Time{}
		r.header.tail.Store(r.tail)
		d.lose(1)
	}
	restart := (r.tail>>epochShift + 1) << epochShift
	if r.header.head.CompareAndSwap(r.tail, restart) {
		r.tail = restart
		r.header.tail.Store(restart)
	}
	if final {
		d.lose(int64(r.header.lost.Swap(0)))
	}
	return true
}
