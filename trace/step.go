package trace

// A StepKind is the key that says what a step does, in an experiment and in its trace.
type StepKind string

// The kinds of step. Package spec describes each one.
const (
	PythonStep    StepKind = "python"
	CountdownStep StepKind = "countdown"
	IOStep        StepKind = "io"
	SleepStep     StepKind = "sleep"
	RepeatStep    StepKind = "repeat"
	SometimesStep StepKind = "sometimes"
	NativeStep    StepKind = "native"
	AllocateStep  StepKind = "allocate"
	TasksStep     StepKind = "tasks"
	LockStep      StepKind = "lock"
	MutexStep     StepKind = "mutex"
	PutStep       StepKind = "put"
	GetStep       StepKind = "get"
	SubmitStep    StepKind = "submit"
	StartStep     StepKind = "start"
	JoinStep      StepKind = "join"
	SendStep      StepKind = "send"
	RecvStep      StepKind = "recv"
	IncrementStep StepKind = "increment"
	ReferenceStep StepKind = "reference"
	BytecodeStep  StepKind = "bytecode"
	ServeStep     StepKind = "serve"
)
