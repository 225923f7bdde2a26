package object

import (
	"math"

	"gilscope/internal/recursion"
	"gilscope/python/cost"
)

// A Machine is what objects need of the interpreter.
type Machine interface {
	// Invalidate says that a class has changed, or the keys of a dict whose Address was taken.
	Invalidate()
	// Walk shows a walker the roots of the heap.
	Walk(w *Walker)
	// InCPython reports whether CPython has an attribute that a library module or a native type lacks here.
	InCPython(owner, name string) bool
	// SourceLine returns a line of the program, or "".
	SourceLine(file string, line int) string
}

// Frames is what native code may ask of a thread's calls.
type Frames interface {
	// Import returns a module by its full name.
	Import(name string) Value
	// Globals and Locals return those of the innermost Python frame.
	Globals() *Dict
	Locals() *Dict
	// Super returns the class and the first argument of the innermost Python frame, for super().
	Super() (class, self Value)
	// InLibrary reports whether the innermost Python frame is the library's.
	InLibrary() bool
	// Poll is called now and then during long work. It may end the run by a panic.
	Poll()
}

// Limits bound a run.
type Limits struct {
	Work        int64 // nanoseconds of Python's own computing, over all threads
	Memory      int   // live bytes
	StringBytes int
	IntBits     int
}

// DefaultLimits hold unless a run has its own.
var DefaultLimits = Limits{Work: 120e9, Memory: 256 << 20, StringBytes: 64 << 20, IntBits: 1 << 20}

// Costs are the picoseconds of operations. Those that have a field are the ones that native code spends.
type Costs struct {
	Table                                                               cost.Table
	Nanosecond, Special, Instance, Lookup, Insert, Item, Concat, Digits int64
	Byte                                                                int64 // copied
}

func newCosts(t cost.Table) Costs {
	return Costs{t, t[cost.Nanosecond], t[cost.Special], t[cost.Instance], t[cost.Lookup], t[cost.Insert], t[cost.Item],
		t[cost.Concat], t[cost.Digits], t[cost.Byte]}
}

// A Heap is the state that the threads of one interpreter share.
type Heap struct {
	Machine Machine
	Limits  Limits
	Costs   Costs
	// RecursionLimit is sys.getrecursionlimit().
	RecursionLimit int
	// Worked is the picoseconds that count against Limits.Work. Heaps may share it.
	Worked *int64

	// Entropy tells apart the unseeded random numbers of heaps.
	Entropy int64
	// WhileCounting, if set, is called now and then during a count of the live bytes, which can take long.
	WhileCounting func()

	credit int // bytes that may be allocated before the live ones are counted again
	// counted is the live bytes at the last count, and granted the credit then.
	counted, granted int
	lastID           uint32
	ids              map[Value]uint32
}

// A Thread is the context of native code: one Python thread.
type Thread struct {
	*Heap
	Frames Frames
	// Host is the scheduler's own state for this thread.
	Host any
	// OnUse, if set, is told of each Use.
	OnUse func(v Value, write bool)
	// OnLook, if set, is told of each Look.
	OnLook func(v Value, write bool)
	// Handling is the exception being handled, or nil.
	Handling *Exception
	// Period names the time since the thread could last pass an object to another. What it has made
	// since then is its alone. It is 0 until the thread makes something, and after each Grant.
	Period uint32
	Meter

	// Stack holds variables and arguments, below Top. When it is full a larger one
	// replaces it. Nothing is copied: what is in use stays where it is.
	Stack []Value
	Top   int
	// Depth counts the Python frames, and nesting the levels of recursion in Go.
	Depth   int
	nesting int
	showing []Value // the containers whose repr is being made
	held    []Value // what native code is building
}

// Use must precede native code's use of a container that is not the first argument of a method, as in len(x).
// Other threads may run meanwhile, if there is no GIL.
func (t *Thread) Use(v Value, write bool) {
	if t.OnUse != nil {
		t.OnUse(v, write)
	}
}

// Look precedes what native code does to an object in passing: to show, compare or count it, or to call its method.
// It costs nothing, and no other thread runs meanwhile.
func (t *Thread) Look(v Value, write bool) {
	if t.OnLook != nil {
		t.OnLook(v, write)
	}
}

// Push reserves n values, which may hold anything. To release them, restore Top.
func (t *Thread) Push(n int) []Value {
	t.Top += n
	if t.Top > len(t.Stack) {
		t.growStack()
	}
	return t.Stack[t.Top-n : t.Top : t.Top]
}

func (t *Thread) growStack() {
	t.Allocate(2 * t.Top * ValueSize)
	t.Stack = make([]Value, 2*t.Top+32)
}

// maxNesting bounds recursion in Go, whatever the recursion limit is.
const maxNesting = 3000

