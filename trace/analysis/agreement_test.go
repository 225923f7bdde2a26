package analysis

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

// A screen is what the page shows of one moment: the sentence, the panels and the lanes.
// Its threads are called T0, T1 and so on, its locks L0 and its queues Q0.
type screen struct {
	*Moment
	run *trace.Trace
	// lanes has the span under the playhead in each lane, or none.
	lanes map[tile.Kind][]laneSpan
}

type laneSpan struct{ class, ref int }

func screenAt(t *testing.T, run *trace.Trace, m *Moment, index *tile.Index, lanes []tile.Lane) screen {
	t.Helper()
	at := m.At
	s := screen{Moment: m, run: run, lanes: map[tile.Kind][]laneSpan{}}
	for kind, count := range map[tile.Kind]int{
		tile.ThreadLane: len(run.Meta.Threads), tile.GILLane: len(run.Meta.Interpreters), tile.CoreLane: run.Meta.Cores,
		tile.LockLane: len(run.Meta.Locks), tile.QueueLane: len(run.Meta.Queues),
	} {
		s.lanes[kind] = slices.Repeat([]laneSpan{{ref: none}}, count)
	}
	var read func(lanes []tile.Lane)
	read = func(lanes []tile.Lane) {
		for _, lane := range lanes {
			if len(lane.Members) > 0 {
				read(lane.Members)
				continue
			}
			cut, err := index.Tile(tile.Key{Index: int64(at / tile.Bins)}, []string{lane.ID})
			if err != nil {
				t.Fatal(err)
			}
			spans := cut.Lanes[0].Spans
			for i := range spans.Start {
				if spans.Start[i] <= at && at < spans.End[i] && spans.Class[i] != 0 {
					s.lanes[lane.Kind][lane.Index] = laneSpan{spans.Class[i], int(spans.Ref[i])}
				}
			}
		}
	}
	read(lanes)
	return s
}

func (s screen) is(thread int, states ...trace.State) bool {
	return slices.Contains(states, trace.State(s.lanes[tile.ThreadLane][thread].class))
}

func (s screen) count(states ...trace.State) (n int) {
	for thread := range s.run.Meta.Threads {
		if s.is(thread, states...) {
			n++
		}
	}
	return n
}

// core returns the core in whose lane a thread is, or none.
func (s screen) core(thread int) int {
	return slices.IndexFunc(s.lanes[tile.CoreLane], func(span laneSpan) bool { return span.ref == thread })
}

func (s screen) onCore(thread int) bool { return s.core(thread) != none }
func (s screen) waits(thread int) bool  { return s.is(thread, trace.WaitingForGIL) }
func (s screen) owner(lock int) int     { return s.lanes[tile.LockLane][lock].ref }
func (s screen) depth(queue int) int    { return max(s.lanes[tile.QueueLane][queue].ref, 0) }
func (s screen) holds(thread int) bool  { return s.holder(thread) == thread }

// holder returns who is in the lane of a thread's GIL, or none.
func (s screen) holder(thread int) int {
	return s.lanes[tile.GILLane][s.run.Meta.Threads[thread].Interpreter].ref
}

// gil returns the panel of a thread's GIL.
func (s screen) gil(thread int) GILMoment { return s.GILs[s.run.Meta.Threads[thread].Interpreter] }

// asksWithin says whether a thread asks for a drop within some time, and before the GIL is released.
func (s screen) asksWithin(thread int, length trace.Time) bool {
	for _, e := range s.run.Events {
		switch {
		case e.At <= s.At:
		case e.At >= s.At+length || e.Kind == trace.Release && int(e.Thread) == s.holder(thread):
			return false
		case e.Kind == trace.DropRequest && int(e.Thread) == thread:
			return true
		}
	}
	return false
}

