package diagnosis

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"gilscope/trace"
)

const (
	listedMax  = 50
	threadsMax = 500
)

// blame ranks the evidence.
func (x *Examiner) blame() *Diagnosis {
	x.preferSamples()
	d := &Diagnosis{
		Origin: x.meta.Origin, Range: x.window().inSeconds(), FunctionsSampled: !x.exact,
		Groups: x.sumUpGroups(), Handlers: x.sumUpHandlers(), Profile: x.profile(),
		Functions: x.functions(), Pairs: x.pairs(), Calls: x.rankCalls(), Worst: x.worstWait(),
	}
	var waited, caused trace.Time
	var living []int
	for id := range x.threads {
		t := x.threads[id]
		waited, caused = waited+t.waited(), caused+t.caused
		if t.caused > 0 {
			d.Holders = append(d.Holders, Holder{x.meta.Threads[id].Name, t.held.Seconds(), t.caused.Seconds()})
		}
		if t.life() > 0 {
			living = append(living, id)
		}
	}
	d.Waited, d.Caused = waited.Seconds(), caused.Seconds()
	d.Holders = largest(d.Holders, listedMax, func(h Holder) float64 { return h.Caused })
	d.Threads = []Thread{}
	for _, id := range largest(living, threadsMax, func(id int) trace.Time { return x.threads[id].waited() }) {
		d.Threads = append(d.Threads, x.sumUp(id))
	}
	d.MoreThreads = len(living) - len(d.Threads)
	return d
}

func (x *Examiner) window() span { return span{x.from, x.now} }

// largest sorts a list in place, keeping the order of equals, and returns at most n of it.
func largest[T any, N cmp.Ordered](list []T, n int, size func(T) N) []T {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(size(b), size(a)) })
	return append([]T{}, list[:min(n, len(list))]...)
}

func (x *Examiner) sumUp(id int) Thread {
	t := x.threads[id]
	histogram := []int64{}
	for length, count := range t.waits.All() {
		bar := bits.Len64(uint64(length / trace.Microsecond))
		histogram = trace.Extend(histogram, bar+1, 0)
		histogram[bar] += count
	}
	return Thread{
		Name: x.meta.Threads[id].Name, Split: x.split(t.times),
		Waits: t.waits.Distribution(), Histogram: histogram, Longest: t.longest.inSeconds(),
	}
}

func (x *Examiner) sumUpGroups() []Group {
	var groups []Group
	for _, g := range x.groups {
		if g.jobs > 0 {
			loop := slices.ContainsFunc(g.members, func(id trace.ThreadID) bool { return x.threads[id].home.loop })
			spent := x.workOf(g.members)
			groups = append(groups, Group{x.nameGroup(g), g.name, span{g.first, g.last}.inSeconds(),
				x.takesWork(g.members) || g.inPool, loop, g.latency.Distribution(), x.splitPart(spent.times, g.members[0])})
		}
	}
	return largest(groups, listedMax, func(g Group) float64 { return g.Latency.Total })
}

// sumUpHandlers puts the slowest jobs first.
func (x *Examiner) sumUpHandlers() []Handler {
	var handlers []Handler
	for _, h := range inOrder(x.handlers) {
		slowest := &h.slowest
		handler := Handler{
			Threads: x.nameGroup(h.group), Latency: h.latency.Distribution(), Split: x.splitPart(h.times, slowest.thread),
			Slowest: Job{x.meta.Threads[slowest.thread].Name, slowest.inSeconds(), x.splitPart(slowest.times, slowest.thread)},
		}
		if h.site != 0 {
			handler.Function = new(x.frameOf(h.site))
		}
		handlers = append(handlers, handler)
	}
	return largest(handlers, listedMax, func(h Handler) float64 { return *h.Latency.Max })
}

func (x *Examiner) pairs() []Pair {
	var pairs []Pair
	for i := range x.gils {
		g, index := &x.gils[i], map[[2]Party]int{}
		g.handTo(nil)
		for _, waiter := range g.all {
			for holder, waited := range waiter.waitedFor {
				if waited == 0 {
					continue
				}
				key := [2]Party{x.nameParty(waiter), x.nameParty(g.all[holder])}
				if _, known := index[key]; !known {
					index[key], pairs = len(pairs), append(pairs, Pair{Waiter: key[0], Holder: key[1]})
				}
				pairs[index[key]].Waited += waited.Seconds()
			}
		}
	}
	return largest(pairs, listedMax, func(p Pair) float64 { return p.Waited })
}

// inOrder lists what is known of the places of groups, the same way every time.
func inOrder[T any](known map[groupPlace]T) []T {
	var list []T
	for _, at := range slices.SortedFunc(maps.Keys(known), func(a, b groupPlace) int {
		return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.group.members[0], b.group.members[0]))
	}) {
		list = append(list, known[at])
	}
	return list
}

func (x *Examiner) rankCalls() []Call {
	var calls []Call
	for _, c := range inOrder(x.calls) {
		who := x.nameGroup(c.group)
		if c.thread != trace.NoThread {
			who = x.nameThread(c.thread)
		}
		r, convoy := c.all, c.isConvoy()
		if convoy {
			r = c.inConvoy
		}
		calls = append(calls, Call{*x.siteOf(c.site), who, r.count, r.away.Seconds(), r.waited.Seconds(), convoy})
	}
	return largest(calls, listedMax, func(c Call) float64 { return c.Waited })
}

func (x *Examiner) worstWait() *Wait {
	w := &x.worst
	if w.length() == 0 {
		return nil
	}
	wait := &Wait{
		Thread: x.meta.Threads[w.thread].Name, Range: w.inSeconds(),
		Spell: w.job.inSeconds(), Split: x.splitPart(w.spent, w.thread),
	}
	if w.behind.thread != trace.NoThread {
		wait.Holder, wait.Site = x.meta.Threads[w.behind.thread].Name, x.siteOf(w.behind.site)
	}
	return wait
}
