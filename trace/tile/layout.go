package tile

import (
	"slices"
	"strconv"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// Format is the version of Layout and Tile.
const Format = 1

// Kind says what a lane shows, and so what its classes and refs mean.
type Kind string

// The kinds of lane. Class 0 is always nothing: free, absent or idle.
const (
	// GILLane: class is the holder's tone, ref the holder, and value the trace.Reason that it let go.
	GILLane Kind = "gil"
	// ThreadLane: class is a trace.State, ref indexes Meta.Steps or is -1, and value names its site or is 0.
	ThreadLane Kind = "thread"
	// LockLane: class is the owner's tone, and ref the owner.
	LockLane Kind = "lock"
	// QueueLane: ref is the number of items, and a bin sums items × time.
	QueueLane Kind = "queue"
	// CoreLane: class is a trace.Use, and ref the thread.
	CoreLane Kind = "core"
	// LoadLane stands for a core in a trace without scheduling: ref is its sampled
	// load in thousandths, and a bin sums that × time.
	LoadLane Kind = "load"
)

// ShowsLevels reports whether a span's ref is a height to draw.
func (k Kind) ShowsLevels() bool { return k == QueueLane || k == LoadLane }

const (
	// Tones is the number of colours that tell holders apart. They are classes 1 to Tones.
	Tones      = 6
	levelClass = 1 // the only class of a QueueLane or a LoadLane
	foldAbove  = 8 // more like lanes than this are folded into one
)

// A Layout lists the lanes of a run, as far as it has got.
type Layout struct {
	Format int         `json:"format"`
	Meta   *trace.Meta `json:"meta"`
	Lanes  []Lane      `json:"lanes"`
	End    trace.Time  `json:"end_ns"`
	Done   bool        `json:"done"`
	Ending string      `json:"ending,omitempty"`
	// Tones has each thread's colour, which is its class in the lanes of GILs and locks.
	Tones []int `json:"tones"`
	// States, Uses and Marks are those that occur, for the legend.
	States []int `json:"states"`
	Uses   []int `json:"uses"`
	Marks  []int `json:"marks"`
}

// A Lane is one row of the timeline or, if it has Members, a fold that sums them.
type Lane struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Index is the number of its thread, interpreter, core, lock or queue; for a fold, its first member's.
	Index   int    `json:"index"`
	Name    string `json:"name"`
	Members []Lane `json:"members,omitempty"`
}

// AllThreads is the id of the fold of every thread.
const AllThreads = "threads"

// Layout describes the run so far.
func (ix *Index) Layout() Layout {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	l := Layout{Format: Format, Meta: ix.meta, End: ix.now, Done: ix.done, Lanes: []Lane{}, Tones: []int{}}
	if ix.done {
		l.Ending = ix.ending.String()
	}
	l.Lanes = append(l.Lanes, ix.lanes(GILLane)...)
	l.Lanes = append(l.Lanes, ix.threadLanes()...)
	l.Lanes = append(l.Lanes, ix.lanes(LockLane)...)
	l.Lanes = append(l.Lanes, ix.lanes(QueueLane)...)
	if ix.meta.Scheduled {
		l.Lanes = append(l.Lanes, ix.lanes(CoreLane)...)
	} else if ix.sampled {
		l.Lanes = append(l.Lanes, ix.lanes(LoadLane)...)
	}

	var states, uses, marks [classesMax]bool
	for _, t := range ix.threads {
		l.Tones = append(l.Tones, int(t.tone))
		t.spans.occurring(&states)
		t.marks.occurring(&marks)
	}
	for _, q := range ix.queues {
		q.marks.occurring(&marks)
	}
	if ix.meta.Scheduled {
		for _, c := range ix.cores {
			c.spans.occurring(&uses)
		}
	}
	l.States, l.Uses, l.Marks = classList(states), classList(uses), classList(marks)
	return l
}

// OverBudget reports whether the run has ended at a budget.
func (ix *Index) OverBudget() bool {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	return ix.done && ix.ending == trace.OverBudget
}

func (k *track) occurring(classes *[classesMax]bool) {
	classes[k.openClass] = true
	for class, total := range k.totals {
		classes[class] = classes[class] || total > 0
	}
}

func classList(classes [classesMax]bool) []int {
	list := []int{}
	for class := 1; class < classesMax; class++ {
		if classes[class] {
			list = append(list, class)
		}
	}
	return list
}

func (ix *Index) lanes(kind Kind) []Lane {
	var lanes []Lane
	for i := range ix.count(kind) {
		empty := kind == GILLane && ix.meta.Interpreters[i].Protocol == trace.NoGIL || kind == LockLane && ix.meta.Locks[i].Condition
		if !empty {
			lanes = append(lanes, ix.lane(kind, i))
		}
	}
	if len(lanes) <= foldAbove {
		return lanes
	}
	return []Lane{{ID: string(kind) + "s", Kind: kind, Index: lanes[0].Index, Members: lanes}}
}