// panelFault returns the first thing in the panels that the lanes contradict.
func (s screen) panelFault() string {
	name := func(thread int) string {
		if thread == none {
			return ""
		}
		return s.run.Meta.Threads[thread].Name
	}
	for _, thread := range s.Threads {
		id, _ := strconv.Atoi(thread.Name[1:])
		if lane := trace.State(s.lanes[tile.ThreadLane][id].class); thread.State != lane.String() {
			return fmt.Sprintf("%s is %s, and in its lane %s", thread.Name, thread.State, lane)
		}
	}
	for i, core := range s.Cores {
		if lane := s.lanes[tile.CoreLane][i]; core != (CoreMoment{name(lane.ref), trace.Use(lane.class).String()}) {
			return fmt.Sprintf("core %d has %v, and in its lane %v", i, core, lane)
		}
	}
	waiters := 0
	for i, g := range s.GILs {
		waiters += g.WaiterCount
		if lane := name(s.lanes[tile.GILLane][i].ref); g.Holder != lane {
			return fmt.Sprintf("the holder is %q, and in the lane %q", g.Holder, lane)
		}
		asker := slices.ContainsFunc(g.Waiters, func(w Waiter) bool { return w.Name == g.DropRequest })
		if g.DropRequest != "" && (!asker || g.Holder == "") {
			return fmt.Sprintf("%s asks %q for a drop", g.DropRequest, g.Holder)
		}
	}
	if waiters != s.count(trace.WaitingForGIL) {
		return fmt.Sprintf("%d wait, and in the lanes %d", waiters, s.count(trace.WaitingForGIL))
	}
	for i, lock := range s.Locks {
		if lock.Owner != name(s.owner(i)) {
			return fmt.Sprintf("%s has the owner %q, and in its lane %q", lock.Name, lock.Owner, name(s.owner(i)))
		}
	}
	for i, queue := range s.Queues {
		if queue.Depth != int64(s.depth(i)) {
			return fmt.Sprintf("%s holds %d, and in its lane %d", queue.Name, queue.Depth, s.depth(i))
		}
	}
	return ""
}

// A claim is a phrase, and what must be on the screen when a sentence has it.
// Each # is a number, and n has them in order. ~ is any text within a clause.
type claim struct {
	phrase string
	holds  func(s screen, n []int) bool
}

func inState(phrase string, onCore bool, states ...trace.State) claim {
	return claim{phrase, func(s screen, n []int) bool { return s.is(n[0], states...) && s.onCore(n[0]) == onCore }}
}

// heldAgainst claims that the phrase's first thread waits for the GIL, and that its second holds it.
func heldAgainst(phrase string, also func(s screen, waiter, holder int) bool) claim {
	return claim{phrase, func(s screen, n []int) bool {
		return s.waits(n[0]) && s.holder(n[0]) == n[1] && (also == nil || also(s, n[0], n[1]))
	}}
}

func offCore(s screen, waiter, _ int) bool { return !s.onCore(waiter) }

