package kernel

import "iter"

// A coroutine runs a thread's code, or a part of it that the thread resumes with Pull.
// It yields away when another thread is due, and only its own goroutine calls yield.
type coroutine struct {
	resume func() (away, alive bool)
	stop   func()
	yield  func(away bool) (resumed bool)
}

// unwind is the panic that ends a coroutine when the run is over.
type unwind struct{}

func newCoroutine(body func()) *coroutine {
	c := &coroutine{}
	c.resume, c.stop = iter.Pull(func(yield func(bool) bool) {
		defer func() {
			r := recover()
			if r != nil && r != (unwind{}) {
				panic(r)
			}
		}()
		c.yield = yield
		body()
	})
	return c
}

// switchAway returns when t's code is due again.
func (t *Thread) switchAway() {
	t.kernel.advance()
	if t.kernel.current != t {
		t.running.yieldAway()
	}
}

func (c *coroutine) yieldAway() {
	if !c.yield(true) {
		panic(unwind{})
	}
}

// Pull is iter.Pull for a sequence that runs as part of the thread, and so may spend time and wait.
// Only the thread may call next, and it must call stop, even as it panics.
func (t *Thread) Pull(seq iter.Seq[struct{}]) (next func() (struct{}, bool), stop func()) {
	var inner *coroutine
	inner = newCoroutine(func() {
		seq(func(struct{}) bool { return inner.yield(false) })
	})
	return func() (struct{}, bool) {
		outer := t.running
		for {
			t.running = inner
			away, alive := inner.resume()
			t.running = outer
			if !away {
				return struct{}{}, alive
			}
			outer.yieldAway()
		}
	}, inner.stop
}
