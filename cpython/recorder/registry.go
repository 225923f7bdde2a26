package recorder

import (
	"regexp"
	"slices"
	"strconv"

	"gilscope/internal/words"
	"gilscope/trace"
)

// Limits that keep a recording's memory bounded however long it runs. Past the
// first two, a newcomer takes the place of one that has ended.
const (
	manyInterpreters = 256
	manyLanes        = 1000
	maxLanes         = 50_000
	maxNotes         = 32
	maxUnrecorded    = 8
	maxCores         = 8192
	maxInterval      = 1 << 50 // microseconds
)

// A registry numbers the interpreters, threads and sites of a recording. Its lists
// are shared with every Meta given out, so an entry changes only in a copy.
type registry struct {
	meta    trace.Meta
	changed bool
	// verbatim keeps names as they are, and gives every thread a lane of its own.
	verbatim bool

	spareInterpreters map[trace.Protocol][]int32
	spareLanes        map[int32][]trace.ThreadID // by interpreter
	names             map[string]int
	stacks            trace.StackTable
	numbered          *regexp.Regexp

	processes map[int32]*process
	threads   map[int32]*thread
	recent    [64]*thread // by id, in front of threads
	live      []*thread

	descendants map[int32]*descendant

	pythons  int   // processes so far
	probed   bool  // the probe got into some program
	unprobed error // the last program that it could not be handed to, and why
	refusal  error // why the last Python could not be recorded
}

func newRegistry(meta trace.Meta) registry {
	return registry{
		meta:              meta,
		spareInterpreters: map[trace.Protocol][]int32{},
		spareLanes:        map[int32][]trace.ThreadID{},
		names:             map[string]int{},
		numbered:          regexp.MustCompile(`(.)[-_ ]\d+( \(.*\))?$`),
		processes:         map[int32]*process{},
		descendants:       map[int32]*descendant{},
		threads:           map[int32]*thread{},
	}
}

func (r *registry) note(kind trace.NoteKind, id words.ID, values ...any) {
	if len(r.meta.Notes) < maxNotes && r.meta.Notes.Add(kind, id, values...) {
		r.changed = true
	}
}

func (r *registry) needCores(cores int) {
	if cores > r.meta.Cores {
		r.meta.Cores, r.changed = cores, true
	}
}

func (r *registry) addInterpreter(in trace.Interpreter) int32 {
	spare := r.spareInterpreters[in.Protocol]
	if len(r.meta.Interpreters) >= manyInterpreters && len(spare) > 0 && !r.verbatim {
		r.note(trace.Remark, "note.many_interpreters", manyInterpreters)
		r.spareInterpreters[in.Protocol] = spare[1:]
		return spare[0]
	}
	r.meta.Interpreters, r.changed = append(r.meta.Interpreters, in), true
	return int32(len(r.meta.Interpreters) - 1)
}

// addLane gives a thread a lane in an interpreter, or NoThread if there is none left.
func (r *registry) addLane(t *thread, g *gil) trace.ThreadID {
	lane := r.laneOf(t, g)
	spare := r.spareLanes[g.index]
	like := slices.IndexFunc(spare, func(id trace.ThreadID) bool { return r.meta.Threads[id].Name == lane.Name })
	if like < 0 && len(spare) > 0 && !r.verbatim && (len(r.meta.Threads) >= manyLanes || len(r.meta.Interpreters) >= manyInterpreters) {
		r.note(trace.Remark, "note.many_threads")
		like = max(0, slices.IndexFunc(spare, func(id trace.ThreadID) bool { return r.meta.Threads[id].Group == lane.Group }))
	}
	if like >= 0 {
		id := spare[like]
		r.spareLanes[g.index] = slices.Delete(spare, like, like+1)
		return id
	}
	if len(r.meta.Threads) >= maxLanes {
		r.note(trace.NotRecorded, "note.threads_not_recorded", maxLanes)
		return trace.NoThread
	}
	r.meta.Threads, r.changed = append(r.meta.Threads, r.unique(lane)), true
	return trace.ThreadID(len(r.meta.Threads) - 1)
}

func (r *registry) laneOf(t *thread, g *gil) trace.Thread {
	suffix := g.suffix
	if r.verbatim {
		suffix = ""
	}
	return trace.Thread{
		Name: t.name + suffix, Group: r.numbered.ReplaceAllString(t.name, "$1$2") + suffix,
		Interpreter: int(g.index), Main: t.id == t.process.id, Daemon: t.daemon,
	}
}

// unique numbers the lanes that would share a name, since findings refer to them by it.
func (r *registry) unique(lane trace.Thread) trace.Thread {
	r.names[lane.Name]++
	if r.names[lane.Name] > 1 {
		lane.Name += " #" + strconv.Itoa(r.names[lane.Name])
	}
	return lane
}

// rename takes only a thread's first new name: some put their current job in it.
func (r *registry) rename(t *thread, name string) {
	if t.renamed || name == t.name || len(r.names) >= 2*maxLanes {
		return
	}
	t.name, t.renamed = name, true
	r.meta.Threads, r.changed = slices.Clone(r.meta.Threads), true
	r.meta.Threads[t.lane] = r.unique(r.laneOf(t, t.gil))
}
