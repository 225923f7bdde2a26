package analysis

import "gilscope/trace"

// This file defines a voluntary release, a convoy and a long hold, for the findings
// and for the verdict alike. docs/reference/findings.md gives the definitions in words.

const (
	// usualInterval stands in where a GIL has no interval in time.
	usualInterval = 5 * trace.Millisecond

	convoySlack = trace.Millisecond // what timers and the scheduler may add to an interval
	convoyWaits = 4
	convoyShare = 4 // the waits must fill a quarter of the time from the first to the last

	noticeable    = 20 * trace.Millisecond // for a hold, a pause, or a signal's delay
	heldIntervals = 4
)

// Thresholds are the lengths by which waits for a GIL, and holds of it, are judged.
type Thresholds struct {
	Interval trace.Time
	// A hold of FullHold is about a whole interval, and one that keeps a waiter for LongHold is long.
	FullHold, LongHold trace.Time
	timed              bool
}

// ThresholdsOf returns the thresholds of a GIL with that switch interval.
func ThresholdsOf(protocol trace.Protocol, interval trace.Time) Thresholds {
	if protocol == trace.TickGIL || interval <= 0 {
		interval = usualInterval
	}
	return Thresholds{interval, interval - interval/5, max(noticeable, heldIntervals*interval), protocol != trace.TickGIL}
}

// Voluntary says whether a thread that held the GIL so long released it by choice.
// A recording may not know the reason, but after a full hold the thread was most likely made to.
func (t *Thresholds) Voluntary(reason trace.Reason, held trace.Time) bool {
	return reason != trace.ForCheck && reason != trace.ForRequest && (reason != trace.ForUnknown || held < t.FullHold)
}

// A Reacquire is a thread's way from one hold of the GIL to its next.
type Reacquire struct {
	// Voluntary is true if the thread released the GIL by choice.
	Voluntary bool
	// The thread had Held the GIL, was Away until it asked again, and then Waited.
	Held, Away, Waited trace.Time
	// Queue counts the waiters at the start or the end of the wait, whichever is more.
	Queue int64
	// FullHolds counts those that other threads finished during the wait.
	FullHolds int64
}

// InConvoy says whether a wait is of the kind that a convoy is made of.
func (t *Thresholds) InConvoy(r Reacquire) bool {
	// After a full hold, waiting for another's is only fair, whatever the reason for letting go.
	brief := r.Voluntary && r.Held < t.FullHold && r.Away <= t.Interval && 2*r.Away <= r.Waited
	// A wait much longer than an interval for each in the queue has some other cause.
	usual := r.Waited >= t.FullHold && r.Waited <= 2*trace.Time(r.Queue+1)*(t.Interval+convoySlack)
	return t.timed && brief && usual && r.FullHolds > 0
}

// IsConvoy says whether a group's waits of that kind make a convoy.
// They took waited in all, and extent from the start of the first to the end of the last.
func IsConvoy(waits int64, waited, extent trace.Time) bool {
	return waits >= convoyWaits && waited >= extent/convoyShare
}

// IsLongHold says whether a hold from taken to end is long. The GIL has had waiters ever since wanted.
func (t *Thresholds) IsLongHold(taken, wanted, end trace.Time, waiters int64) bool {
	return waiters > 0 && end-max(taken, wanted) >= t.LongHold
}