var claims = []claim{
	inState("T# is running Python(?:[.;]|, and)", true, trace.Holding, trace.RunningFree),
	inState("T# is in C code, holding", true, trace.HoldingNative),
	inState("T# is in C code(?:[.;]|, and)", true, trace.RunningNative),
	inState("T# is off its core", false, trace.HoldingStalled),
	inState("T# is letting go of the GIL(?:[.;]|, and)", true, trace.Switching),
	inState("T# is ~, but off its core", false,
		trace.RunningFree, trace.RunningNative, trace.Switching, trace.InCollector),
	inState("T# is waiting for a core", false, trace.WaitingForCore),
	inState("T# is waiting for I/O", false, trace.InIO),
	inState("T# is asleep", false, trace.Sleeping),
	inState("T# is blocked", false, trace.Blocked),
	inState("T# is on a core, on its way", true, trace.Blocked, trace.InIO, trace.Sleeping),
	inState("T# waits for (?:an item|room|a result|a message)", false, trace.Blocked, trace.InIO),
	inState("T# waits for ~; it sleeps", false, trace.Blocked, trace.RunningNative),
	inState("T# has (?:blocked|lost its core) (?:without|but)", false, trace.HoldingStalled),
	inState("T# is in C code that keeps", true, trace.HoldingNative),
	inState("T# goes to sleep until the GIL", false, trace.WaitingForGIL),
	{"T# is waiting for the GIL", func(s screen, n []int) bool { return s.waits(n[0]) }},
	{"T# has finished", func(s screen, n []int) bool { return s.is(n[0], trace.Absent) }},
	{"(?:but|^) ?T# waits for (?:T. to end|the lock)", func(s screen, n []int) bool {
		return !s.waits(n[0]) && !s.onCore(n[0])
	}},

	heldAgainst("T# asks for the GIL, but T# holds", nil),
	heldAgainst("T# waits for the GIL, which T# holds", nil),
	heldAgainst("T# has waited ~, because T#", nil),
	heldAgainst("T# has waited ~, and the GIL has meanwhile gone to T#", nil),
	heldAgainst("T# woke after ~, but T# had", nil),
	heldAgainst("T# sleeps until the ticker runs out and T#", offCore),
	heldAgainst("T# has been woken, but is not on a core yet, and T#", offCore),
	heldAgainst("T# waits for a core, and T# holds", offCore),
	heldAgainst("The interval of T# is up, but it can ask T#", func(s screen, waiter, _ int) bool {
		return !s.onCore(waiter) && *s.gil(waiter).Timer == 0
	}),
	heldAgainst("T# is on a core, but T# holds", func(s screen, waiter, _ int) bool { return s.onCore(waiter) }),
	heldAgainst("T# (?:has asked|asks) T# to drop", func(s screen, waiter, _ int) bool {
		return s.gil(waiter).DropRequest != ""
	}),
	heldAgainst("T# must wait another ~ before it may ask T#", func(s screen, waiter, _ int) bool {
		left := *s.gil(waiter).Timer
		said := strings.Contains(s.Why.String(), "another "+words.FormatSeconds(left.Seconds())+" before")
		return said && left > 0 && !s.asksWithin(waiter, left)
	}),

	{"T# asks for the GIL, which is free", func(s screen, n []int) bool { return s.holder(n[0]) == none }},
	{"T# goes to sleep until the GIL", func(s screen, n []int) bool { return s.holder(n[0]) != none }},
	{"and T# is on a core to try for it", func(s screen, n []int) bool {
		return s.waits(n[0]) && s.onCore(n[0]) && s.holder(n[0]) == none
	}},
	{"a waiter has to wake up and take it", func(s screen, _ []int) bool {
		awake := map[int]bool{} // by the interpreter, if its GIL is free and awaited
		for id, thread := range s.run.Meta.Threads {
			if s.waits(id) && s.holder(id) == none {
				awake[thread.Interpreter] = awake[thread.Interpreter] || s.onCore(id)
			}
		}
		for _, some := range awake {
			if !some {
				return true
			}
		}
		return false
	}},
	{"T# (?:re)?takes the GIL", func(s screen, n []int) bool { return s.holds(n[0]) }},
	{"The GIL passes from T\\d+ to T#", func(s screen, n []int) bool { return s.holds(n[0]) }},
	{"T# (?:releases the GIL(?: to| for|,| after)|sees the drop request)", func(s screen, n []int) bool {
		return !s.holds(n[0])
	}},
	{"T# (?:runs Python, and|takes the GIL back, as) nobody else wants", func(s screen, n []int) bool {
		return s.holds(n[0]) && s.gil(n[0]).WaiterCount == 0
	}},
	{"# threads run Python at once", func(s screen, n []int) bool { return s.computing(trace.OnPython) >= n[0] }},
	{"# threads run C code at once", func(s screen, n []int) bool { return s.computing(trace.OnNative) >= n[0] }},
	{"none of the other \\d+ threads is waiting", func(s screen, _ []int) bool {
		return s.count(trace.WaitingForGIL) == 0
	}},
	{"T# has been collecting", func(s screen, n []int) bool {
		return s.is(n[0], trace.InCollector, trace.HoldingStalled, trace.WaitingForCore)
	}},

	{"T# gets core #", func(s screen, n []int) bool { return s.core(n[0]) == n[1] }},
	{"takes core \\d+ from T#", func(s screen, n []int) bool { return !s.onCore(n[0]) }},
	{"T# blocks, and leaves", func(s screen, n []int) bool { return !s.onCore(n[0]) }},
	{"The wait of T# is over, and now it needs a core", func(s screen, n []int) bool { return !s.onCore(n[0]) }},
	{"T# must reach a core", func(s screen, n []int) bool { return s.waits(n[0]) && !s.onCore(n[0]) }},
	{"T# cannot run until the next period", func(s screen, n []int) bool { return !s.onCore(n[0]) }},

	{"T# takes the lock L#", func(s screen, n []int) bool { return s.owner(n[1]) == n[0] }},
	{"frees the lock L#", func(s screen, n []int) bool { return s.owner(n[0]) == none }},
	{"the (?:lock|mutex) L#, which T# holds", func(s screen, n []int) bool { return s.owner(n[0]) == n[1] }},
	{"Q#, which (?:now holds|leaves) #", func(s screen, n []int) bool { return s.depth(n[0]) == n[1] }},
}

