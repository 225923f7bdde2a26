package spec

import (
	"cmp"
	"reflect"
	"slices"

	"gilscope/trace"
)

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
	GIL       GILUse           `json:"gil,omitempty"`
	Blocks    bool             `json:"blocks,omitempty"`
	Callbacks int64            `json:"callbacks,omitempty"`
	Timeout   Duration         `json:"timeout,omitempty"`
	By        int64            `json:"by,omitempty"`
	Fate      Fate             `json:"fate,omitempty"`
	Locals    map[string]int64 `json:"locals,omitempty"`
	Steps     []Step           `json:"steps,omitempty"`
}

// GILUse says what C code does with the GIL. Left out, it holds it.
type GILUse string

// The uses of the GIL.
const (
	Holds    GILUse = "holds"
	Releases GILUse = "releases"
)

// Fate says what becomes of allocated objects. Left out, they are freed.
type Fate string

// The fates.
const (
	Freed Fate = "freed"
	Cycle Fate = "cycle"
	Kept  Fate = "kept"
)

// An Operand is what the value of a step's own key stands for.
type Operand string

const (
	amountOperand    Operand = "amount"
	countOperand     Operand = "count"
	shareOperand     Operand = "share"
	statementOperand Operand = "statement"
	threadOperand    Operand = "thread"
	lockOperand      Operand = "lock"
	mutexOperand     Operand = "mutex"
	queueOperand     Operand = "queue"
	socketOperand    Operand = "socket"
	counterOperand   Operand = "counter"
	objectOperand    Operand = "object"
)

var sharedOperands = []Operand{lockOperand, mutexOperand, queueOperand, socketOperand, counterOperand, objectOperand}

// A taskWait says what becomes of a step's wait within a task. Left out, it stalls the event loop.
type taskWait int

const (
	awaited taskWait = iota + 1
	refused
)

// A KindInfo describes one kind of step, for the parser, the checker, the JSON Schema and the page's editor.
type KindInfo struct {
	Kind    trace.StepKind
	Operand Operand
	// Options are the other keys that the step may have.
	Options []string

	needsSteps bool // it does nothing without them
	inTask     taskWait
	rule
}

// StepKinds describes every kind of step. Callers must not change it.
var StepKinds = []KindInfo{
	{
		Kind: trace.PythonStep, Operand: amountOperand,
		rule: rule{about: "Computes in bytecode for this long."},
	},
	{
		Kind: trace.CountdownStep, Operand: countOperand,
		rule: rule{
			about: "Runs this many iterations of `while n > 0: n -= 1`.",
			least: 1, most: MaxCount, endless: true,
		},
	},
	{
		Kind: trace.IOStep, Operand: amountOperand, inTask: awaited,
		rule: rule{about: "Releases the GIL and blocks for this long. A task awaits it."},
	},
	{
		Kind: trace.SleepStep, Operand: amountOperand, inTask: awaited,
		rule: rule{about: "Releases the GIL and sleeps for this long. A task awaits it."},
	},
	{
		Kind: trace.RepeatStep, Operand: countOperand, Options: []string{"every", "deadline", "steps"}, needsSteps: true,
		rule: rule{about: "Runs its steps this many times.", least: 1, most: MaxCount, endless: true},
	},
	{
		Kind: trace.SometimesStep, Operand: shareOperand, Options: []string{"steps"}, needsSteps: true,
		rule: rule{about: "Runs its steps in this share of a thread's passes, evenly spread."},
	},
	{
		Kind: trace.NativeStep, Operand: amountOperand, Options: []string{"gil", "blocks", "callbacks", "steps"},
		rule: rule{about: "Makes one C call of this length."},
	},
	{
		Kind: trace.AllocateStep, Operand: countOperand, Options: []string{"fate"},
		rule: rule{about: "Makes this many container objects.", least: 1, most: MaxCount},
	},
	{
		Kind: trace.TasksStep, Operand: countOperand, Options: []string{"steps"}, needsSteps: true,
		rule: rule{
			about: "Runs an event loop until this many tasks have each run its steps.",
			least: 1, most: MaxTasks,
		},
	},
	{
		Kind: trace.LockStep, Operand: lockOperand, Options: []string{"steps"},
		rule: rule{about: "Runs its steps under this threading.Lock."},
	},
	{
		Kind: trace.MutexStep, Operand: mutexOperand, Options: []string{"gil", "steps"},
		rule: rule{about: "Runs its steps under this C mutex."},
	},
	{
		Kind: trace.PutStep, Operand: queueOperand,
		rule: rule{about: "Adds an item to this queue, and blocks while it is full."},
	},
	{
		Kind: trace.GetStep, Operand: queueOperand, Options: []string{"steps"}, inTask: refused,
		rule: rule{about: "Takes an item from this queue, and serves it with its steps."},
	},
	{
		Kind: trace.SubmitStep, Operand: queueOperand, inTask: awaited,
		rule: rule{about: "Adds an item to this queue, and waits until it has been served."},
	},
	{
		Kind: trace.StartStep, Operand: threadOperand,
		rule: rule{about: "Starts the threads of this name, which do not exist until then."},
	},
	{
		Kind: trace.JoinStep, Operand: threadOperand, Options: []string{"timeout"}, inTask: refused,
		rule: rule{about: "Waits for the threads of this name to end."},
	},
	{
		Kind: trace.SendStep, Operand: socketOperand,
		rule: rule{about: "Writes a byte to this socket, without blocking."},
	},
	{
		Kind: trace.RecvStep, Operand: socketOperand, inTask: refused,
		rule: rule{about: "Reads a byte from this socket, and blocks until there is one."},
	},
	{
		Kind: trace.IncrementStep, Operand: counterOperand, Options: []string{"by", "steps"},
		rule: rule{about: "Loads this counter, runs its steps, adds and stores."},
	},
	{
		Kind: trace.ReferenceStep, Operand: objectOperand, Options: []string{"steps"},
		rule: rule{about: "Takes a reference to this shared object, runs its steps and drops it."},
	},
	{
		Kind: trace.BytecodeStep, Operand: statementOperand, Options: []string{"locals"},
		rule: rule{about: "Runs one assignment on integers, instruction by instruction."},
	},
	{
		Kind: trace.ServeStep, Operand: queueOperand, Options: []string{"steps"},
		rule: rule{about: "Runs an event loop forever, with a task for each item of this queue."},
	},
}

