package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// This file puts the verdict into words. Every figure in them comes from the evidence.

// Percent writes a share of 1, and never rounds something to nothing, or a part to the whole.
func Percent(share float64) string {
	const whole = 1 - 1e-9 // A sum of parts may fall this short.
	switch {
	case share > 0 && share < 0.005:
		return "<1%"
	case share >= 0.995 && share < whole:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Text names a party for a reader.
func (p Party) Text() words.Message {
	switch {
	case p.Name == "":
		return words.New("verdict.other_threads")
	case p.Threads > 1:
		return words.New("verdict.thread_group", p.Name, p.Threads)
	}
	return words.Plain(p.Name)
}

// Text names a function for a reader.
func (f Function) Text() words.Message {
	if f.Before {
		return words.New("verdict.code_before", Name(f.Site))
	}
	return words.Plain(Name(f.Site))
}

func charge(cause Cause, what words.Message) Charge {
	names := map[Cause]words.Message{
		Contention: words.New("verdict.cause_contention"),
		LongHold:   words.New("verdict.cause_long_hold"),
		Collector:  words.New("verdict.cause_collector"),
		Cores:      words.New("verdict.cause_cores"),
		Quota:      words.New("verdict.cause_quota"),
		Lock:       words.New("verdict.cause_lock"),
		FullPool:   words.New("verdict.cause_full_pool"),
		Nothing:    words.New("verdict.cause_nothing"),
		Unknown:    words.New("verdict.cause_unknown"),
	}
	return Charge{cause, names[cause], what}
}

func titleOf(v Verdict) words.Message {
	switch {
	case v.GIL == Unsure && v.Cause == Unknown:
		return words.New("verdict.title_unrecorded")
	case v.GIL == Unsure:
		return words.New("verdict.title_recorded_part", v.Title)
	case v.Cause == Nothing:
		return words.New("verdict.title_nothing", v.Title)
	case v.Cause == Unknown:
		return words.New("verdict.title_unknown", v.Title)
	case v.Cause == Contention:
		return words.New("verdict.title_contention")
	case v.GIL == Yes:
		return words.New("verdict.title_gil", v.Title)
	case v.GIL == Partly:
		return words.New("verdict.title_partly", v.Title)
	}
	return words.New("verdict.title_not_gil", v.Title)
}

func wordUnrecorded(pythons []string) words.Message {
	return words.New("verdict.unrecorded", strings.Join(pythons, ", "))
}

// doubt gives the reason, if there is one, why nothing can be said.
func (h *hearing) doubt() (Charge, bool) {
	var why words.Message
	interval := h.meta.SampleInterval
	switch {
	case h.all.life() == 0:
		why = words.New("verdict.no_threads")
	case h.meta.Origin != trace.Simulated && h.from == 0 && h.to == never && h.time < shortestRecording:
		why = words.New("verdict.too_short", h.time, shortestRecording)
	case h.meta.Origin == trace.Sampled && interval > 0 && h.time/interval < fewestSamples:
		why = words.New("verdict.few_samples", interval, h.time, fewestSamples)
	case h.meta.Origin == trace.Sampled && len(h.threads) == 1:
		why = words.New("verdict.one_thread_sampled")
	case h.meta.CPUQuota > 0 && !h.meta.Covers(trace.Throttle) && !h.meta.Covers(trace.Throttled):
		why = words.New("verdict.quota_not_recorded")
	case share(h.lost, h.lost+h.events) > lostAtMost:
		why = words.New("verdict.events_lost", h.lost, h.events)
	default:
		return Charge{}, false
	}
	return Charge{Unknown, words.New("verdict.title_unsure"), why}, true
}

func (h *hearing) acquittal() Charge {
	if h.meta.IsRuby() {
		return charge(Unknown, words.New("verdict.gil_cleared_ruby"))
	}
	if !h.seesCores() {
		return charge(Unknown, words.New("verdict.gil_cleared"))
	}
	what := words.New("verdict.all_cleared")
	c := h.busiestPool(func(c *crew) bool { return !c.wouldShowBacklog() })
	if c != nil {
		return charge(Unknown, what.Then(words.New("verdict.busy_pool", h.nameCrew(c).Text(), Percent(share(c.behind, h.time)))))
	}
	busiest := 0
	for id := range h.threads {
		if h.threads[id].cpu > h.threads[busiest].cpu {
			busiest = id
		}
	}
	running := share(h.divide(&h.threads[busiest].ledger).running, h.time)
	if running >= 0.5 {
		return charge(Nothing, what.Then(words.New("verdict.computes", h.meta.Threads[busiest].Name, Percent(running))))
	}
	if 2*h.divide(&h.all).blocked >= h.all.life() {
		what = what.Then(words.New("verdict.mostly_blocked"))
	}
	return charge(Nothing, what)
}

// at says where a hold was made, if that is known.
func (h *hearing) at(place int32) words.Message {
	site := h.siteOf(place)
	if site == nil {
		return words.Message{}
	}
	return words.New("verdict.at_site", Name(*site))
}

func (h *hearing) wordContention(who Party, d division, inTurn bool) Charge {
	why := words.New("verdict.queues_after_calls")
	if inTurn {
		why = words.New("verdict.one_at_a_time", h.meta.Language())
	}
	return charge(Contention, words.New("verdict.contention", who.Text(), d.gil, d.running).Then(why))
}

func (h *hearing) contentionEvidence(g *gil) []words.Message {
	evidence := []words.Message{words.New("verdict.held_share", Percent(share(g.held, h.time)), Percent(share(g.contested, h.time)))}
	holder, caused := h.chiefHolder()
	if caused > 0 {
		most := words.New("verdict.chief_holder", holder.Text(), Percent(caused/h.d.Caused))
		if len(h.d.Functions) > 0 {
			f := h.d.Functions[0]
			by := words.New("verdict.by_step")
			if h.d.FunctionsSampled {
				by = words.New("verdict.by_function")
			}
			most = most.Then(words.New("verdict.chief_function", by, f.Text(), Percent(f.Caused/h.d.Caused)))
		}
		evidence = append(evidence, most)
	}
	i := slices.IndexFunc(h.d.Calls, func(c Call) bool { return c.Convoy })
	if i >= 0 {
		c := h.d.Calls[i]
		each := func(total float64) string { return words.FormatSeconds(total / float64(c.Count)) }
		evidence = append(evidence, words.New("verdict.convoy", c.Thread.Text(), Name(c.Site), each(c.Away), each(c.Waited), c.Count))
	}
	return evidence
}

// chiefHolder is a thread or, if the blame is spread over a crew, the crew.
func (h *hearing) chiefHolder() (chief Party, most float64) {
	for _, c := range h.crews {
		var caused trace.Time
		for _, id := range c.members {
			caused += h.threads[id].caused
		}
		if caused.Seconds() > most {
			chief, most = h.nameCrew(c), caused.Seconds()
		}
	}
	if most > 0 && h.d.Holders[0].Caused >= 0.75*most {
		return Party{h.d.Holders[0].Name, 1}, h.d.Holders[0].Caused
	}
	return chief, most
}

func (h *hearing) wordLongHolds(holds pauses) *suspicion {
	worst := holds.worst
	s := &suspicion{lost: holds.caused, harm: holds.harm, Charge: charge(LongHold, words.New("verdict.long_hold",
		h.meta.Threads[worst.thread].Name, worst.length(), h.at(worst.site), h.meta.Language()))}
	s.evidence = []words.Message{h.pausesCaused(holds, words.New("verdict.long_holds"))}
	return s
}

func (h *hearing) pausesCaused(p pauses, name words.Message) words.Message {
	if !h.hasGIL() {
		return words.New("verdict.pauses_stopped", name, p.count, p.time, p.caused)
	}
	return words.New("verdict.pauses_caused", name, p.count, p.time, p.caused, Percent(p.caused.Seconds()/max(h.d.Caused, 1e-9)))
}

func (h *hearing) wordCollections(all pauses, most trace.Time) *suspicion {
	s := &suspicion{Charge: charge(Collector, words.New("verdict.collector",
		Percent(share(most, h.time)), h.meta.Threads[all.worst.thread].Name, all.worst.length(), h.meta.Language()))}
	s.evidence = []words.Message{h.pausesCaused(all, words.New("verdict.collections"))}
	functions := largest(slices.Clone(h.d.Functions), 1, func(f Function) float64 { return f.Collecting })
	if len(functions) > 0 && functions[0].Collecting > 0 {
		s.evidence = append(s.evidence, words.New("verdict.costliest_collections", functions[0].Text()))
	}
	return s
}

func (h *hearing) coresUsed() words.Message {
	fighting := share(h.fighting, h.time)
	used := words.New("verdict.cores_used", fmt.Sprintf("%.2f", h.busy+fighting), h.usable)
	if fighting < noticeableShare {
		return used
	}
	return used.Then(words.New("verdict.cores_on_wakeups", fmt.Sprintf("%.2f", fighting)))
}

func (h *hearing) wordShortage(s *suspicion) *suspicion {
	s.Charge = charge(Cores, words.New("verdict.too_few_cores", s.lost, words.FormatNumber(s.slowdown)))
	why := words.New("verdict.more_threads_than_cores")
	switch {
	case h.busy >= fullLoad*float64(h.usable):
	case h.load >= fullLoad:
		why = words.New("verdict.other_programs", Percent(h.load))
	default:
		why = words.New("verdict.cores_not_full", Percent(h.load))
	}
	s.evidence = []words.Message{h.coresUsed().Then(why)}
	return s
}

func (h *hearing) noSpareCore(contention *suspicion) *suspicion {
	return &suspicion{lost: contention.lost, evidence: []words.Message{h.coresUsed()},
		Charge: charge(Cores, words.New("verdict.no_spare_core"))}
}

func (h *hearing) wordLock(chief *stop, lost trace.Time) *suspicion {
	c := chief.crew
	s := &suspicion{lost: lost, victims: c, Charge: charge(Lock, words.New("verdict.lock",
		h.nameCrew(c).Text(), Percent(share(lost, h.ledgers[c].life()))))}
	s.evidence = []words.Message{words.New("verdict.lock_waits", h.at(chief.site), chief.count, chief.time)}
	if h.places[chief.site].purpose == forEither && 2*chief.forPeers < chief.time {
		s.Title = words.New("verdict.cause_maybe_lock")
		s.Text = s.Text.Then(words.New("verdict.simple_queue"))
	}
	return s
}

func wordDeadlock() *suspicion {
	return &suspicion{evidence: []words.Message{}, Charge: Charge{Lock, words.New("verdict.cause_deadlock"), words.New("verdict.deadlock")}}
}

func (h *hearing) wordPool(c *crew) *suspicion {
	l := h.ledgers[c]
	s := &suspicion{lost: c.behind * trace.Time(c.size), victims: c, Charge: charge(FullPool, words.New("verdict.full_pool",
		h.nameCrew(c).Text(), Percent(share(c.behind, h.time))))}
	s.evidence = []words.Message{words.New("verdict.pool_overlap",
		Percent(share(l.in(trace.InIO, trace.Sleeping, trace.RunningNative, trace.RunningFree), l.life())))}
	return s
}

// ruledOut gives the figures for the usual suspects that were not charged.
func (h *hearing) ruledOut(v Verdict, ranked []*suspicion) []words.Message {
	charged := func(causes ...Cause) bool {
		return slices.ContainsFunc(ranked, func(s *suspicion) bool { return slices.Contains(causes, s.Cause) })
	}
	var lines []words.Message
	switch {
	case v.GIL != No:
	case !h.hasGIL():
		lines = append(lines, words.New("verdict.no_gil"))
	case h.worst.length() == 0:
		lines = append(lines, words.New("verdict.no_waits"))
	default:
		lines = append(lines, words.New("verdict.little_waiting", Percent(share(h.all.waited(), h.all.life())), h.worst.length()))
	}
	if h.seesCores() && !charged(Cores) {
		lines = append(lines, h.coresUsed().Then(words.New("verdict.core_waiting", Percent(share(h.divide(&h.all).core, h.all.life())))))
	}
	if !charged(Lock, FullPool) && v.Cause == Nothing && len(h.places) == 1 && h.all.states[trace.Blocked] > h.time {
		lines = append(lines, words.New("verdict.no_functions"))
	}
	if v.Cause == Nothing && (len(h.meta.Counters)+len(h.meta.Objects) > 0 || h.signalled) {
		lines = append(lines, words.New("verdict.only_delays"))
	}
	if h.meta.Origin == trace.Sampled {
		lines = append(lines, words.New("verdict.sampled", h.meta.SampleInterval))
	}
	return lines
}