// computing counts the cores that are put to a use.
func (s screen) computing(use trace.Use) (n int) {
	for _, core := range s.lanes[tile.CoreLane] {
		if core.class == int(use) {
			n++
		}
	}
	return n
}

// A checker checks moments, and counts how often it has met each claim.
type checker struct {
	*testing.T
	patterns []*regexp.Regexp
	met      []int
	faults   map[string]bool
}

func newChecker(t *testing.T) *checker {
	marks := strings.NewReplacer("#", `(\d+)`, "~", `[^;]*?`)
	patterns := each(claims, func(i int) *regexp.Regexp { return regexp.MustCompile(marks.Replace(claims[i].phrase)) })
	return &checker{t, patterns, make([]int, len(claims)), map[string]bool{}}
}

// watch checks a run at random moments: at an event, or between it and the next.
func (r *checker) watch(name string, run *trace.Trace, moments int) {
	for i := range run.Meta.Threads {
		run.Meta.Threads[i].Name = fmt.Sprint("T", i)
	}
	for i := range run.Meta.Locks {
		run.Meta.Locks[i].Name = fmt.Sprint("L", i)
	}
	for i := range run.Meta.Queues {
		run.Meta.Queues[i].Name = fmt.Sprint("Q", i)
	}
	index, x, random := tile.NewIndex(), inSegments(run, 64), rand.New(rand.NewPCG(1, uint64(len(run.Events))))
	if err := tracetest.Replay(run)(index); err != nil {
		r.Fatal(err)
	}
	lanes := index.Layout().Lanes
	for range moments {
		i := random.IntN(len(run.Events) - 1)
		at, next := run.Events[i].At, run.Events[i+1].At
		if next > at && random.IntN(4) > 0 {
			at += trace.Time(random.Int64N(int64(next - at)))
		}
		if at < run.Events[len(run.Events)-1].At { // where the lanes end
			r.judge(name, screenAt(r.T, run, x.Moment(at), index, lanes))
		}
	}
}

// judge reports each kind of fault once.
func (r *checker) judge(name string, s screen) {
	if fault := s.panelFault(); fault != "" && !r.faults["panel"] {
		r.faults["panel"] = true
		r.Errorf("%s at %d ns: %s", name, s.At, fault)
	}
	for i, c := range claims {
		for _, match := range r.patterns[i].FindAllStringSubmatch(s.Why.String(), -1) {
			r.met[i]++
			numbers := each(match[1:], func(i int) int { n, _ := strconv.Atoi(match[1+i]); return n })
			if !c.holds(s, numbers) && !r.faults[c.phrase] {
				r.faults[c.phrase] = true
				r.Errorf("%s at %d ns: %q is false in %q; the lanes have %v", name, s.At, match[0], s.Why.String(), s.lanes)
			}
		}
	}
}

func TestSentencePanelsAndLanesAgree(t *testing.T) {
	r := newChecker(t)
	for seed := range int64(300) {
		r.watch(fmt.Sprint("seed ", seed), randomRun(t, seed, 1000), 25)
	}
	for i, met := range r.met {
		if met == 0 {
			t.Errorf("no sentence said %q, so that claim checks nothing", claims[i].phrase)
		}
	}
}
