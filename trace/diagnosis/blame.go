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
	d := &Diagnosis{
		Origin: x.meta.Origin, Range: x.window().inSeconds(), FunctionsSampled: len(x.meta.Steps) == 0,
		Functions: x.functions(), Pairs: x.pairs(), Calls: x.rankCalls(), Worst: x.worstWait(),
	}
	var waited, caused trace.Time
	var living []int
	for id := range x.threads {
		t := &x.threads[id]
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
	t := &x.threads[id]
	histogram := []int64{}
	for length, count := range t.waits.All() {
		bar := bits.Len64(uint64(length / trace.Microsecond))
		histogram = trace.Extend(histogram, bar+1, 0)
		histogram[bar] += count
	}
	return Thread{
		Name: x.meta.Threads[id].Name, Split: x.split(x.divide(&t.ledger)),
		Waits: t.waits.Distribution(), Histogram: histogram, Longest: t.longest.inSeconds(),
	}
}

// functions joins the places that differ only in their lines.
func (x *Examiner) functions() []Function {
	var guilty []int32
	for i := range x.places {
		if i > 0 && x.places[i].caused > 0 {
			guilty = append(guilty, int32(i))
		}
	}
	var functions []Function
	index := map[Function]int{}
	for _, i := range largest(guilty, len(guilty), func(i int32) trace.Time { return x.places[i].caused }) {
		site, p := *x.siteOf(i), &x.places[i]
		key := Function{Site: site, Before: 2*p.before > p.caused}
		key.Site.Frame.Line, key.Site.Caller.Line = 0, 0
		if _, known := index[key]; !known {
			index[key], functions = len(functions), append(functions, Function{Site: site, Before: key.Before})
		}
		f := &functions[index[key]]
		f.Caused += p.caused.Seconds()
		f.Collecting += p.collecting.Seconds()
		f.LongestHold = max(f.LongestHold, p.longestHold.Seconds())
	}
	return largest(functions, listedMax, func(f Function) float64 { return f.Caused })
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

// inOrder lists what is known of haunts, the same way every time.
func inOrder[T any](known map[haunt]T) []T {
	var list []T
	for _, at := range slices.SortedFunc(maps.Keys(known), func(a, b haunt) int {
		return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.crew.members[0], b.crew.members[0]))
	}) {
		list = append(list, known[at])
	}
	return list
}

func (x *Examiner) rankCalls() []Call {
	var calls []Call
	for _, c := range inOrder(x.calls) {
		who := x.nameCrew(c.crew)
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
		Spell: span{w.first.at, w.last.at}.inSeconds(), Split: x.split(x.divideSpell()),
	}
	if w.behind.thread != trace.NoThread {
		wait.Holder, wait.Site = x.meta.Threads[w.behind.thread].Name, x.siteOf(w.behind.site)
	}
	return wait
}
