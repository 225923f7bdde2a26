package gil

import "sync/atomic"

// Tick is the GIL of Python 2.
//
// The holder counts ticks, and every hundred or so it releases the lock and at
// once asks for it back, whether or not anyone is waiting. Nothing hands the
// lock over. A release only wakes a waiter, which then has to race the thread
// that woke it.
//
// On one core the two cannot race, and threads switch rarely. With a second
// core the waiter wakes there, usually finds the lock retaken, and goes back to
// sleep, so that the next release must pay to wake it again. That is thrashing.
type Tick struct {
	lock     Semaphore
	interval int64
	// One ticker serves all threads: neither I/O nor a switch resets it.
	ticker        int64
	signalPending atomic.Bool
}

// NewTick returns a free lock that is released every interval+1 ticks.
func NewTick(system System, interval int) *Tick {
	return &Tick{lock: system.NewSemaphore(), interval: int64(interval), ticker: int64(interval)}
}

// SetCheckInterval changes the interval, and reloads the ticker. Only the holder may call it.
func (g *Tick) SetCheckInterval(interval int) {
	g.interval, g.ticker = int64(interval), int64(interval)
}

// Take implements Lock.
func (g *Tick) Take(t Thread) {
	t.Note(Requested)
	for !g.Try(t) {
	}
}

// Try takes the lock if it is free. If not, it sleeps until it is worth trying again.
func (g *Tick) Try(t Thread) (taken bool) {
	if g.lock.TryTake() {
		t.Note(Acquired)
		return true
	}
	g.lock.SleepUntilFree(t) // through any number of wake-ups in vain
	return false
}

// Drop implements Lock.
func (g *Tick) Drop(t Thread, _ Why) {
	t.Note(Released)
	g.lock.Post()
}

// Pass implements Lock. The check comes when the ticker goes below zero, which
// is why an interval of 100 means a release every 101 ticks.
func (g *Tick) Pass(ticks int64) bool {
	g.ticker = g.Ticker() - ticks
	if g.ticker >= 0 {
		return false
	}
	g.ticker = g.interval
	return true
}

// Allowance implements Lock.
func (g *Tick) Allowance() int64 { return g.Ticker() + 1 }

// Ticker is the number of ticks that may still pass without a check. Only the
// holder may ask.
func (g *Tick) Ticker() int64 {
	if g.signalPending.Load() {
		return 0
	}
	return g.ticker
}

// SetSignalPending makes every tick a check. Only the main thread can handle a
// signal, and releasing the lock as often as possible is all that the others
// can do to let it run.
func (g *Tick) SetSignalPending(pending bool) { g.signalPending.Store(pending) }
