package explore

import (
	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A Position is where a program stands at the end of a schedule, for a person who chooses each move.
type Position struct {
	// Schedule leads here, and Previous to the start of its last turn. That is empty at the first position.
	Schedule spec.Schedule `json:"schedule"`
	Previous spec.Schedule `json:"previous,omitempty"`
	// Threads are by their ids in the trace.
	Threads []ThreadPosition `json:"threads"`
	// Running is the thread that has the GIL or, without one, that moved last. It is -1 if that one waits or has ended.
	Running int            `json:"running"`
	Locks   []LockPosition `json:"locks"`
	Stdout  string         `json:"stdout"`
	// Outcome is set once no thread can move.
	Outcome *Outcome `json:"outcome,omitempty"`
}

// A ThreadState says whether a thread can move.
type ThreadState string

// The states of a thread.
const (
	Ready ThreadState = "ready"
	// Waiting is for another thread. If the wait has a timeout, a move lets that expire.
	Waiting ThreadState = "waiting"
	Ended   ThreadState = "ended"
)

// A ThreadPosition is one thread's part of a Position.
type ThreadPosition struct {
	Name  string      `json:"name"`
	State ThreadState `json:"state"`
	// Line is the program's line that it is at, or zero. Instruction is the next that it will run there, or empty within a library.
	Line        int    `json:"line"`
	Instruction string `json:"instruction,omitempty"`
	// Wait says what it waits for, if it does.
	Wait words.Message `json:"wait,omitzero"`
	// Moves are the schedules to choose from. If there are none, Refusal says why.
	Moves   *Moves        `json:"moves,omitempty"`
	Refusal words.Message `json:"refusal,omitzero"`
}

// Moves has the schedule that results from each way to move a thread.
type Moves struct {
	Line        spec.Schedule `json:"line"`
	Instruction spec.Schedule `json:"instruction"`
	// Check goes on to the next place where the version allows a switch.
	Check spec.Schedule `json:"check"`
	// On goes on until the thread waits or ends.
	On spec.Schedule `json:"on"`
}

// A LockPosition is a lock that has been used, by the name of its variable.
type LockPosition struct {
	Name string `json:"name"`
	// Holder is -1 if it is free.
	Holder int `json:"holder"`
}

var _ trace.Conflict