// stepRules has the rules of a step's options, and those of StepKinds.
var stepRules = func() map[string]rule {
	const longest = int64(MaxDuration)
	rules := map[string]rule{
		"every":     {about: "Makes a repeat a timer with this period.", least: 1, most: longest},
		"deadline":  {about: "The latency past which a timer's turn is late.", least: 1, most: longest},
		"gil":       {about: "What the C code does with the GIL.", choices: []string{string(Holds), string(Releases)}},
		"blocks":    {about: "Makes the C call wait rather than compute."},
		"callbacks": {about: "How often the C call calls back into Python to run its steps.", most: MaxCount},
		"timeout":   {about: "Joins again and again with this timeout.", least: 1, most: longest},
		"by":        {about: "What is added to the counter; 1 if left out.", least: -MaxCount, most: MaxCount},
		"fate":      {about: "What becomes of the objects.", choices: []string{string(Freed), string(Cycle), string(Kept)}},
		"locals":    {about: "First values of the thread's local variables.", least: -MaxInteger, most: MaxInteger},
		"steps":     {about: "The steps within this one."},
	}
	for _, info := range StepKinds {
		rules[string(info.Kind)] = info.rule
	}
	return rules
}()

// kindFields has the index in Step of the field of each of StepKinds.
var kindFields = func() (indices []int) {
	keys := keysOf(fieldsOf(reflect.TypeFor[Step]()))
	for _, info := range StepKinds {
		indices = append(indices, slices.Index(keys, string(info.Kind)))
	}
	return indices
}()

// findKind returns the kind of step that a key names, or nil if it names none.
func findKind(key string) *KindInfo {
	i := slices.IndexFunc(StepKinds, func(info KindInfo) bool { return string(info.Kind) == key })
	if i < 0 {
		return nil
	}
	return &StepKinds[i]
}

// describe returns the first of StepKinds whose field is set, and the name that the field gives, if any.
func (s *Step) describe() (info KindInfo, target string) {
	fields := reflect.ValueOf(s).Elem()
	for i, index := range kindFields {
		value := fields.Field(index)
		switch {
		case value.IsZero():
		case value.Kind() == reflect.String:
			return StepKinds[i], value.String()
		default:
			return StepKinds[i], ""
		}
	}
	return KindInfo{}, ""
}

// Kind returns the step's key, such as "io", and the name that it gives, if any.
func (s *Step) Kind() (kind trace.StepKind, target string) {
	info, target := s.describe()
	return info.Kind, target
}

// Amount returns the step's own length of time, or nil if it has none.
func (s *Step) Amount() *Amount { return cmp.Or(s.Python, s.IO, s.Sleep, s.Native) }

// Endless reports whether the step never ends by its own value, whatever lies within it.
func (s *Step) Endless() bool {
	amount, count := s.Amount(), cmp.Or(s.Countdown, s.Repeat)
	return amount != nil && amount.Shape == Endless || count != nil && *count == Forever || s.Serve != ""
}

// Shares says what kind of thing the step names, if that is not a thread: a lock,
// mutex, queue, socket, counter or object.
func (s *Step) Shares() string {
	info, _ := s.describe()
	if slices.Contains(sharedOperands, info.Operand) {
		return string(info.Operand)
	}
	return ""
}
