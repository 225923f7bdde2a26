package kernel

import "iter"

// A seat is where a coroutine waits while another runs.
//
// iter.Pull makes a pair of functions, next and yield, that swap their caller
// with the goroutine waiting in the pair. They must alternate, but any goroutine
// may call them. So a thread can switch straight to another by taking its seat,
// which is half the cost of going through a scheduler.
type seat struct {
	next    func() (struct{}, bool)
	yield   func(struct{}) bool
	yielded bool // whether it is next's turn
}

// A coroutine is a thread's goroutine, or that of the caller of Run.
type coroutine struct {
	seat  *seat // where it waits, when it does
	ended bool
}

// unwind is the panic that ends a thread's coroutine when the run is over.
type unwind struct{}

// begin makes the coroutine that will run t.live.
func (t *Thread) begin() {
	first := &seat{yielded: true}
	t.seat = first
	first.next, _ = iter.Pull(func(yield func(struct{}) bool) {
		// When this returns, whoever then sits in the first seat goes on, and passes control to the current thread.
		defer t.end()
		first.yield = yield
		if !t.kernel.unwinding {
			t.live()
		}
	})
}

func (t *Thread) end() {
	k := t.kernel
	t.ended = true
	if r := recover(); r != nil && r != (unwind{}) {
		k.failure, k.current = r, nil
	}
	if k.unwinding {
		k.current = nil
	}
}

// transfer passes control to the current thread, or to Run if there is none,
// and returns when it is self's turn again.
func (k *Kernel) transfer(self *coroutine) {
	for {
		target := &k.caller
		if k.current != nil {
			target = &k.current.coroutine
		}
		if target == self {
			return
		}
		s := target.seat
		self.seat = s
		if s.yielded = !s.yielded; s.yielded {
			s.yield(struct{}{})
		} else {
			s.next()
		}
	}
}

// switchAway returns when t's code is due again.
func (t *Thread) switchAway() {
	k := t.kernel
	if k.advance(); k.current != t {
		if k.transfer(&t.coroutine); k.unwinding {
			panic(unwind{})
		}
	}
}

// unwindAll ends every coroutine, and then raises any panic that a thread met.
func (k *Kernel) unwindAll() {
	k.stopped, k.unwinding = true, true
	for _, t := range k.threads {
		if !t.ended {
			k.current = t
			k.transfer(&k.caller)
		}
	}
	if k.failure != nil {
		panic(k.failure)
	}
}