// Enter guards native code that recurses over data. Call Leave afterwards; an exception does so itself.
func (t *Thread) Enter() {
	t.nesting++
	recursion.Reach(t.nesting)
	if t.nesting > maxNesting {
		panic(RecursionError.Errorf("maximum recursion depth exceeded"))
	}
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.nesting-- }

// A Mark is the state of a thread to which an exception unwinds it.
type Mark struct{ top, nesting, showing, held int32 }

// Mark returns the state now.
func (t *Thread) Mark() Mark {
	return Mark{int32(t.Top), int32(t.nesting), int32(len(t.showing)), int32(len(t.held))}
}

// Unwind returns to an earlier state.
func (t *Thread) Unwind(m Mark) {
	t.Top, t.nesting, t.showing, t.held = int(m.top), int(m.nesting), t.showing[:m.showing], t.held[:m.held]
}

// Walk shows a walker what only the thread's native code refers to.
func (t *Thread) Walk(w *Walker) {
	Ref(w, &t.Handling)
	w.Values(&t.held)
}

// Try runs body, and returns the exception that it raised, or nil.
// If classes are given, it catches only their instances.
func (t *Thread) Try(body func(), classes ...*Type) (caught *Exception) {
	mark := t.Mark()
	defer func() {
		failure := recover()
		if failure == nil {
			return
		}
		e, ok := failure.(*Exception)
		if !ok || len(classes) > 0 && !e.IsAny(classes...) {
			panic(failure)
		}
		t.Unwind(mark)
		caught = e
	}()
	body()
	return nil
}

// smallObject is the bytes assumed for an object that nobody measures.
const smallObject = 64

// Allocate must precede any allocation that grows with the input. For a buffer that grows, give its whole new size.
func (h *Heap) Allocate(bytes int) {
	h.credit -= bytes
	if h.credit < 0 || bytes < 0 {
		h.collect(bytes)
	}
}

// leastCredit is what a small heap may allocate between two counts.
const leastCredit = 32 << 20

// collect counts the live bytes, to see whether some more would fit.
func (h *Heap) collect(bytes int) {
	if bytes < 0 || bytes > h.Limits.Memory {
		panic(&Limit{Kind: MemoryLimit})
	}
	if h.recount(bytes) > h.Limits.Memory {
		panic(&Limit{Kind: MemoryLimit})
	}
}

// Recount returns the live bytes, and brings the estimate of Bytes up to date.
func (h *Heap) Recount() int { return h.recount(0) }

func (h *Heap) recount(coming int) int {
	h.counted = coming + h.LiveBytes()
	h.granted = min(max(h.Limits.Memory-h.counted, h.Limits.Memory/4), max(4*h.counted, leastCredit))
	h.credit = h.granted
	return h.counted
}

// Bytes estimates the live bytes, without counting them: those last counted, and half of those allocated since.
func (h *Heap) Bytes() int { return h.counted + (h.granted-h.credit)/2 }

// AllocateString is Allocate for a str or a bytes.
func (h *Heap) AllocateString(bytes int) {
	if bytes < 0 || bytes > h.Limits.StringBytes {
		panic(&Limit{Kind: StringLimit})
	}
	h.Allocate(bytes + smallObject)
}

// AllocateInt is Allocate for an int.
func (h *Heap) AllocateInt(bits int) {
	if bits < 0 || bits > h.Limits.IntBits {
		panic(&Limit{Kind: IntLimit})
	}
	h.Allocate(bits/8 + smallObject)
}

// Times returns count*size for a size that is to be allocated, or the largest int if that overflows.
func Times(count int64, size int) int {
	if size > 0 && count > int64(math.MaxInt/size) {
		return math.MaxInt
	}
	return int(max(count, 0)) * size
}

// ID returns id(v): a number that looks like an address, and is the same on every run.
func (h *Heap) ID(v Value) int64 {
	const base, spacing = 0x7f0000000000, 0x30
	if !v.IsObject() {
		return int64((v.n*0x9E3779B97F4A7C15)>>24)<<5 | int64(len(v.TypeName()))<<2
	}
	if instance, ok := v.Object().(*Instance); ok {
		if instance.id == 0 {
			h.lastID++
			instance.id = h.lastID
		}
		return base + spacing*int64(instance.id)
	}
	if h.ids[v] == 0 {
		if h.ids == nil {
			h.ids = map[Value]uint32{}
		}
		h.Allocate(smallObject)
		h.lastID++
		h.ids[v] = h.lastID
	}
	return base + spacing*int64(h.ids[v])
}

// Sharing is embedded in each object that can change. It tells, without a GIL, whether other threads may have seen it.
type Sharing struct {
	// Maker is the Period of the thread that made the object, or 0 if that is not known.
	Maker uint32
}

// Users returns s.
func (s *Sharing) Users() *Sharing { return s }

// A Shareable is an object that embeds Sharing.
type Shareable interface{ Users() *Sharing }
