package object

import "math"

// A Meter counts down a thread's budget of time, in picoseconds, and of ticks.
type Meter struct {
	// Fuel is a part of the budget, packed so that the interpreter spends both with
	// one subtraction: the time in the low half and the ticks in the high one. While
	// neither is negative, some of each is left.
	Fuel Fuel

	filled          Fuel  // what Fuel was when it was last filled
	time, ticks     int64 // the budget then
	used, usedTicks int64 // since the host last asked, until then
	unpolled        int64
	// free says that what the thread does now takes no simulated time.
	free bool
}

// Fuel is picoseconds plus Tick times a number of ticks.
type Fuel uint64

// The parts of Fuel.
const (
	Tick Fuel = 1 << 32
	// Empty has the bit of each half that is set once it is overdrawn.
	Empty Fuel = 1<<63 | 1<<31
)

// Unlimited is a budget that never ends.
const Unlimited = math.MaxInt64 / 4000

// pollEvery is the picoseconds of work between two polls.
const pollEvery = 1e9

// settle moves what was spent of Fuel into the totals.
func (t *Thread) settle() {
	spent := t.filled - t.Fuel
	t.filled = t.Fuel
	t.count(int64(spent%Tick), int64(spent/Tick))
}

func (t *Thread) count(time, ticks int64) {
	*t.Worked += time
	t.unpolled += time
	if !t.free {
		t.time -= time
		t.ticks -= ticks
		t.used += time
		t.usedTicks += ticks
	}
}

func (t *Thread) fill() {
	t.Fuel = 0
	if t.free {
		t.Fuel = pollEvery + math.MaxInt32*Tick
	} else if t.time > 0 && t.ticks > 0 {
		t.Fuel = Fuel(min(t.time-1, pollEvery)) + Fuel(min(t.ticks-1, math.MaxInt32))*Tick
	}
	t.filled = t.Fuel
}

// Grant replaces the budget. It is spent when either part is.
func (t *Thread) Grant(nanoseconds, ticks int64) {
	t.settle()
	t.Period = 0
	t.time, t.ticks = min(nanoseconds, Unlimited)*1000-t.used%1000, ticks
	t.fill()
}

// Used returns the whole nanoseconds and the ticks spent since it was last called.
func (t *Thread) Used() (nanoseconds, ticks int64) {
	t.settle()
	nanoseconds, ticks = t.used/1000, t.usedTicks
	t.used, t.usedTicks = t.used%1000, 0
	return nanoseconds, ticks
}

// Pending returns the nanoseconds that Used would, and leaves them for it.
func (t *Thread) Pending() int64 { return (t.used + int64((t.filled-t.Fuel)%Tick)) / 1000 }

// Spent reports whether the budget is.
func (t *Thread) Spent() bool { return t.Fuel == 0 && !t.free && t.spent() }

func (t *Thread) spent() bool {
	t.settle()
	return t.time <= 0 || t.ticks <= 0
}

// Charge spends the time that native work takes CPython 3.13, beyond the call itself.
// Charge long work before doing it, or in parts: this is where it meets its limit, or is cancelled.
func (t *Thread) Charge(nanoseconds int) {
	t.Spend(min(int64(nanoseconds), Unlimited/1000) * t.Costs.Nanosecond)
}

// Spend spends picoseconds.
func (t *Thread) Spend(time int64) {
	if uint64(time) <= uint64(uint32(t.Fuel)) {
		t.Fuel -= Fuel(time)
		return
	}
	t.overdraw(time, 0)
}

// Burn spends time and ticks.
func (t *Thread) Burn(cost Fuel) {
	left := t.Fuel - cost
	if left&Empty == 0 {
		t.Fuel = left
		return
	}
	t.overdraw(int64(cost%Tick), int64(cost/Tick))
}

func (t *Thread) overdraw(time, ticks int64) {
	t.settle()
	t.count(max(time, 0), ticks)
	t.fill()
	t.Work(0)
}

// Work counts picoseconds against the limit, for work of ours that would cost CPython nothing.
func (t *Thread) Work(time int64) {
	*t.Worked += time
	t.unpolled += time
	if t.unpolled >= pollEvery {
		t.poll()
	}
}

func (t *Thread) poll() {
	t.unpolled = 0
	if *t.Worked/1000 > t.Limits.Work {
		panic(&Limit{Kind: WorkLimit})
	}
	t.Frames.Poll()
}

// SetFree says whether what follows takes no simulated time and passes no check point. It returns the earlier setting.
func (t *Thread) SetFree(free bool) bool {
	t.settle()
	t.free, free = free, t.free
	t.fill()
	return free
}

// IsFree returns the setting of SetFree.
func (t *Thread) IsFree() bool { return t.free }
