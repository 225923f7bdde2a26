package interp

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A shownSite is the stack at which the trace last showed a thread.
type shownSite struct {
	stack int32
	at    time.Duration
	// yields counts the times that it has had to let go.
	yields int64
	// calls is that stack, innermost first, and spare is memory for the next.
	calls, spare []call
}

type call struct {
	code    *compile.Code
	line    int
	library bool
}

const (
	// maxSiteDepth bounds the frames of a site, and what a deep recursion costs at each release of the GIL.
	maxSiteDepth = 48
	// sitePeriod is how often a thread that only computes is shown.
	sitePeriod = time.Millisecond
)

func (h *host) sampleSite() {
	if h.t.engine.Now()-h.site.at >= sitePeriod {
		h.showSite()
	}
}

// showYield is showSite for a thread that must let go. Python 2 does so by the million, and then the samples must do.
func (h *host) showYield() {
	const exactYields = 100_000
	h.site.yields++
	if h.site.yields <= exactYields {
		h.showSite()
	}
}

// showSite tells the trace where the thread is, if it has moved. A function that calls itself is there once.
func (h *host) showSite() {
	if h.python == nil {
		return
	}
	site := &h.site
	calls, depth := site.spare[:0], 0
	for frame := range h.python.Calls() {
		if len(calls) == 0 || calls[len(calls)-1].code != frame.Code {
			calls = append(calls, call{frame.Code, frame.Line, frame.Library})
		}
		depth++
		if depth == maxSiteDepth {
			break
		}
	}
	site.at, site.spare = h.t.engine.Now(), calls
	if slices.Equal(calls, site.calls) {
		return
	}
	site.calls, site.spare = calls, site.calls
	site.stack = h.process.script.stackOf(calls)
	h.t.emit(trace.AtSite, site.stack, 0)
}

func (s *script) stackOf(calls []call) int32 {
	stack, known := int32(trace.NoStack), len(s.stacks.Stacks)
	for _, c := range slices.Backward(calls) {
		function, ok := s.functions[c.code]
		if !ok {
			dir, file := path.Split(c.code.File)
			name := startOf(c.code.QualifiedName, maxPieceBytes)
			function = s.stacks.Function(trace.FunctionInfo{Name: name, File: file, Dir: dir, Library: c.library})
			s.functions[c.code] = function
		}
		stack = s.stacks.Push(stack, function, c.line)
	}
	s.changed = s.changed || len(s.stacks.Stacks) > known
	return stack
}

// variableName returns what the program calls a part, or "".
func (h *host) variableName(part system.Named) string {
	return system.Name(&h.python.Thread, part, h.scopes()...)
}

func (h *host) scopes() [][]system.Variable { return program.Scopes(h.process.main.python, h.python) }

// laneName returns the name of a new lane, or "" for a thing that only the library knows.
func (h *host) laneName(part system.Named, kind string, shownAnyway bool) string {
	name := h.variableName(part)
	if name == "" && shownAnyway {
		name = fmt.Sprintf("%s:%d", kind, h.python.Line())
	}
	if name == "" {
		return ""
	}
	h.process.script.changed = true
	return h.process.script.laneNames.unique(name)
}

func (h *host) addLock(l *system.Lock) int32 {
	meta := h.t.meta
	if l.Inner || len(meta.Locks) >= spec.MaxEntries {
		return unshown
	}
	name := h.laneName(l, "Lock", !h.python.InLibrary())
	if name == "" {
		return unshown
	}
	meta.Locks = append(meta.Locks, trace.Lock{Name: name})
	return int32(len(meta.Locks) - 1)
}

// addCondition gives waits of one name one entry, since they have no owner to tell apart.
func (h *host) addCondition(part system.Named) int32 {
	return h.process.script.conditionID(cmp.Or(h.variableName(part), program.LibraryCall(h.python)))
}

func (s *script) conditionID(call string) int32 {
	name := program.ShortName(call)
	id, known := s.waitIDs[name]
	switch {
	case known:
		return id
	case len(s.meta.Locks) >= spec.MaxEntries:
		return unshown
	}
	s.waitIDs[name], s.changed = int32(len(s.meta.Locks)), true
	s.meta.Locks = append(s.meta.Locks, trace.Lock{Name: name, Condition: true})
	return s.waitIDs[name]
}

func (h *host) addQueue(g *system.Gauge) int32 {
	meta := h.t.meta
	if len(meta.Queues) >= spec.MaxEntries {
		return unshown
	}
	name := h.laneName(g, "Queue", strings.Contains(program.LibraryCall(h.python), "Queue."))
	if name == "" {
		return unshown
	}
	meta.Queues = append(meta.Queues, trace.Queue{Name: name, Capacity: g.Capacity})
	return int32(len(meta.Queues) - 1)
}

// A nameSet counts the uses of each name.
type nameSet map[string]int

// unique returns the name, with a number if it has been given out before.
func (s nameSet) unique(name string) string {
	name = program.ShortName(name)
	numbered := name
	for s[numbered] > 0 {
		s[name]++
		numbered = fmt.Sprintf("%s #%d", name, s[name])
	}
	s[numbered] = 1
	return numbered
}
