package spec

import "cmp"

// A Step sets exactly one of the fields that name a kind, and the options that
// go with that kind.
type Step struct {
	// Python computes in bytecode; it may be forever.
	Python *Amount `json:"python,omitempty"`
	// Countdown runs that many iterations of `while n > 0: n -= 1`.
	Countdown *Count `json:"countdown,omitempty"`
	// IO and Sleep release the GIL and block. A task in an event loop awaits them instead.
	IO    *Amount `json:"io,omitempty"`
	Sleep *Amount `json:"sleep,omitempty"`
	// Repeat runs Steps. With Every it is a timer: each turn falls due one period
	// after the last one did, and its latency is judged against Deadline.
	Repeat *Count `json:"repeat,omitempty"`
	// Sometimes runs Steps in that share of a thread's passes, evenly spread from a random start.
	Sometimes Share `json:"sometimes,omitempty"`
	// Native is one C call, which by default holds the GIL and computes. It calls
	// back into Python Callbacks times, evenly spread, to run Steps.
	Native *Amount `json:"native,omitempty"`
	// Lock runs Steps under a threading.Lock.
	Lock string `json:"lock,omitempty"`
	// Mutex runs Steps under a C mutex, which by default is awaited with the GIL held.
	Mutex string `json:"mutex,omitempty"`
	// Put adds an item to a queue, and blocks while that is full. Inside a Get or
	// a Serve it passes the current request on, for a later stage to finish.
	Put string `json:"put,omitempty"`
	// Get takes an item from a queue, blocking while that is empty, and serves it with Steps.
	Get string `json:"get,omitempty"`
	// Submit puts an item and waits until it has been served, as with a future. A task awaits it.
	Submit string `json:"submit,omitempty"`
	// Start launches the threads of that name one by one; they do not exist until then.
	Start string `json:"start,omitempty"`
	// Join waits for the threads of that name to end. With Timeout it is
	// `while t.is_alive(): t.join(timeout)`.
	Join string `json:"join,omitempty"`
	// Send writes one byte to a one-way socket, and never blocks. Recv blocks until there is one.
	Send string `json:"send,omitempty"`
	Recv string `json:"recv,omitempty"`
	// Increment loads a counter, runs Steps if there are any, adds By (1 if left out) and stores.
	Increment string `json:"increment,omitempty"`
	// Reference takes a reference to a shared object, runs Steps if there are any, and drops it.
	Reference string `json:"reference,omitempty"`
	// Allocate makes that many container objects, which meet Fate.
	Allocate *Count `json:"allocate,omitempty"`
	// Bytecode runs one assignment on integers, instruction by instruction. A name
	// in Locals, or a plain target that is not among the experiment's Counters, is
	// a local variable throughout the thread; any other is a counter.
	Bytecode string `json:"bytecode,omitempty"`
	// Tasks runs an event loop until that many tasks have each run Steps.
	Tasks *Count `json:"tasks,omitempty"`
	// Serve runs an event loop forever, with a task that runs Steps for each item of a queue.
	Serve string `json:"serve,omitempty"`

	Every     Duration         `json:"every,omitempty"`
	Deadline  Duration         `json:"deadline,omitempty"`
	GIL       Grip             `json:"gil,omitempty"`
	Blocks    bool             `json:"blocks,omitempty"`
	Callbacks int64            `json:"callbacks,omitempty"`
	Timeout   Duration         `json:"timeout,omitempty"`
	By        int64            `json:"by,omitempty"`
	Fate      Fate             `json:"fate,omitempty"`
	Locals    map[string]int64 `json:"locals,omitempty"`
	Steps     []Step           `json:"steps,omitempty"`
}

// Grip says what C code does with the GIL. Left out, it holds it.
type Grip string

// The grips.
const (
	Holds    Grip = "holds"
	Releases Grip = "releases"
)

// Fate says what becomes of allocated objects. Left out, they are freed.
type Fate string

// The fates.
const (
	Freed Fate = "freed"
	Cycle Fate = "cycle"
	Kept  Fate = "kept"
)

// Kind returns the step's key, such as "io", and the name that it gives, if any.
func (s *Step) Kind() (kind, target string) {
	for _, k := range [...]struct {
		kind   string
		set    bool
		target string
	}{
		{kind: "python", set: s.Python != nil},
		{kind: "countdown", set: s.Countdown != nil},
		{kind: "io", set: s.IO != nil},
		{kind: "sleep", set: s.Sleep != nil},
		{kind: "repeat", set: s.Repeat != nil},
		{kind: "sometimes", set: s.Sometimes != 0},
		{kind: "native", set: s.Native != nil},
		{kind: "allocate", set: s.Allocate != nil},
		{kind: "tasks", set: s.Tasks != nil},
		{kind: "lock", target: s.Lock},
		{kind: "mutex", target: s.Mutex},
		{kind: "put", target: s.Put},
		{kind: "get", target: s.Get},
		{kind: "submit", target: s.Submit},
		{kind: "start", target: s.Start},
		{kind: "join", target: s.Join},
		{kind: "send", target: s.Send},
		{kind: "recv", target: s.Recv},
		{kind: "increment", target: s.Increment},
		{kind: "reference", target: s.Reference},
		{kind: "bytecode", target: s.Bytecode},
		{kind: "serve", target: s.Serve},
	} {
		if k.set || k.target != "" {
			return k.kind, k.target
		}
	}
	return "", ""
}

// Endless reports whether the step never ends by its own value, whatever lies within it.
func (s *Step) Endless() bool {
	amount, count := cmp.Or(s.Python, s.IO, s.Sleep, s.Native), cmp.Or(s.Countdown, s.Repeat)
	return amount != nil && amount.Shape == Endless || count != nil && *count == Forever || s.Serve != ""
}

// Shares says what kind of thing the step names, if that is not a thread: a lock,
// mutex, queue, socket, counter or object.
func (s *Step) Shares() string {
	switch kind, _ := s.Kind(); kind {
	case "lock", "mutex":
		return kind
	case "put", "get", "submit", "serve":
		return "queue"
	case "send", "recv":
		return "socket"
	case "increment":
		return "counter"
	case "reference":
		return "object"
	}
	return ""
}
