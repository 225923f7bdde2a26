package recorder

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// A stopWatch finds out when processes were stopped. Linux tells only a parent of that,
// so it reads their state; and when the recorder was stopped with them, it reads the ring.
type stopWatch struct {
	continued chan os.Signal
	lookedAt  int64
}

func newStopWatch() *stopWatch {
	w := &stopWatch{continued: make(chan os.Signal, 1), lookedAt: clock()}
	signal.Notify(w.continued, syscall.SIGCONT)
	return w
}

func (w *stopWatch) close() { signal.Stop(w.continued) }

// look places the stops among the records before head, which have not been read yet.
func (w *stopWatch) look(r *ring, head uint64, d *decoder) {
	w.lookBack(r, head, d)
	w.lookedAt = clock()
	looked := 0
	for id, p := range d.processes { // in random order, so that each has its turn
		looked++
		if looked > threadsAVisit {
			break
		}
		stopped := sampleState(id, id).stopped
		switch {
		case stopped && !p.stopped:
			r.placeAfter(id, func() { d.onStop(d.processes[id]) })
		case !stopped && p.stopped:
			r.place(head, func() { d.onContinue(d.processes[id]) })
		}
	}
}

// lookBack finds a stop of the recorder's own process group: the recorder and
// the group's Pythons were all silent for a while, and then SIGCONT came.
func (w *stopWatch) lookBack(r *ring, head uint64, d *decoder) {
	const shortest = int64(visitPeriod + busyPeriod) // longer than the recorder sleeps
	now := clock()
	if now-w.lookedAt < shortest {
		select {
		case <-w.continued: // it must not vouch for a later silence
		default:
		}
		return
	}
	outside := map[int32]bool{}
	for id := range d.processes {
		group, err := syscall.Getpgid(int(id))
		outside[id] = err == nil && group != syscall.Getpgrp()
	}
	position, length := r.longestSilence(head, w.lookedAt, now, outside)
	if length < shortest {
		return
	}
	select {
	case <-w.continued:
		r.place(position, func() {
			for id, p := range d.processes {
				if !outside[id] {
					d.onStop(p)
				}
			}
		})
	case <-time.After(visitPeriod): // the recorder was only late
	}
}

// longestSilence finds the longest time between two readings of the clock in which
// no record before head was made, apart from those of the processes to leave out.
func (r *ring) longestSilence(head uint64, from, to int64, leftOut map[int32]bool) (start uint64, length int64) {
	after := r.tail
	for position := r.tail; position < head; position++ {
		next := r.slot(position)
		if !r.stamped(position) || leftOut[next.process] {
			continue
		}
		if next.at-from > length {
			start, length = after, next.at-from
		}
		after, from = position+1, max(from, next.at)
	}
	if to-from > length {
		return after, to - from
	}
	return start, length
}
