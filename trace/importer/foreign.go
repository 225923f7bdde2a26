package importer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gilscope/trace"
)

// Other tools give each thread's states, and no track for the lock.

// A foreignThread is one thread of another tool's file. Its states may lie over one another.
type foreignThread struct {
	name    string
	process int64
	lock    int // within its process
	main    bool
	edges   []edge
}

// edgeBytes is the most that an edge comes to, with its list's spare room and the span that it begins.
const edgeBytes = 64

// An edge is where a state begins or ends. A sole state also ends all others.
type edge struct {
	at           trace.Time
	state        trace.State
	begins, sole bool
}

func (t *foreignThread) add(state trace.State, start, end trace.Time) {
	if end > start {
		t.edges = append(t.edges, edge{at: start, state: state, begins: true}, edge{at: end, state: state})
	}
}

// spans shows the most telling of the states that are open at each time. An end
// with no begin changes nothing, and a begin with no end lasts until the next end.
func (t *foreignThread) spans(end trace.Time) []span {
	slices.SortStableFunc(t.edges, func(a, b edge) int {
		switch {
		case a.at != b.at || a.begins == b.begins:
			return cmp.Compare(a.at, b.at)
		case a.begins:
			return 1
		}
		return -1
	})
	byWeight := []trace.State{
		trace.InCollector, trace.Holding, trace.WaitingForGIL, trace.RunningNative, trace.Sleeping, trace.Switching, trace.InIO,
	}
	var open [trace.States]bool
	var spans []span
	shown := trace.Absent
	for i, e := range t.edges {
		if e.sole {
			clear(open[:])
		}
		open[e.state] = e.begins
		if !e.sole && i+1 < len(t.edges) && t.edges[i+1].at == e.at {
			continue
		}
		state := trace.Absent
		top := slices.IndexFunc(byWeight, func(s trace.State) bool { return open[s] })
		if top >= 0 {
			state = byWeight[top]
		}
		if state == shown {
			continue
		}
		if shown != trace.Absent {
			spans[len(spans)-1].end = e.at
		}
		shown = state
		if state != trace.Absent {
			spans = append(spans, span{start: e.at, end: end, ref: -1, class: uint8(state)})
		}
	}
	return spans
}

// foreignHistory gives each process one lock, or in Ruby one for each Ractor, with the interval given.
func foreignHistory(meta trace.Meta, interval trace.Time, threads []*foreignThread) *history {
	meta.Imported = trace.FromOtherTool
	h := &history{meta: meta, start: math.MaxInt64, end: math.MinInt64}
	for _, t := range threads {
		for _, e := range t.edges {
			h.start, h.end = min(h.start, e.at), max(h.end, e.at)
		}
	}
	processes := map[int64]int{}
	interpreters := map[[2]int]int{}
	for id, spans := range statesOf(threads, h.end, meta.IsRuby()) {
		t := threads[id]
		if _, known := processes[t.process]; !known {
			processes[t.process] = len(processes)
		}
		process := processes[t.process]
		interpreter, known := interpreters[[2]int{process, t.lock}]
		if !known {
			name := fmt.Sprint("pid ", t.process)
			if t.lock > 0 {
				name += fmt.Sprint(", Ractor ", t.lock+1)
			}
			interpreter = len(interpreters)
			interpreters[[2]int{process, t.lock}], h.gils = interpreter, append(h.gils, new(track))
			h.meta.Interpreters = append(h.meta.Interpreters, trace.Interpreter{
				Name: name, Process: process, Protocol: trace.TimedGIL, SwitchInterval: interval,
			})
		}
		states := new(track)
		for _, s := range spans {
			states.add(s)
		}
		for _, hold := range holdsOf(int32(id), spans) {
			h.gils[interpreter].add(hold)
		}
		h.threads = append(h.threads, states)
		h.meta.Threads = append(h.meta.Threads, trace.Thread{Name: t.name, Group: t.name, Interpreter: interpreter, Main: t.main})
	}
	var overlaps int
	for _, holds := range h.gils {
		overlaps += holds.overlaps()
	}
	if overlaps > 0 {
		h.meta.Notes.Add(trace.Remark, "note.holds_overlap", overlaps)
	}
	return h
}

