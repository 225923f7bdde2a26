package schedule

import (
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// Story says in one sentence what happened in a run that is over, and returns the lines that it is about.
func (f Followed) Story() (story words.Message, lines []trace.Conflict) {
	switch {
	case f.Stalled() && f.Raised == nil:
		story, lines = f.deadlock()
	case !f.Limit.IsZero():
		story = words.New("schedule.story_limit", f.Limit)
	default:
		story, lines = f.race()
	}
	if f.Expired != nil {
		story = words.New("schedule.story_timeout", story, f.Expired.Name, f.ExpiredOn)
	}
	if raised := f.Raised; raised != nil {
		story = words.New("schedule.story_raised", story, raised.Thread.Name, raised.Line)
		lines = append(lines, conflict(raised.Thread, raised.Line, trace.Raises, raised.Text))
	}
	lines = slices.DeleteFunc(lines, func(c trace.Conflict) bool { return c.Line == 0 })
	return words.New("schedule.story", story), lines
}

func conflict(t *Thread, line int, kind trace.ConflictKind, name string) trace.Conflict {
	return trace.Conflict{Thread: trace.ThreadID(t.ID), Line: line, Kind: kind, Name: name}
}

// maxTold bounds the threads that a sentence names.
const maxTold = 8

// deadlock leaves out the threads that only wait for others to end, if there are any but those.
func (f Followed) deadlock() (story words.Message, lines []trace.Conflict) {
	waiting := slices.DeleteFunc(slices.Clone(f.Threads), func(t *Thread) bool { return t.Ended || !t.Started })
	joins := func(t *Thread) bool { return t.Blocked() && f.Places[t.Use.Place].Object.Absent() }
	if slices.ContainsFunc(waiting, func(t *Thread) bool { return !joins(t) }) {
		waiting = slices.DeleteFunc(waiting, joins)
	}
	var waits []words.Message
	for _, t := range waiting[:min(len(waiting), maxTold)] {
		wait := words.New("schedule.waits", t.Name, t.Python.Line(), f.Wait(t))
		if t.Python.Line() == 0 {
			wait = words.New("schedule.waits_in_library", t.Name, f.Wait(t))
		}
		waits = append(waits, wait)
		name := ""
		if t.Blocked() {
			name = f.waitName(t)
			if place := &f.Places[t.Use.Place]; place.Thread != nil {
				lines = append(lines, conflict(place.Thread, place.TakenOn, trace.Takes, name))
			}
		}
		lines = append(lines, conflict(t, t.Python.Line(), trace.Waits, name))
	}
	return words.New("schedule.story_deadlock", words.Join("schedule.clauses", waits)), lines
}

// A clash is another thread's deed that came while one was stopped, with the deeds of that one which it bears on.
// Either of those may be nil.
type clash struct{ before, other, after *deed }

func (d *deed) changes() bool { return d.Kind != Read && d.Kind != Pass }

func (d *deed) conflicts(other *deed) bool {
	return d.Place == other.Place && Overlap(d.Key, other.Key) && (d.changes() || other.changes())
}

// weight is higher the more a clash is likely to explain.
func (c clash) weight() (weight int) {
	switch {
	case c.other == nil:
		return 0
	case c.before == nil:
		weight = 1
	case c.before.changes():
		weight = 2
	case c.after == nil || !c.after.changes():
		weight = 3
	default:
		weight = 4
	}
	if c.other.Site != nil {
		weight += 4 // data, and no lock or output
	}
	return weight
}

// race tells of the switch that mattered most.
func (f Followed) race() (words.Message, []trace.Conflict) {
	const maxCuts = 16
	var best clash
	var cut *pastTurn
	turns, cuts := f.history.turns, 0
	for i := range max(len(turns)-1, 0) {
		if turns[i].cutOn == 0 || cuts == maxCuts {
			continue
		}
		cuts++
		found := f.history.clashAfter(i)
		if cut == nil || found.weight() > best.weight() {
			best, cut = found, &turns[i]
		}
	}
	if best.other == nil && f.Raised != nil {
		return f.lastChange(cut)
	}
	if best.other == nil {
		return f.order(cut), nil
	}
	named := best.other
	if best.before != nil && best.before.Key == Whole && best.before.Site != nil {
		named = best.before
	}
	name := f.nameOf(named)
	var lines []trace.Conflict
	for _, d := range []*deed{best.before, best.other, best.after} {
		if d != nil && d.changes() {
			lines = append(lines, conflict(d.thread, d.line, trace.Writes, name.String()))
		} else if d != nil {
			lines = append(lines, conflict(d.thread, d.line, trace.Reads, name.String()))
		}
	}
	stopped, other := cut.thread.Name, best.other
	switch {
	case best.before == nil:
		return words.New("schedule.story_first", stopped, name, best.after.line, other.thread.Name, other.line), lines
	case best.before.changes():
		return words.New("schedule.story_seen", stopped, name, best.before.line, other.thread.Name, other.line), lines
	case best.after == nil || !best.after.changes():
		return words.New("schedule.story_stale", stopped, name, best.before.line, other.thread.Name, other.line), lines
	}
	return words.New("schedule.story_lost", stopped, name, best.before.line, other.thread.Name, other.line, best.after.line), lines
}

// lastChange is the story of an exception that needs no thread to be stopped half way. It looks for the
// last use of data by the thread that raised which another thread's use conflicts with, before or after it.
func (f Followed) lastChange(cut *pastTurn) (words.Message, []trace.Conflict) {
	const mostLooked = 32
	deeds, looked := f.history.deeds, 0
	for i, own := range slices.Backward(deeds) {
		if own.thread != f.Raised.Thread || own.Site == nil || own.line != f.Raised.Line || looked == mostLooked {
			continue
		}
		looked++
		isOther := func(d deed) bool {
			return d.thread != own.thread && d.thread.ID != 0 && d.changes() && d.conflicts(&own)
		}
		name := f.nameOf(&own)
		used := conflict(own.thread, own.line, trace.Reads, name.String())
		if j := slices.IndexFunc(deeds[i:], isOther); j >= 0 {
			other := &deeds[i+j]
			return words.New("schedule.story_too_soon", own.thread.Name, name, own.line, other.thread.Name, other.line),
				[]trace.Conflict{used, conflict(other.thread, other.line, trace.Writes, name.String())}
		}
		for _, other := range slices.Backward(deeds[:i]) {
			if isOther(other) {
				return words.New("schedule.story_too_late", own.thread.Name, name, own.line, other.thread.Name, other.line),
					[]trace.Conflict{conflict(other.thread, other.line, trace.Writes, name.String()), used}
			}
		}
	}
	return f.order(cut), nil
}

// clashAfter finds the weightiest clash between the end of a turn and its thread's next.
func (h *history) clashAfter(turn int) (best clash) {
	const nearby = 200 // deeds on each side of a switch
	t, from, to := h.turns[turn].thread, h.turns[turn].end, len(h.deeds)
	for i := turn + 1; i < len(h.turns); i++ {
		if h.turns[i].thread == t {
			to = h.turns[i-1].end
			break
		}
	}
	var earlier, later []*deed // the nearest first
	for i := from - 1; i >= 0 && len(earlier) < nearby; i-- {
		if h.deeds[i].thread == t {
			earlier = append(earlier, &h.deeds[i])
		}
	}
	for i := to; i < len(h.deeds) && len(later) < nearby; i++ {
		if h.deeds[i].thread == t {
			later = append(later, &h.deeds[i])
		}
	}
	for i := from; i < min(to, from+10*nearby); i++ {
		other := &h.deeds[i]
		found := clash{nearest(earlier, other), other, nearest(later, other)}
		if t.ID == 0 && found.before != nil && found.before.changes() {
			found.before = nil // The main thread sets up what the others use.
		}
		if (found.before != nil || found.after != nil) && found.weight() > best.weight() {
			best = found
		}
	}
	return best
}

func nearest(deeds []*deed, other *deed) *deed {
	i := slices.IndexFunc(deeds, other.conflicts)
	if i < 0 {
		return nil
	}
	return deeds[i]
}

// order is the story of a run in which no switch clashed with anything.
func (f Followed) order(cut *pastTurn) words.Message {
	if len(f.Threads) == 1 {
		return words.New("schedule.story_alone")
	}
	var names []string
	for _, turn := range f.history.turns {
		if turn.thread.ID != 0 {
			names = append(names, turn.thread.Name)
		}
	}
	if len(names) > maxTold {
		names = append(names[:maxTold], "…")
	}
	switch {
	case len(names) == 0:
		return words.New("schedule.story_early_exit")
	case cut != nil:
		return words.New("schedule.story_cut", cut.thread.Name, cut.cutOn, words.List(names))
	}
	return words.New("schedule.story_order", words.List(names))
}
