package diagnosis

import (
	"cmp"
	"maps"
	"slices"

	"gilscope/trace"
)

// This file puts time down to places. Where a thread waits is exact. Where it runs is exact in a
// simulation, sampled in a recording and, in an older one, taken from where each hold ended.

// enoughSamples is how many with a waiter it takes to prefer them to the ends of holds.
const enoughSamples = 3

// A profile is the time that went at one place.
type profile struct {
	debt
	// before is the part that was caused by whatever code led up to a call here.
	before, longestHold           trace.Time
	sampled                       debt
	waited, held, native, blocked trace.Time
}

// closeSegment follows a change of a thread's state or place.
func (x *Examiner) closeSegment(t *thread) {
	spent, p := x.now-t.segmentAt, &x.places[t.site]
	t.segmentAt = x.now
	switch t.state {
	case trace.WaitingForGIL:
		p.waited += spent
	case trace.RunningNative:
		if x.exact || t.group.hasGIL {
			p.native += spent
			t.job.spend(t.site, spent)
		}
	case trace.Holding, trace.HoldingNative, trace.RunningFree, trace.InCollector:
		if !x.meta.Covers(trace.Sample) {
			p.held += spent
			t.job.spend(t.site, spent)
		}
	}
}

func (x *Examiner) sample(e *trace.Event, t *thread) {
	place, mode, g := e.Object+1, trace.Mode(e.Detail), &x.gils[t.gil]
	p, time := &x.places[place], trace.Time(e.Value)
	if !x.inRange() {
		time = 0
	}
	t.group.runsOwn = t.group.runsOwn || p.own != 0
	t.job.spend(place, time)
	switch {
	case mode == trace.AtObjectLock:
		x.lose(t, lossSharing, place, time)
		p.blocked += time
	case mode != trace.Detached:
		p.held += time
	case t.state == trace.RunningNative:
		p.native += time
	}
	x.followSignal(t, mode == trace.SignalPending, place)
	if !t.Holding {
		return
	}
	g.vote(place)
	if time > 0 && g.waiters > 0 {
		x.samples++
		p.sampled.caused += time * trace.Time(g.waiters)
		p.longestHold = max(p.longestHold, x.at-g.taken)
		if t.Activity == trace.Collecting {
			p.sampled.collecting += time * trace.Time(g.waiters)
		}
	}
}

// vote keeps the place of most of a hold's samples, by Boyer and Moore's count.
func (g *gil) vote(place int32) {
	switch {
	case g.lead == 0:
		g.seenAt, g.lead = place, 1
	case g.seenAt == place:
		g.lead++
	default:
		g.lead--
	}
}

// preferSamples shares out the waiting that was caused, which is exact, as the samples do.
func (x *Examiner) preferSamples() {
	if x.samples < enoughSamples {
		return
	}
	var exact, sampled trace.Time
	for i := range x.places {
		exact += x.places[i].caused
		sampled += x.places[i].sampled.caused
	}
	for i := range x.places {
		p, by := &x.places[i], share(exact, sampled)
		p.debt, p.before = debt{scale(p.sampled.caused, by), scale(p.sampled.collecting, by)}, 0
	}
}

// profile bounds its memory: past some 50 MiB, the stacks that took least time keep only their innermost frames.
func (x *Examiner) profile() (stacks []StackTime) {
	framesLeft := 500_000
	places := x.placesBy(func(p *place) trace.Time { return p.caused + p.waited + p.held + p.native + p.blocked })
	places = slices.DeleteFunc(places, func(p placeTime) bool { return p.place == 0 || p.time == 0 })
	for _, each := range largest(places, len(places), func(p placeTime) trace.Time { return p.time }) {
		p, frames := &x.places[each.place], []trace.Frame{x.frameOf(each.place)}
		if !x.hasSteps() && framesLeft > 0 {
			frames = slices.Collect(x.meta.Frames(each.place - 1))
			framesLeft -= len(frames)
		}
		stacks = append(stacks, StackTime{
			frames, p.caused.Seconds(), p.waited.Seconds(), p.held.Seconds(), p.native.Seconds(), p.blocked.Seconds(),
		})
	}
	return stacks
}

