package derive

import (
	"fmt"
	"math"
	"slices"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// computingTurn cuts up work that has no turns of its own, so that loops count it.
const computingTurn = trace.Millisecond

// A writer turns one role's totals into steps. Whatever it rounds, it scales the
// amounts so that a turn still holds as much of each as was recorded.
type writer struct {
	*structure
	*role
	*spec.Experiment
	machine spec.Machine
	// places names the code that an amount stands for.
	places map[*spec.Amount]string
	// blocking is the share of its time off a core that waiting for one does not explain.
	blocking float64
}

// A part is steps that run a number of times a turn, which need not be whole.
type part struct {
	times float64
	steps []spec.Step
}

// often rounds how often something happens in a turn.
func (w *writer) often(count float64) float64 {
	times := count / w.turns
	whole := math.Round(times)
	if times > 4 || near(times, whole, 0.06) {
		return whole
	}
	unit := math.Pow(10, min(math.Floor(math.Log10(times))-1, -2))
	return max(math.Round(times/unit)*unit, 1e-6)
}

// join writes parts in order, with neighbours that are as frequent under one step.
func join(parts []part) (steps []spec.Step) {
	parts = slices.DeleteFunc(parts, func(b part) bool { return len(b.steps) == 0 })
	for i := 0; i < len(parts); {
		times, body := parts[i].times, []spec.Step(nil)
		for ; i < len(parts) && parts[i].times == times; i++ {
			body = append(body, parts[i].steps...)
		}
		whole, part := math.Modf(times)
		switch {
		case whole == 1:
			steps = append(steps, body...)
		case whole > 1:
			steps = append(steps, spec.Step{Repeat: new(spec.Count(whole)), Steps: body})
		}
		share := spec.Share(toDigits(part*1e6, 3))
		if share > 0 {
			steps = append(steps, spec.Step{Sometimes: share, Steps: body})
		}
	}
	return steps
}

// turn writes the steps of one turn, which begins as the wait at its first stop ends.
func (w *writer) turn() []spec.Step {
	if w.pace == Computing {
		return w.computing()
	}
	first := w.loop[0]
	if w.guards[first] != nil {
		return append(join(w.parts(w.loop, 1)), w.handOvers(first, 1)...)
	}
	parts := append([]part{{1, w.handOvers(first, 1)}}, w.parts(append(slices.Clone(w.loop[1:]), first), 1)...)
	if w.pace == Fed && w.feed.socket() {
		return join(append([]part{{1, []spec.Step{{Recv: w.feed.socketName()}}}}, parts...))
	}
	if w.pace == Closed || w.pace == Timed {
		return join(parts)
	}
	turn := []spec.Step{{Get: w.queue(), Steps: join(parts)}}
	if w.pace == Open && !w.transient {
		// Unlike a queue, a call such as accept lets go of the GIL even if a request is waiting.
		turn = append(turn, w.briefCall(first))
	}
	return turn
}

func (w *writer) computing() []spec.Step {
	var all work
	var native float64
	for _, s := range w.sorted() {
		all.absorb(&s.work)
		native += s.computed.total + w.blocking*s.offCore
	}
	all.lengths = lengths{moments: moments{count: 1, total: all.total}}
	share := all.lateShare()
	if share > 0 {
		w.turns = w.busy() * share / all.calls().mean()
	}
	steps := w.working(&all, all.total/w.turns)
	if native > all.total/20 {
		steps = append(steps, spec.Step{Native: fixed(native / w.turns), GIL: spec.Releases})
	}
	return append(steps, w.handOvers(nil, 1)...)
}

// parts writes stops, each with the work before it, within a step that runs `within` times a turn.
func (w *writer) parts(stops []*stop, within float64) (parts []part) {
	for i := 0; i < len(stops); i++ {
		s := stops[i]
		g := w.guards[s]
		if g != nil {
			inside := stops[i+1 : max(i, slices.Index(stops, g.until))+1]
			parts = append(parts, w.guarded(s, g, inside))
			i += len(inside)
			if s != w.loop[0] {
				parts = append(parts, part{1, w.handOvers(s, within)})
			}
			continue
		}
		away, times := w.leaving(s), 0.0
		if s == w.loop[0] && w.pace != Closed {
			away = append(away, part{times: 1})
		}
		for _, b := range away {
			times += b.times
		}
		for _, b := range away {
			work := w.working(&s.work, s.work.total/w.turns/times)
			parts = append(parts, part{b.times / within, slices.Concat(work, w.lastThing(s, times), b.steps)})
		}
		if s != w.loop[0] {
			parts = append(parts, part{1, w.handOvers(s, within)})
		}
	}
	return parts
}

// guarded writes a lock with the stops inside it. The lock is seen only when it
// is taken, so the work before it is mostly on the account of the stop after.
func (w *writer) guarded(s *stop, g *guard, inside []*stop) part {
	times := max(1, w.often(s.visits))
	var before work
	before.absorb(&s.work)
	var body []spec.Step
	ahead := 0.0
	if len(inside) > 0 {
		times = w.often(g.until.visits)
		head := *inside[0]
		before.absorb(&head.work)
		ahead = min(s.after/s.visits*head.visits, before.total)
		saved := inside[0].work
		inside[0].work = work{lengths: lengths{moments: moments{count: 1, total: ahead}}}
		body = join(w.parts(inside, times))
		inside[0].work = saved
	}
	passes := times * w.turns
	tail := min(g.lead, (before.total-ahead)/passes)
	body = append(body, w.working(&work{}, tail)...)
	steps := w.working(&before, (before.total-ahead)/passes-tail)
	if g.permits > 1 {
		w.Queues[g.name] = g.permits
		return part{times, slices.Concat(steps, []spec.Step{{Put: g.name}}, body, []spec.Step{{Get: g.name}})}
	}
	return part{times, append(steps, spec.Step{Lock: g.name, Steps: body})}
}

// leaving writes the time away from the GIL at a stop.
func (w *writer) leaving(s *stop) []part {
	for _, l := range w.links {
		switch {
		case l.reply != nil && l.reply.to == s:
			return []part{{w.often(l.items), []spec.Step{{Put: l.waiter.queue()}, {Submit: l.waiter.name + " reply"}}}}
		case l.socket() && l.from == s:
			return []part{{w.often(l.items), []spec.Step{{Send: l.socketName()}}}}
		case l.answers && l.to == s:
			return []part{{1, []spec.Step{{Recv: l.socketName()}}}}
		}
	}
	computed, blocked := s.computed.count, s.blocked.count
	switch {
	case s == w.loop[0] && w.pace != Closed:
		// The turn's own wait stands for one visit, or for those that blocked if it may be skipped.
		computed, blocked = min(computed, s.visits-w.turns), 0
		if computed < w.turns/10 {
			return nil
		}
	case computed < s.visits/10 || computed < s.visits/5 && s.computed.total < s.blocked.total/100 && s != w.loop[0]:
		computed, blocked = 0, s.visits
	case blocked < s.visits/10 && s.blocked.total < s.computed.total:
		computed, blocked = s.visits, 0
	}
	var parts []part
	if computed > 0 {
		times := w.often(computed)
		mean := (s.computed.total + w.blocking*s.offCore) / max(s.computed.count, 1) * computed / w.turns / times
		if mean < float64(brief) {
			parts = append(parts, part{times, []spec.Step{w.briefCall(s)}})
		} else {
			parts = append(parts, w.mixture(&s.computed, mean, times, func(a *spec.Amount) spec.Step { return w.releasing(a, s) })...)
		}
	}
	if blocked > 0 {
		times := w.often(blocked)
		mean, sleeps := s.blocked.total/w.turns/times, s.sleeps > s.blocked.count/2 || s.sync
		// The model adds the time that it takes to wake, and a timer's slack.
		late := float64(w.machine.DeepWakeLatency)
		if sleeps {
			late += float64(w.machine.TimerSlack)
		}
		parts = append(parts, w.mixture(&s.blocked, max(mean-late, mean/10), times, func(a *spec.Amount) spec.Step {
			if sleeps {
				return spec.Step{Sleep: w.at(a, s.site)}
			}
			return spec.Step{IO: w.at(a, s.site)}
		})...)
	}
	return parts
}

func (w *writer) releasing(amount *spec.Amount, s *stop) spec.Step {
	return spec.Step{Native: w.at(amount, s.site), GIL: spec.Releases}
}

// mixture writes one step, or a short and a long one if the lengths are of two kinds.
func (w *writer) mixture(l *lengths, mean, times float64, step func(*spec.Amount) spec.Step) []part {
	short, long, mixed := l.split()
	if !mixed || mean < float64(brief) {
		return []part{{times, []spec.Step{step(l.amount(mean))}}}
	}
	scale, seldom := mean/l.mean(), w.often(times*w.turns*long.count/l.count)
	return []part{
		{times - seldom, []spec.Step{step(short.amount(scale * short.mean()))}},
		{seldom, []spec.Step{step(long.amount(scale * long.total / l.count * times / seldom))}},
	}
}

// justBefore returns the stop that follows a put, if the put comes late in the
// work between. Whether its waiter is up in time for the release turns on that.
func (w *writer) justBefore(l *link) *stop {
	i := slices.Index(w.loop, l.from)
	// The put is seen as it begins, and waking the waiter is part of it.
	const putting = float64(10 * trace.Microsecond)
	if i < 0 || l.reply != nil || l.socket() || l.lead+putting < l.from.after/l.from.visits/2 {
		return nil
	}
	next := w.loop[(i+1)%len(w.loop)]
	if w.guards[next] == nil && w.often(next.visits) == 1 {
		return next
	}
	return nil
}

// lastThing writes those puts, for a stop that is visited a number of times a turn.
func (w *writer) lastThing(s *stop, times float64) []spec.Step {
	var parts []part
	for _, l := range w.links {
		if l.waker == w.role && w.justBefore(l) == s {
			parts = append(parts, part{w.often(l.items / times), []spec.Step{{Put: l.waiter.queue()}}})
		}
	}
	return join(parts)
}

// handOvers writes what the role gives to others after a stop, or at all if it has none.
func (w *writer) handOvers(after *stop, within float64) []spec.Step {
	here := func(from *stop) bool {
		return after == nil || from == after || after == w.loop[0] && !slices.Contains(w.loop, from)
	}
	var parts []part
	for _, l := range w.links {
		switch {
		case l.waker == w.role && l.reply == nil && !l.socket() && here(l.from) && w.justBefore(l) == nil:
			parts = append(parts, part{w.often(l.items) / within, []spec.Step{{Put: l.waiter.queue()}}})
		case l.waiter == w.role && l.reply != nil && here(l.reply.from):
			parts = append(parts, part{1, []spec.Step{{Get: w.name + " reply"}}})
		}
	}
	return join(parts)
}

// at notes where in the program an amount is spent.
func (w *writer) at(amount *spec.Amount, site int32) *spec.Amount {
	if site >= 0 && !w.meta.SimulatesSteps() && int(site) < len(w.meta.Stacks) {
		describe := func(f trace.Frame) string { return tidy(f.Function) + fmt.Sprintf(" (%s:%d)", tidy(f.File), f.Line) }
		s := w.meta.Site(site)
		w.places[amount] = describe(s.Frame)
		if s.Caller != (trace.Frame{}) {
			w.places[amount] = describe(s.Caller) + " → " + tidy(s.Frame.Function)
		}
	}
	return amount
}
