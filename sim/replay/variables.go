package replay

import (
	"context"
	"slices"
	"strings"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/interp"
	"gilscope/trace"
)

// These bound an answer.
const (
	maxFrames    = 8
	maxVariables = 40 // of a frame or a scope
	maxScopes    = 8
)

// Variables are a program's at one time. A line that starts just then has done nothing yet.
type Variables struct {
	At      trace.Time    `json:"t_ns"`
	Threads []ThreadStack `json:"threads"`
	// Shared has the globals of each process or interpreter, without functions, classes and modules.
	Shared []Scope `json:"shared"`
}

// A Scope is the globals of one interpreter. It has a name if there are several.
type Scope struct {
	Name      string     `json:"name"`
	Variables []Variable `json:"variables"`
}

// A ThreadStack is a thread's frames in the program's own code, the innermost first.
type ThreadStack struct {
	Thread trace.ThreadID `json:"thread"`
	Frames []StackFrame   `json:"frames"`
}

// A StackFrame is a call in progress.
type StackFrame struct {
	Function string `json:"function"`
	Line     int    `json:"line"`
	// Instruction is an index into the line's Listing: the one that is next, or that the thread is inside.
	Instruction *int       `json:"instruction,omitempty"`
	Variables   []Variable `json:"variables"`
}

// Variables returns the globals, and the locals of some threads.
func (r *Run) Variables(ctx context.Context, at trace.Time, threads []trace.ThreadID) (*Variables, error) {
	c := &snapshot{wanted: threads, stacks: map[trace.ThreadID][]StackFrame{}, globals: map[*vm.Machine][]Variable{}}
	c.pass = pass{observer: c, from: min(at, r.End), to: at}
	answer := &Variables{At: at, Threads: []ThreadStack{}, Shared: []Scope{}}
	c.finish = func() { c.fill(answer) }
	return answer, r.replay(ctx, &c.pass)
}

// A snapshot looks at each thread as it is about to pass the time, and at the rest once the clock has.
type snapshot struct {
	pass
	wanted  []trace.ThreadID
	stacks  map[trace.ThreadID][]StackFrame
	globals map[*vm.Machine][]Variable
}

func (*snapshot) resume(*interp.Watched) {}

func (c *snapshot) line(t *interp.Watched, _ int) {
	if t.At >= c.to {
		c.look(t, t.At == c.to)
	}
}

func (c *snapshot) access(t *interp.Watched, _ *vm.Access) {
	if t.At > c.to {
		c.look(t, false)
	}
}

func (c *snapshot) look(t *interp.Watched, onTime bool) {
	c.lookAtStack(t)
	// Without a GIL, another thread may have yet to get this far. A write then waits for the clock.
	machine := t.Python.Interpreter()
	if _, known := c.globals[machine]; !known && (onTime || !machine.Config().FreeThreaded) {
		c.globals[machine] = globalsOf(machine)
	}
}

func (c *snapshot) lookAtStack(t *interp.Watched) {
	if _, known := c.stacks[t.ID]; known || t.Python == nil || !slices.Contains(c.wanted, t.ID) {
		return
	}
	frames := []StackFrame{}
	for frame := range t.Python.Calls() {
		if len(frames) == maxFrames {
			break
		}
		if frame.Library {
			continue
		}
		shown := StackFrame{Function: frame.Code.QualifiedName, Line: frame.Line, Variables: []Variable{}}
		if len(frames) == 0 {
			shown.Instruction = instructionOf(c.program.Code(), frame)
		}
		if frame.Code.Kind != compile.Module {
			for _, local := range head(frame.Variables(), maxVariables) {
				shown.Variables = append(shown.Variables, describe(local.Name, "", local.Value, maxDepth))
			}
		}
		frames = append(frames, shown)
	}
	c.stacks[t.ID] = frames
}

func (c *snapshot) fill(answer *Variables) {
	for _, t := range c.program.Threads() {
		c.lookAtStack(t)
		if frames, known := c.stacks[t.ID]; known {
			answer.Threads = append(answer.Threads, ThreadStack{t.ID, frames})
		}
	}
	machines, names := c.program.Machines()
	for i, machine := range head(machines, maxScopes) {
		variables, known := c.globals[machine]
		if !known {
			variables = globalsOf(machine)
		}
		if i > 0 {
			forgetPaths(variables)
		}
		answer.Shared = append(answer.Shared, Scope{Variables: variables})
		if len(machines) > 1 {
			answer.Shared[i].Name = names[i]
		}
	}
}

// globalsOf lists the program's data before the library's objects, such as threads and locks.
func globalsOf(machine *vm.Machine) []Variable {
	var data, others []system.Variable
	for _, global := range system.Variables(machine.Main().Dict) {
		switch global.Value.Object().(type) {
		case *vm.Function, *object.Native, *object.Method, *object.Type, *object.Module:
			continue
		}
		switch {
		case strings.HasPrefix(global.Name, "__"):
		case isData(global.Value):
			data = append(data, global)
		default:
			others = append(others, global)
		}
	}
	variables := []Variable{}
	for _, global := range head(append(data, others...), maxVariables) {
		variables = append(variables, describe(global.Name, global.Name, global.Value, maxDepth))
	}
	return variables
}

// forgetPaths is for the variables of any process but the first, which a series cannot follow.
func forgetPaths(variables []Variable) {
	for i := range variables {
		variables[i].Path = ""
		forgetPaths(variables[i].Children)
	}
}

func head[T any](list []T, most int) []T { return list[:min(len(list), most)] }
