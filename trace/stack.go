package trace

import (
	"fmt"
	"iter"
	"path"
	"reflect"
	"slices"
	"strings"
)

// MaxStacks limits each of a Meta's Functions and Stacks.
const MaxStacks = 1 << 18

// MaxStackDepth limits the frames of one stack.
const MaxStackDepth = 256

// NoStack stands for a stack that is not known, and for the caller of an outermost frame.
const NoStack = -1

// A FunctionInfo describes a Python function, or the body of a module or class. Dir is kept
// apart from File, the base name, so that what is shared can leave it out.
type FunctionInfo struct {
	Name string `json:"name"`
	File string `json:"file"`
	Dir  string `json:"dir,omitempty"`
	// Library is true outside the program's own code: in the standard library, or an installed package.
	Library bool `json:"library,omitempty"`
}

// FunctionAt describes a function of a real interpreter by the path of its file.
func FunctionAt(name, filePath string) FunctionInfo {
	f := FunctionInfo{Name: name}
	f.Dir, f.File = path.Split(filePath)
	marks := []string{"/lib/python", "/lib64/python", "/site-packages/", "<frozen "}
	f.Library = slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(filePath, mark) })
	// The script that pip installs for a command, such as bin/gunicorn, lies beneath all that the command does.
	f.Library = f.Library || name == "<module>" && path.Base(f.Dir) == "bin" && path.Ext(f.File) == ""
	return f
}

// NamesOwnCode reports whether time in the function counts for it. That in a library, a lambda or a comprehension counts for its caller.
func (f FunctionInfo) NamesOwnCode() bool {
	name := f.Name[strings.LastIndex(f.Name, ".")+1:]
	return !f.Library && (name == "<module>" || !strings.HasPrefix(name, "<"))
}

// OwnFrame returns the frame, of a stack given innermost first, that its time counts for. It is zero if all are in libraries.
func OwnFrame(frames iter.Seq[Frame]) (own Frame) {
	for frame := range frames {
		if !frame.Library {
			own = frame
		}
		if (FunctionInfo{Name: frame.Function, Library: frame.Library}).NamesOwnCode() {
			break
		}
	}
	return own
}

// A Stack is an innermost frame on top of an earlier Stack. So the stacks form a tree, and share their callers.
type Stack struct {
	Caller   int32 `json:"caller"`   // index into Meta.Stacks, or NoStack
	Function int32 `json:"function"` // index into Meta.Functions
	Line     int32 `json:"line"`     // zero if it is not known
}

// A Frame is a line of a function.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Dir      string `json:"dir,omitempty"`
	Line     int    `json:"line"`
	Library  bool   `json:"-"`
}

// Frames lists the frames of a stack, innermost first.
func (m *Meta) Frames(stack int32) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for at := stack; at != NoStack; at = m.Stacks[at].Caller {
			f := &m.Functions[m.Stacks[at].Function]
			if !yield(Frame{Function: f.Name, File: f.File, Dir: f.Dir, Line: int(m.Stacks[at].Line), Library: f.Library}) {
				return
			}
		}
	}
}

// A Site is the part of a stack that says most about it.
type Site struct {
	// Frame is the innermost one.
	Frame Frame `json:"frame"`
	// Via called Frame, if both are in a library. It tells Queue.get from Queue.put, say.
	Via Frame `json:"via,omitzero"`
	// Caller is the nearest frame of the program's own code, if Frame is in a library.
	Caller Frame `json:"caller,omitzero"`
}

// Site sums up a stack.
func (m *Meta) Site(stack int32) (site Site) {
	depth := 0
	for frame := range m.Frames(stack) {
		switch {
		case depth == 0:
			site.Frame = frame
		case !frame.Library:
			site.Caller = frame
		case depth == 1:
			site.Via = frame
		}
		if !frame.Library {
			break
		}
		depth++
	}
	return site
}

// OwnLine is the innermost line of a stack that is not a library's, or zero.
func (m *Meta) OwnLine(stack int32) int {
	for frame := range m.Frames(stack) {
		if !frame.Library {
			return frame.Line
		}
	}
	return 0
}

// WithoutDirs returns the site as it may be shared.
func (s Site) WithoutDirs() Site {
	s.Frame.Dir, s.Via.Dir, s.Caller.Dir = "", "", ""
	return s
}

// WithoutStacks returns the Meta for a view that has no use for its stacks, which are large and
// grow all the time. If nothing else has changed since an earlier result, it returns that.
func (m *Meta) WithoutStacks(earlier *Meta) *Meta {
	bare := *m
	bare.Functions, bare.Stacks = nil, nil
	if reflect.DeepEqual(&bare, earlier) {
		return earlier
	}
	return &bare
}

// checkStacks looks at the stacks from an index on. Since a caller comes first, no stack is endless.
func (m *Meta) checkStacks(from int) error {
	for i := from; i < len(m.Stacks); i++ {
		s := m.Stacks[i]
		if s.Caller < NoStack || int(s.Caller) >= i || s.Function < 0 || int(s.Function) >= len(m.Functions) {
			return fmt.Errorf("stack %d has caller %d and function %d of %d", i, s.Caller, s.Function, len(m.Functions))
		}
	}
	return nil
}

// A StackTable builds a Meta's Functions and Stacks, with each entry once. Both lists only grow.
type StackTable struct {
	Functions []FunctionInfo
	Stacks    []Stack
	// Full is true once something has been left out, for the limit of MaxStacks.
	Full bool

	functions map[FunctionInfo]int32
	stacks    map[Stack]int32
}

// Function returns the index of a function. Past the limit, Push leaves it out.
func (t *StackTable) Function(f FunctionInfo) int32 { return intern(&t.Functions, &t.functions, f) }

// Push returns the stack that has one more frame. Past the limit it returns the caller, which is true but less exact.
func (t *StackTable) Push(caller, function int32, line int) int32 {
	stack := int32(NoStack)
	if function != NoStack {
		stack = intern(&t.Stacks, &t.stacks, Stack{caller, function, int32(line)})
	}
	if stack == NoStack {
		t.Full = true
		return caller
	}
	return stack
}

func intern[T comparable](list *[]T, indexes *map[T]int32, entry T) int32 {
	if index, known := (*indexes)[entry]; known {
		return index
	}
	if len(*list) >= MaxStacks {
		return NoStack
	}
	if *indexes == nil {
		*indexes = map[T]int32{}
	}
	(*indexes)[entry] = int32(len(*list))
	*list = append(*list, entry)
	return int32(len(*list) - 1)
}
