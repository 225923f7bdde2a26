package interp

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/trace"
)

// A RaceFinder finds lost updates. There is one when a thread writes a variable with something that it computed from
// its own read of that, and another thread has changed the variable in between. A flag, a variable that threads only
// overwrite, and an update under a lock have no such three steps. The zero value is ready.
type RaceFinder struct {
	variables map[location]*sharedVariable
	flows     flowCache
	// epochs counts, for each thread, the times that it has run unwatched, and so may have read anything again.
	epochs []int
	// Forgot is true once there have been too many variables to follow them all.
	Forgot bool
}

// These bound the memory and the time of a RaceFinder.
const (
	maxVariables  = 4096
	maxReads      = 64 // of one variable
	maxReadFrames = 6
)

// A location is a global, a cell, an attribute or an item.
type location struct {
	object, key object.Value
	name        string
}

type sharedVariable struct {
	reads []variableRead
	// writes counts those that were seen. The last stored value.
	writes    int
	lastWrite trace.Access
	value     object.Value
}

// A variableRead is a thread's latest on one line.
type variableRead struct {
	trace.Access
	stack ownStack
	epoch int
	// writes and value are the variable's at the time.
	writes int
	value  object.Value
}

// An ownStack is the innermost frames of the program's own code, the innermost first.
type ownStack [maxReadFrames]codeLine

type codeLine struct {
	code *compile.Code
	line int
}

func stackOf(t *vm.Thread) (stack ownStack) {
	depth := 0
	for frame := range t.Calls() {
		if depth == len(stack) || depth == 0 && frame.Library {
			break
		}
		if !frame.Library {
			stack[depth] = codeLine{frame.Code, frame.Line}
			depth++
		}
	}
	return stack
}

// locate reports false for a use of a whole object, and for a key that is compared by more than its bits or its text.
func locate(access *vm.Access) (location, bool) {
	if access.Kind != vm.Item {
		return location{object: access.Object, name: access.Name}, access.Kind != vm.Method
	}
	if text, isText := access.Key.AsString(); isText {
		return location{object: access.Object, key: object.None, name: text}, true
	}
	_, isInstance := access.Key.Object().(*object.Instance)
	return location{object: access.Object, key: access.Key}, access.Key.IsInt() || isInstance
}

// Skip says that a thread runs unwatched.
func (f *RaceFinder) Skip(t *Watched) {
	f.epochs = trace.Extend(f.epochs, int(t.ID)+1, 0)
	f.epochs[t.ID]++
}

// Access follows one use of a variable by the program's own code, and returns the race that it completes, if any, with no name.
func (f *RaceFinder) Access(t *Watched, access *vm.Access) *trace.Race {
	place, ok := locate(access)
	if !ok || t.Python.InLibrary() {
		return nil
	}
	v := f.variables[place]
	if v == nil {
		if f.variables == nil || len(f.variables) == maxVariables {
			f.variables, f.Forgot = map[location]*sharedVariable{}, f.variables != nil
		}
		v = new(sharedVariable)
		f.variables[place] = v
	}
	f.epochs = trace.Extend(f.epochs, int(t.ID)+1, 0)
	stack := stackOf(t.Python)
	here := trace.Access{At: t.At, Thread: t.ID, Line: stack[0].line}
	if !access.Write {
		f.read(v, variableRead{here, stack, f.epochs[t.ID], v.writes, v.value})
		return nil
	}
	race := f.raceOf(v, here, &stack, access.Value)
	v.reads = slices.DeleteFunc(v.reads, func(r variableRead) bool { return r.Thread == t.ID })
	v.writes, v.lastWrite, v.value = v.writes+1, here, access.Value
	return race
}

func (f *RaceFinder) read(v *sharedVariable, read variableRead) {
	same := slices.IndexFunc(v.reads, func(r variableRead) bool { return r.Thread == read.Thread && r.stack == read.stack })
	switch {
	case same >= 0:
		v.reads = slices.Delete(v.reads, same, same+1)
	case len(v.reads) == maxReads:
		v.reads = slices.Delete(v.reads, 0, 1)
		f.Forgot = f.Forgot || v.writes > 0
	}
	v.reads = append(v.reads, read)
}

// raceOf judges a write by the thread's latest read that feeds it.
func (f *RaceFinder) raceOf(v *sharedVariable, write trace.Access, stack *ownStack, value object.Value) *trace.Race {
	_, isText := value.AsString()
	changedInPlace := value == v.value && value.IsObject() && !isText
	if v.writes == 0 || v.lastWrite.Thread == write.Thread || value.Absent() || changedInPlace {
		return nil
	}
	for _, read := range slices.Backward(v.reads) {
		if read.Thread != write.Thread || read.epoch != f.epochs[write.Thread] || !f.flows.feeds(&read.stack, stack) {
			continue
		}
		if read.writes == v.writes || read.value == v.value {
			return nil
		}
		return &trace.Race{Read: read.Access, Overwritten: v.lastWrite, Write: write}
	}
	return nil
}

// A flowCache has, for a line of some code, the lines that use what it computes.
type flowCache map[codeLine]map[int]bool

// feeds reports whether what was read at one place can reach a write at another, in the innermost function that both are in.
func (c *flowCache) feeds(read, write *ownStack) bool {
	for _, to := range write {
		for _, from := range read {
			if to.code == nil || from.code != to.code {
				continue
			}
			if *c == nil {
				*c = flowCache{}
			}
			if (*c)[from] == nil {
				(*c)[from] = linesFedBy(from)
			}
			return (*c)[from][to.line]
		}
	}
	return false
}

// linesFedBy follows assignments: a line that loads what a fed line has stored is fed too.
func linesFedBy(from codeLine) map[int]bool {
	stores, loads := map[int][]string{}, map[string][]int{}
	for _, in := range from.code.Instructions {
		line := int(in.Line)
		switch in.Op { //nolint:exhaustive // Only these name a variable.
		case compile.StoreFast, compile.StoreDeref:
			stores[line] = append(stores[line], from.code.Locals[in.Arg])
		case compile.StoreGlobal, compile.StoreAttr:
			stores[line] = append(stores[line], from.code.Names[in.Arg])
		case compile.LoadFast, compile.LoadDeref:
			loads[from.code.Locals[in.Arg]] = append(loads[from.code.Locals[in.Arg]], line)
		case compile.LoadGlobal, compile.LoadAttr:
			loads[from.code.Names[in.Arg]] = append(loads[from.code.Names[in.Arg]], line)
		}
	}
	fed := map[int]bool{from.line: true}
	for queue := []int{from.line}; len(queue) > 0; queue = queue[1:] {
		for _, name := range stores[queue[0]] {
			for _, line := range loads[name] {
				if !fed[line] {
					fed[line], queue = true, append(queue, line)
				}
			}
			delete(loads, name)
		}
	}
	return fed
}