// A lossPlace is where a group had one kind of loss. A loss that all threads may share has no group.
type lossPlace struct {
	group *group
	kind  loss
	place int32
}

func (x *Examiner) lose(t *thread, kind loss, place int32, time trace.Time) {
	t.lost[kind] += time
	x.addLoss(t.group, kind, place, time)
}

func (x *Examiner) addLoss(g *group, kind loss, place int32, time trace.Time) {
	key := lossPlace{g, kind, place}
	if time > 0 && (len(x.lossPlaces) < groupPlacesMax || x.lossPlaces[key] > 0) {
		x.lossPlaces[key] += time
	}
}

func (x *Examiner) placesOfLoss(g *group, kind loss) (places []placeTime) {
	for key, time := range x.lossPlaces {
		if key.group == g && key.kind == kind {
			places = append(places, placeTime{key.place, time})
		}
	}
	return merged(places)
}

func (x *Examiner) placesBy(time func(*place) trace.Time) (places []placeTime) {
	for i := range x.places {
		places = append(places, placeTime{int32(i), time(&x.places[i])})
	}
	return places
}

// A culprit is one function of the program's own, with the libraries that it called.
type culprit struct {
	site   trace.Site
	time   trace.Time
	places []placeTime
}

func (c *culprit) costliest() int32 {
	return slices.MaxFunc(c.places, func(a, b placeTime) int { return cmp.Compare(a.time, b.time) }).place
}

// culprits sums places by the program's own functions, largest first. A place with none stands for its own function.
func (x *Examiner) culprits(places []placeTime) []culprit {
	var found []culprit
	index := map[int32]int{}
	for _, each := range places {
		if each.place == 0 || each.time == 0 {
			continue
		}
		function := x.functionIndex(x.ownOrSelf(each.place))
		i, known := index[function]
		if !known {
			i, index[function], found = len(found), len(found), append(found, culprit{})
		}
		found[i].time += each.time
		found[i].places = append(found[i].places, each)
	}
	found = largest(found, listedMax, func(c culprit) trace.Time { return c.time })
	for i := range found {
		found[i].site = x.chiefSite(&found[i])
	}
	return found
}

func (x *Examiner) ownOrSelf(place int32) int32 { return cmp.Or(x.places[place].own, place) }

// chiefSite gives a culprit's costliest line, and the library function beneath it if one took most of its time.
func (x *Examiner) chiefSite(c *culprit) trace.Site {
	lines, callees := map[trace.Frame]trace.Time{}, map[trace.Site]trace.Time{}
	for _, each := range c.places {
		lines[x.frameOf(x.ownOrSelf(each.place))] += each.time
		callees[*x.siteOf(each.place)] += each.time
	}
	byName := func(a, b trace.Site) int { return cmp.Compare(Name(a), Name(b)) }
	callee := largest(slices.SortedFunc(maps.Keys(callees), byName), 1, func(s trace.Site) trace.Time { return callees[s] })[0]
	if callee.Caller != (trace.Frame{}) && 2*callees[callee] >= c.time {
		return callee
	}
	byLine := func(a, b trace.Frame) int { return cmp.Compare(a.Line, b.Line) }
	return trace.Site{Frame: largest(slices.SortedFunc(maps.Keys(lines), byLine), 1, func(f trace.Frame) trace.Time { return lines[f] })[0]}
}

func (x *Examiner) functions() []Function {
	functions := []Function{}
	for _, c := range x.culprits(x.placesBy(func(p *place) trace.Time { return p.caused })) {
		f := Function{Site: c.site, Caused: c.time.Seconds()}
		var before trace.Time
		for _, each := range c.places {
			p := &x.places[each.place]
			before += p.before
			f.Collecting += p.collecting.Seconds()
			f.LongestHold = max(f.LongestHold, p.longestHold.Seconds())
		}
		f.Before = 2*before > c.time
		functions = append(functions, f)
	}
	return functions
}
