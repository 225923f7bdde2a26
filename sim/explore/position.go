package explore

import (
	"context"
	"slices"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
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

// At follows an experiment's schedule, or with none runs until there are two threads. It uses only the options' Do.
func At(ctx context.Context, e *spec.Experiment, options Options) (position *Position, err error) {
	p, err := load(e)
	if err != nil {
		return nil, err
	}
	err = options.do(ctx, func(pulse func() error) error {
		m := schedule.NewMachine(p, nil)
		defer m.Close()
		m.Pulse = pulse
		position, err = locate(m, e)
		return err
	})
	return position, err
}

// maxChosenTurns bounds a Position, together with maxThreads: each thread that can move has four copies of the schedule.
const maxChosenTurns = 1000

func locate(m *schedule.Machine, e *spec.Experiment) (*Position, error) {
	turns, stops := e.Schedule.Turns()
	written := spec.NewSchedule(turns, stops || e.Schedule == "")
	f := m.Follow(written, false, schedule.Options{})
	if f.Err != nil {
		return nil, f.Err
	}
	position := &Position{Schedule: written, Running: -1, Stdout: string(f.Stdout), Threads: []ThreadPosition{}, Locks: []LockPosition{}}
	if len(turns) > 0 {
		position.Previous = spec.NewSchedule(turns[:len(turns)-1], true)
	} else {
		turns = []spec.Turn{{Until: f.Current.At}}
	}
	over := f.Exited || f.Stalled() || !f.Limit.IsZero()
	if current := f.Current; !over && !current.Ended && !current.Blocked() {
		position.Running = current.ID
	}
	for _, lock := range f.Locks() {
		holder := -1
		if place := f.Places[lock.Place]; place.Closed && place.Thread != nil {
			holder = place.Thread.ID
		}
		position.Locks = append(position.Locks, LockPosition{lock.Name, holder})
	}
	var movers []mover
	for _, t := range f.Threads {
		at := threadPosition(f, t)
		switch {
		case over || t.Ended || !t.Started:
		case t.Blocked() && !t.CanRun():
			at.Refusal = words.New("search.must_wait", t.Name, at.Wait)
		case position.Running >= 0 && t != f.Current && !f.Current.CanSwitch:
			at.Refusal = refusal(e, f.Current)
		case len(turns) >= maxChosenTurns:
			at.Refusal = words.New("search.many_turns", maxChosenTurns)
		case len(movers) == maxThreads:
			at.Refusal = words.New("search.many_movers", maxThreads)
		default:
			movers = append(movers, mover{t.ID, t.At, turnsBefore(turns, t, f.Current), !t.Python.HasFrame()})
		}
		position.Threads = append(position.Threads, at)
	}
	// These run the machine again, which ends f.
	for _, each := range movers {
		if err := m.Pulse(); err != nil {
			return nil, err
		}
		each.fill(m, &position.Threads[each.id])
	}
	if over {
		turns, _ = written.Turns()
		o := findOutcome(m, spec.NewSchedule(turns, false), func(*schedule.Run) {})
		if o != nil {
			o.link(e)
			position.Outcome = &o.Outcome
		}
	}
	return position, nil
}

func threadPosition(f schedule.Followed, t *schedule.Thread) ThreadPosition {
	if t.Ended {
		return ThreadPosition{Name: t.Name, State: Ended}
	}
	at := ThreadPosition{Name: t.Name, State: Ready, Line: t.Python.Line(), Instruction: instructionOf(t), Wait: f.Wait(t)}
	if t.Blocked() {
		at.State = Waiting
	}
	return at
}

// instructionOf names the one that a thread in the program's own code will run next.
func instructionOf(t *schedule.Thread) string {
	if t.At.Inner > 0 || t.Blocked() || !t.Python.HasFrame() {
		return ""
	}
	code := t.Python.Code()
	next, _ := t.Python.Instruction()
	for _, entry := range code.Listing() {
		for i := entry.From; i < min(entry.To, len(code.Instructions)); i++ {
			if &code.Instructions[i] == next {
				return entry.String()
			}
		}
	}
	return ""
}

// refusal says why a thread cannot lose the GIL where it is.
func refusal(e *spec.Experiment, running *schedule.Thread) words.Message {
	where := words.New("search.checks_calls")
	switch dialect := e.Behaviour().Dialect; {
	case dialect <= compile.Python39:
		where = words.New("search.checks_most")
	case dialect == compile.Python310:
		where = words.New("search.checks_jumps")
	}
	return words.New("search.no_check", running.Name, e.Python, where)
}

// turnsBefore returns the turns to which a thread's move is added. A move of the one that runs lengthens its turn.
func turnsBefore(turns []spec.Turn, t, current *schedule.Thread) []spec.Turn {
	last := turns[len(turns)-1]
	if t == current && last.Thread == t.ID && last.Until != (spec.Position{}) && !t.Blocked() {
		turns = turns[:len(turns)-1]
	}
	return slices.Clip(turns)
}

// A mover is a thread that may be chosen.
type mover struct {
	id    int
	at    spec.Position
	turns []spec.Turn
	isNew bool
}

func (v mover) to(until spec.Position) spec.Schedule {
	return spec.NewSchedule(append(v.turns, spec.Turn{Thread: v.id, Until: until}), true)
}

func (v mover) fill(m *schedule.Machine, position *ThreadPosition) {
	if v.isNew { // It is shown at its first line, so that its first move does something.
		f := m.Follow(v.to(spec.Position{Lines: 1}), false, schedule.Options{})
		if t := v.movingIn(f); t != nil {
			v.at, position.Line, position.Instruction = t.At, t.Python.Line(), instructionOf(t)
		}
	}
	position.Moves = &Moves{
		Line:        v.to(spec.Position{Lines: v.at.Lines + 1}),
		Instruction: v.to(spec.Position{Lines: v.at.Lines, Instructions: v.at.Instructions + 1}),
		On:          v.to(spec.Position{}),
	}
	position.Moves.Check = position.Moves.On
	f := m.Follow(position.Moves.Instruction, true, schedule.Options{})
	if t := v.movingIn(f); t != nil && !f.Alone() {
		position.Moves.Check = v.to(t.At)
	}
}

// movingIn returns the thread after a move, or nil if it then waits or has ended. A run that fails may not even have made it.
func (v mover) movingIn(f schedule.Followed) *schedule.Thread {
	if f.Err != nil || f.Threads[v.id].Ended || f.Threads[v.id].Blocked() {
		return nil
	}
	return f.Threads[v.id]
}
