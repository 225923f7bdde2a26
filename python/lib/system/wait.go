package system

import (
	"slices"
	"time"

	"gilscope/python/object"
)

// A WaitList is the heart of a threading.Condition: the threads that wait, in order, and the lock that guards them.
type WaitList struct {
	Part
	lock    *Lock
	waiters []*Waiter
}

// A Waiter is one wait of a thread.
type Waiter struct {
	List     *WaitList
	Thread   *Handle
	Notified bool
}

// A Gauge shows how many items a queue holds.
type Gauge struct {
	Part
	// Capacity is zero if there is no bound.
	Capacity int
}

// A Selector is where an event loop waits for its timers, and for other threads.
type Selector struct{ Part }

var (
	waitListType = object.NewType("_thread.WaitList")
	gaugeType    = object.NewType("_thread.Gauge")
	selectorType = object.NewType("_thread.Selector")
)

// Type implements object.Object.
func (*WaitList) Type() *object.Type { return waitListType }

// Type implements object.Object.
func (*Gauge) Type() *object.Type { return gaugeType }

// Type implements object.Object.
func (*Selector) Type() *object.Type { return selectorType }

// Walk implements object.Object. A copy has no waiters, since no thread is copied.
func (list *WaitList) Walk(w *object.Walker) {
	list.Part.Walk(w)
	object.Ref(w, &list.lock)
	if w.Copying() {
		list.waiters = nil
	}
}

// The nanoseconds that CPython spends in the Python of a Condition, which is native here.
const (
	waitCost   = 900
	notifyCost = 50
)

func init() {
	waitListType.Define("__new__(cls, lock, /)", func(_ *object.Thread, args []object.Value) object.Value {
		lock, ok := object.As[*Lock](args[1])
		if !ok {
			panic(object.Refuse("Condition(%s)", args[1].TypeName()))
		}
		return object.Of(&WaitList{lock: lock})
	})
	waitListType.Define("__len__(self, /)", func(_ *object.Thread, args []object.Value) object.Value {
		return object.Int(len(object.To[*WaitList](args[0]).waiters))
	})
	waitListType.Define("wait(self, timeout, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.Bool(object.To[*WaitList](args[0]).wait(t, timeoutOf(t, args[1])))
	})
	waitListType.Define("notify(self, n, /)", func(t *object.Thread, args []object.Value) object.Value {
		object.To[*WaitList](args[0]).notify(t, t.Index(args[1]))
		return object.None
	})

	gaugeType.Define("__new__(cls, capacity, /)", func(_ *object.Thread, args []object.Value) object.Value {
		capacity, _ := args[1].AsInt()
		return object.Of(&Gauge{Capacity: int(min(max(capacity, 0), 1<<30))})
	})
	gaugeType.Define("set(self, size, /)", func(t *object.Thread, args []object.Value) object.Value {
		size, _ := args[1].AsInt()
		hostOf(t).Measure(object.To[*Gauge](args[0]), max(size, 0))
		return object.None
	})

	selectorType.Define("__new__(cls, /)", func(*object.Thread, []object.Value) object.Value { return object.Of(&Selector{}) })
	selectorType.Define("poll(self, timeout, /)", func(t *object.Thread, args []object.Value) object.Value {
		hostOf(t).Poll(object.To[*Selector](args[0]), timeoutOf(t, args[1]))
		return object.None
	})
	selectorType.Define("wake(self, /)", func(t *object.Thread, args []object.Value) object.Value {
		hostOf(t).Wake(object.To[*Selector](args[0]))
		return object.None
	})
}

// wait lets go of the lock meanwhile, however deeply it is held. It takes it back even if a signal's handler raises.
func (list *WaitList) wait(t *object.Thread, timeout time.Duration) (notified bool) {
	lock, host := list.lock, hostOf(t)
	if !lock.isOwned(t) {
		panic(object.RuntimeError.Errorf("cannot wait on un-acquired lock"))
	}
	t.Charge(waitCost)
	t.Use(object.Of(list), true)
	waiter, depth := &Waiter{List: list, Thread: host.Current()}, lock.depth
	list.waiters = append(list.waiters, waiter)
	lock.free(t)
	raised := t.Try(func() {
		defer list.remove(waiter) // also if its process is killed
		host.Wait(waiter, timeout)
		if !waiter.Notified {
			t.Use(object.Of(list), true)
		}
	})
	lock.acquire(t, Forever)
	lock.depth = depth
	if raised != nil {
		panic(raised)
	}
	return waiter.Notified
}

func (list *WaitList) remove(waiter *Waiter) {
	if !waiter.Notified {
		list.waiters = slices.DeleteFunc(list.waiters, func(other *Waiter) bool { return other == waiter })
	}
}

func (list *WaitList) notify(t *object.Thread, n int64) {
	if !list.lock.isOwned(t) {
		panic(object.RuntimeError.Errorf("cannot notify on un-acquired lock"))
	}
	t.Charge(notifyCost)
	t.Use(object.Of(list), true)
	for ; n > 0 && len(list.waiters) > 0; n-- {
		waiter := list.waiters[0]
		list.waiters, waiter.Notified = list.waiters[1:], true
		hostOf(t).Notify(waiter)
	}
}