// statesOf uses up the threads' edges. With ractors, it also finds their
// locks, for which the threads of a process must be next to one another.
func statesOf(threads []*foreignThread, end trace.Time, ractors bool) [][]span {
	states := make([][]span, len(threads))
	first := 0
	for id, t := range threads {
		states[id], t.edges = t.spans(end), nil
		if ractors && (id+1 == len(threads) || threads[id+1].process != t.process) {
			for i, lock := range ractorsOf(states[first : id+1]) {
				threads[first+i].lock = lock
			}
			first = id + 1
		}
	}
	return states
}

func holdsOf(thread int32, spans []span) (holds []span) {
	holding := false
	for _, s := range spans {
		state, last := trace.State(s.class), len(holds)-1
		follows := holding && holds[last].end == s.start
		holding = state == trace.Holding || state == trace.InCollector
		switch {
		case holding && follows:
			holds[last].end = s.end
		case holding:
			holds = append(holds, span{start: s.start, end: s.end, ref: thread})
		case follows && state == trace.WaitingForGIL:
			holds[last].class = uint8(trace.ForRequest)
		}
	}
	return holds
}

// inOrder lists the threads by their ids, with the file's names for them.
func inOrder[T any](d *document, tracks map[trackID]*T, threadOf func(*T) *foreignThread) []*foreignThread {
	var threads []*foreignThread
	for _, id := range slices.SortedFunc(maps.Keys(tracks), func(a, b trackID) int {
		return cmp.Or(cmp.Compare(a.process, b.process), cmp.Compare(a.thread, b.thread))
	}) {
		t := threadOf(tracks[id])
		if t != nil {
			t.name, t.process = cmp.Or(d.names[id], fmt.Sprint("thread ", id.thread)), id.process
			t.main = id.thread == 0 || id.thread == id.process
			threads = append(threads, t)
		}
	}
	return threads
}

// A per4mImporter reads per4m, which records CPython with perf. An outer slice
// runs from request to release, and an inner one is the hold. Its versions call
// them GIL and LOCK, or GIL(take) and GIL.
//
// The later ones also have an instant for each call to take or drop the GIL.
// Those give the waits that --only-lock leaves out, and the true ends of holds:
// a slice lasts until the drop returns, by when another thread has the GIL.
type per4mImporter struct {
	threads        map[trackID]*per4mThread
	found, hasLock bool
}

type per4mThread struct {
	foreignThread
	gil   []edge // of the slices named GIL
	takes []trace.Time
}

func (p *per4mImporter) take(d *document, e *chromeEvent) {
	name := string(e.name)
	if !slices.Contains([]string{"GIL", "LOCK", "GIL(take)", "take", "drop"}, name) {
		return
	}
	t := trackOf(d, &p.threads, e.trackID)
	edges, state := &t.edges, trace.WaitingForGIL
	switch name {
	case "GIL":
		edges = &t.gil
	case "LOCK":
		state, p.hasLock = trace.Holding, true
	}
	d.hold(2 * edgeBytes)
	switch {
	case name == "take":
		t.takes = append(t.takes, e.at)
	case name == "drop":
		t.edges = append(t.edges, edge{at: e.at, state: trace.WaitingForGIL}, edge{at: e.at, state: trace.Holding})
	case e.phase == 'X':
		*edges, p.found = append(*edges, edge{at: e.at, state: state, begins: true}, edge{at: e.at + e.length, state: state}), true
	case strings.ContainsRune("bBeE", rune(e.phase)):
		*edges, p.found = append(*edges, edge{at: e.at, state: state, begins: e.phase == 'b' || e.phase == 'B'}), true
	}
}

func (p *per4mImporter) history(d *document) *history {
	threads := inOrder(d, p.threads, func(t *per4mThread) *foreignThread {
		for _, e := range t.gil {
			if !p.hasLock {
				e.state = trace.Holding
			}
			t.edges = append(t.edges, e)
		}
		if len(t.edges) == 0 {
			return nil
		}
		byTime := func(a, b edge) int { return cmp.Compare(a.at, b.at) }
		last := slices.MaxFunc(t.edges, byTime).at
		for _, at := range t.takes {
			if at < last { // the file does not say whether a later one got the GIL
				t.edges = append(t.edges, edge{at: at, state: trace.WaitingForGIL, begins: true})
			}
		}
		t.add(trace.InIO, slices.MinFunc(t.edges, byTime).at, last)
		return &t.foreignThread
	})
	h := foreignHistory(trace.Meta{Origin: trace.Measured, Engine: "per4m"}, usualInterval, threads)
	h.meta.Notes.Add(trace.Remark, "note.per4m")
	return h
}

const usualInterval = 5 * trace.Millisecond
