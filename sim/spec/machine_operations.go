package spec

// An Operation is a piece of an interpreter's own work, whose cost differs between versions and builds.
type Operation uint8

// The operations.
const (
	LockOperation        Operation = iota // an acquire or a release by `with`
	QueueOperation                        // a put or a get on queue.Queue
	MessageOperation                      // pickling an item and passing it through a pipe, at each end
	ExamineOperation                      // the collector's look at one object
	FreeOperation                         // its freeing of one
	TaskOperation                         // making a task
	AwaitOperation                        // suspending a task, or resuming it
	InterpreterOperation                  // making a subinterpreter
	operationCount
)

// speedProfiles have costs of their own, which the other profiles borrow.
var speedProfiles = [...]Profile{Python27, Python39, Python313, Python314t}

// operations gives each one's usual cost on the speedProfiles, in tenths of an
// iteration of the countdown loop. They were timed against that loop; see docs/evidence/model.md.
var operations = [operationCount]struct {
	name   string
	tenths [len(speedProfiles)]Duration
}{
	LockOperation:        {"lock", [...]Duration{34, 23, 23, 28}},
	QueueOperation:       {"queue", [...]Duration{850, 500, 370, 450}},
	MessageOperation:     {"message", [...]Duration{800, 350, 470, 500}},
	ExamineOperation:     {"examine", [...]Duration{26, 12, 17, 20}},
	FreeOperation:        {"free", [...]Duration{16, 7, 9, 42}},
	TaskOperation:        {"task", [...]Duration{2400, 2400, 1900, 2800}},
	AwaitOperation:       {"await", [...]Duration{1200, 1200, 900, 1300}},
	InterpreterOperation: {"interpreter", [...]Duration{3_750_000, 3_750_000, 3_750_000, 3_750_000}},
}

func (m *Machine) deriveOperations() {
	for i, profile := range speedProfiles {
		speed := m.Speed(profile)
		for op := range operations {
			speed.Operations[op] = speed.Countdown * operations[op].tenths[i] / 10_000
		}
	}
}
