package system

import (
	"fmt"
	"time"

	"gilscope/python/object"
)

// A Part is an object that has a counterpart in the Host.
type Part struct {
	// Host is the Host's own. A copy has none.
	Host any

	// The timeline names the part after the variable that holds its owner, and then the suffix.
	// If the owner is None, the suffix is the whole name.
	owner  object.Value
	suffix string
	shared bool
}

// Shared implements object.Sharer. It is true of a part that all processes have in common, so that a fork does not copy it.
func (p *Part) Shared() bool { return p.shared }

func (p *Part) part() *Part { return p }

// Walk implements object.Object.
func (p *Part) Walk(w *object.Walker) {
	w.Value(&p.owner)
	w.Bytes(counterpartBytes)
	if w.Copying() {
		p.Host = nil
	}
}

const counterpartBytes = 128

// A Lock is a threading.Lock or a threading.RLock.
type Lock struct {
	Part
	// Inner marks one that guards a few lines of the library, and that a program's reader never sees.
	Inner bool

	// Held is kept by the Host, so that the copy which a fork makes of a lock that is taken is taken too.
	Held bool

	reentrant bool
	// Only the thread that holds a reentrant lock changes these.
	holder, depth int64
}

var (
	lockType  = object.NewType("_thread.lock")
	rlockType = object.NewType("_thread.RLock")
)

// Type implements object.Object.
func (l *Lock) Type() *object.Type {
	if l.reentrant {
		return rlockType
	}
	return lockType
}

func newLock(inner, reentrant bool) object.Func {
	return func(*object.Thread, []object.Value) object.Value {
		return object.Of(&Lock{Inner: inner, reentrant: reentrant})
	}
}

func init() {
	for _, class := range []*object.Type{lockType, rlockType} {
		class.Define("__new__(cls, /)", newLock(false, class == rlockType))
		class.Define("acquire(self, /, blocking=True, timeout=-1)", acquireLock)
		class.Define("release(self, /)", releaseLock)
		class.Define("__enter__(self, /)", func(t *object.Thread, args []object.Value) object.Value {
			return object.Bool(object.To[*Lock](args[0]).acquire(t, Forever))
		})
		class.Define("__exit__(self, /, *exception)", releaseLock)
		class.Define("locked(self, /)", isLocked)
		class.Define("__repr__(self, /)", showLock)
	}
	lockType.Define("acquire_lock(self, /, blocking=True, timeout=-1)", acquireLock)
	lockType.Define("release_lock(self, /)", releaseLock)
	lockType.Define("locked_lock(self, /)", isLocked)
	rlockType.Define("_is_owned(self, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.Bool(object.To[*Lock](args[0]).isOwned(t))
	})
}

func acquireLock(t *object.Thread, args []object.Value) object.Value {
	blocks, timeout := t.Truth(args[1]), Forever
	switch seconds := secondsOf(t, args[2]); {
	case seconds != -1 && !blocks:
		panic(object.ValueError.Errorf("can't specify a timeout for a non-blocking call"))
	case seconds != -1 && seconds < 0:
		panic(object.ValueError.Errorf("timeout value must be a non-negative number"))
	case seconds != -1:
		timeout = durationOf(seconds)
	case !blocks:
		timeout = 0
	}
	return object.Bool(object.To[*Lock](args[0]).acquire(t, timeout))
}

func (l *Lock) acquire(t *object.Thread, timeout time.Duration) bool {
	host := hostOf(t)
	again := l.reentrant && l.isOwned(t)
	if !again && !host.Acquire(l, timeout) {
		return false
	}
	if l.reentrant {
		l.holder = l.nameOf(host.Current())
		l.depth++
	}
	return true
}

// nameOf tells threads apart. A forked one holds the copies of its original's locks, but not those that processes share.
func (l *Lock) nameOf(thread *Handle) int64 {
	if l.shared {
		return int64(thread.Number) + 1
	}
	return thread.Ident()
}

// Walk implements object.Object.
func (l *Lock) Walk(w *object.Walker) {
	l.Part.Walk(w)
	if w.Copying() && l.Inner { // CPython renews the library's locks after a fork.
		l.Held, l.holder, l.depth = false, 0, 0
	}
}

func releaseLock(t *object.Thread, args []object.Value) object.Value {
	l := object.To[*Lock](args[0])
	switch {
	case l.reentrant && !l.isOwned(t):
		panic(object.RuntimeError.Errorf("cannot release un-acquired lock"))
	case l.depth > 1:
		l.depth--
	default:
		l.free(t)
	}
	return object.None
}

func (l *Lock) free(t *object.Thread) {
	l.holder, l.depth = 0, 0
	if !hostOf(t).Release(l) {
		panic(object.RuntimeError.Errorf("release unlocked lock"))
	}
}

// isOwned can tell of a plain lock only that somebody holds it.
func (l *Lock) isOwned(t *object.Thread) bool {
	if l.reentrant {
		return l.holder == l.nameOf(hostOf(t).Current())
	}
	return hostOf(t).Locked(l)
}

func isLocked(t *object.Thread, args []object.Value) object.Value {
	return object.Bool(hostOf(t).Locked(object.To[*Lock](args[0])))
}

func showLock(t *object.Thread, args []object.Value) object.Value {
	l := object.To[*Lock](args[0])
	text := "unlocked"
	if hostOf(t).Locked(l) {
		text = "locked"
	}
	if l.reentrant {
		text += fmt.Sprintf(" _thread.RLock object owner=%d count=%d", l.holder, l.depth)
	} else {
		text += " _thread.lock object"
	}
	return object.String(fmt.Sprintf("<%s at %#x>", text, t.ID(args[0])))
}