func (ix *Index) threadLanes() []Lane {
	sizes := groupSizes(ix.meta.Threads)
	folds := map[string]int{}
	var lanes []Lane
	for i, t := range ix.meta.Threads {
		lane := ix.lane(ThreadLane, i)
		if sizes[t.Group] <= foldAbove {
			lanes = append(lanes, lane)
			continue
		}
		at, ok := folds[t.Group]
		if !ok {
			at, folds[t.Group] = len(lanes), len(lanes)
			lanes = append(lanes, Lane{ID: "group:" + strconv.Itoa(i), Kind: ThreadLane, Index: i, Name: t.Group})
		}
		lanes[at].Members = append(lanes[at].Members, lane)
	}
	if ix.meta.Origin != trace.Simulated { // An experiment's author chose the order.
		interpreter := func(lane Lane) int { return ix.meta.Threads[lane.Index].Interpreter }
		slices.SortStableFunc(lanes, func(a, b Lane) int { return interpreter(a) - interpreter(b) })
	}
	return lanes
}

func groupSizes(threads []trace.Thread) map[string]int {
	sizes := map[string]int{}
	for _, t := range threads {
		if t.Group != "" {
			sizes[t.Group]++
		}
	}
	return sizes
}

func (ix *Index) lane(kind Kind, i int) Lane {
	lane := Lane{ID: string(kind) + ":" + strconv.Itoa(i), Kind: kind, Index: i}
	switch kind {
	case GILLane:
		lane.Name = ix.meta.Interpreters[i].Name
	case ThreadLane:
		lane.Name = ix.meta.Threads[i].Name
	case LockLane:
		lane.Name = ix.meta.Locks[i].Name
	case QueueLane:
		lane.Name = ix.meta.Queues[i].Name
	case CoreLane, LoadLane:
	}
	return lane
}

// count is the number of lanes of a kind, or -1 if there is no such kind.
func (ix *Index) count(kind Kind) int {
	switch kind {
	case GILLane:
		return len(ix.gils)
	case ThreadLane:
		return len(ix.threads)
	case LockLane:
		return len(ix.locks)
	case QueueLane:
		return len(ix.queues)
	case CoreLane, LoadLane:
		return len(ix.cores)
	default:
		return -1
	}
}

func (ix *Index) row(kind Kind, i int) *row {
	switch kind {
	case GILLane:
		return &ix.gils[i].row
	case ThreadLane:
		return &ix.threads[i].row
	case LockLane:
		return ix.locks[i]
	case QueueLane:
		return ix.queues[i]
	default:
		return ix.cores[i]
	}
}

// rows resolves a lane's id: "thread:3" is one row, "threads" folds all of a
// kind, and "group:3" folds the threads that are like thread 3.
func (ix *Index) rows(id string) (rows []*row, fold bool, err error) {
	name, number, single := strings.Cut(id, ":")
	i, err := strconv.Atoi(number)
	numbered := err == nil && i >= 0
	kind, plural := strings.CutSuffix(name, "s")
	switch {
	case plural && !single && ix.count(Kind(kind)) >= 0:
		for i := range ix.count(Kind(kind)) {
			rows = append(rows, ix.row(Kind(kind), i))
		}
		return rows, true, nil
	case name == "group" && numbered && i < len(ix.threads):
		for j, t := range ix.threads {
			if ix.meta.Threads[j].Group == ix.meta.Threads[i].Group {
				rows = append(rows, &t.row)
			}
		}
		return rows, true, nil
	case numbered && i < ix.count(Kind(name)):
		return []*row{ix.row(Kind(name), i)}, false, nil
	}
	return nil, false, words.Error("server.no_such_lane", id)
}

// A toneAssigner gives each thread the next tone, except that a folded group shares one.
type toneAssigner struct {
	assigned int
	groups   map[string]uint8
}

// assign returns the tones of the threads from the known-th on.
func (d *toneAssigner) assign(threads []trace.Thread, known int) []uint8 {
	if d.groups == nil {
		d.groups = map[string]uint8{}
	}
	sizes := groupSizes(threads)
	var tones []uint8
	for _, t := range threads[min(known, len(threads)):] {
		tone, ok := d.groups[t.Group]
		if !ok || sizes[t.Group] <= foldAbove {
			tone = uint8(1 + d.assigned%Tones)
			d.assigned++
		}
		if !ok {
			d.groups[t.Group] = tone
		}
		tones = append(tones, tone)
	}
	return tones
}
