package diagnosis

import (
	"fmt"
	"slices"
	"strconv"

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

var causeNames = map[Cause]words.ID{
	Contention: "verdict.cause_contention", LongHold: "verdict.cause_long_hold", Collector: "verdict.cause_collector",
	Cores: "verdict.cause_cores", Quota: "verdict.cause_quota", Lock: "verdict.cause_lock", FullPool: "verdict.cause_full_pool",
	StalledLoop: "verdict.cause_stalled_loop", Sharing: "verdict.cause_sharing", Deadlock: "verdict.cause_deadlock",
	Nothing: "verdict.cause_nothing", Unknown: "verdict.cause_unknown",
}

func conclude(cause Cause, what words.Message) Conclusion {
	return Conclusion{Cause: cause, Title: words.New(causeNames[cause]), Text: what}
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
	case v.Cause == Collector && v.GIL == Yes:
		return words.New("verdict.title_collector_with_gil")
	case v.Cause == Collector:
		return words.New("verdict.title_collector")
	case v.GIL == Yes:
		return words.New("verdict.title_gil", v.Title)
	case v.GIL == Partly:
		return words.New("verdict.title_partly", v.Title)
	}
	return words.New("verdict.title_not_gil", v.Title)
}

// word gives a finding's conclusion, and the evidence for it.
func (j *judge) word(f *finding) (c Conclusion, evidence []words.Message) {
	var who Party
	if f.group != nil {
		who = j.nameGroup(f.group)
	}
	if len(f.members) == 1 {
		who = j.nameThread(f.members[0])
	}
	ofJobs := Percent(min(share(f.worst, f.spent.life()), 1))
	places := j.placesOfLoss(f.group, f.kind)
	var text words.Message
	switch f.kind {
	case lossContention:
		places = j.placesBy(func(p *place) trace.Time { return p.caused })
		text, evidence = j.wordContention(f, who), j.contentionEvidence(&j.gils[f.group.interpreter])
	case lossLongHold:
		places = append(j.placesOfLoss(nil, f.kind), placeTime{j.signal.worst.site, j.signal.total})
		text, evidence = j.wordLongHolds()
	case lossCollector:
		places = j.placesOfLoss(nil, f.kind)
		text, evidence = j.wordCollections()
	case lossCore:
		text, evidence = j.wordShortage(f)
	case lossQuota:
		cores := strconv.FormatFloat(share(j.meta.CPUQuota, j.meta.CPUPeriod), 'g', 4, 64)
		text = words.New("verdict.quota", cores, j.throttles, j.meta.CPUPeriod, f.lost)
	case lossLock:
		text = words.New("verdict.lock", who.Text(), ofJobs)
		evidence = j.chiefPlace("verdict.lock_holder", j.placesOfLoss(f.group, lossLockHeld))
	case lossSharing:
		text = words.New("verdict.sharing", who.Text(), ofJobs)
	case lossStall:
		text = words.New("verdict.stalled_loop", who.Text(), Percent(min(share(f.worst, j.time), 1)), f.group.longestStall)
	case lossQueue:
		text = words.New("verdict.full_pool", who.Text(), ofJobs)
	case lossIdleHold, losses:
	}
	if f.kind == lossCore || f.kind == lossQuota {
		places = j.placesBy(func(p *place) trace.Time { return p.held + p.native })
	}
	culprits := j.culprits(places)
	c = conclude(causeOfLoss[f.kind], text)
	if j.isAtConnections(f, culprits) {
		c = Conclusion{Cause: FullPool, Title: words.New("verdict.cause_connections"), Text: words.New("verdict.connections", who.Text(), ofJobs)}
	}
	c.Lost = f.lost.Seconds()
	if f.group != nil {
		c.Victims = &who
	}
	c.Basis = j.basisOf(f, culprits)
	if len(culprits) > 0 {
		c.Site = &culprits[0].site
		if f.kind == lossLock {
			c.Site = j.lockSite(f.group, &culprits[0])
		}
	}
	if f.kind != lossContention {
		evidence = append(j.chiefPlace("verdict.chief_place", places), evidence...)
	}
	return c, evidence
}

// lockSite blames the function in which the holders were. It blames the one that waits if they were within that, or if it waits at a pool.
func (j *judge) lockSite(victims *group, waiter *culprit) *trace.Site {
	holders := j.culprits(j.placesOfLoss(victims, lossLockHeld))
	if len(holders) == 0 || j.hasSteps() || j.places[waiter.places[0].place].atLock == forWork || 2*holders[0].time < waiter.time {
		return &waiter.site
	}
	held := holders[0].places[0].place
	if j.places[held].own == 0 || j.calledFrom(held, j.functionIndex(j.ownOrSelf(waiter.places[0].place))) {
		return &waiter.site
	}
	return &holders[0].site
}

// chiefPlace names the function that has most of some time, and its share, if any is known.
func (j *judge) chiefPlace(id words.ID, places []placeTime) []words.Message {
	var all trace.Time
	for _, each := range places {
		all += each.time
	}
	culprits := j.culprits(places)
	if len(culprits) == 0 {
		return nil
	}
	return []words.Message{words.New(id, Name(culprits[0].site), Percent(share(culprits[0].time, all)))}
}

// at says where a thread was, if that is known.
func (j *judge) at(place int32) words.Message {
	site := j.siteOf(place)
	if site == nil {
		return words.Message{}
	}
	return words.New("verdict.at_site", Name(*site))
}

func (j *judge) wordContention(f *finding, who Party) words.Message {
	var queued trace.Time
	for _, id := range f.members {
		queued += j.threads[id].queued
	}
	why := words.New("verdict.queues_after_calls")
	if 2*queued > f.spent.waited() {
		why = words.New("verdict.one_at_a_time", j.meta.Language())
	}
	return words.New("verdict.contention", who.Text(), f.spent.waited(), j.divide(&f.spent.times).running).Then(why)
}

func (j *judge) contentionEvidence(g *gil) []words.Message {
	evidence := []words.Message{words.New("verdict.held_share", Percent(share(g.held, j.time)), Percent(share(g.contested, j.time)))}
	holder, caused := j.chiefHolder()
	if caused > 0 {
		most := words.New("verdict.chief_holder", holder.Text(), Percent(caused/j.d.Caused))
		if len(j.d.Functions) > 0 {
			f := j.d.Functions[0]
			by := words.New("verdict.by_step")
			switch {
			case j.d.FunctionsSampled:
				by = words.New("verdict.by_function")
			case !j.hasSteps():
				by = words.New("verdict.by_simulated_function")
			}
			most = most.Then(words.New("verdict.chief_function", by, f.Text(), Percent(f.Caused/j.d.Caused)))
		}
		evidence = append(evidence, most)
	}
	i := slices.IndexFunc(j.d.Calls, func(c Call) bool { return c.Convoy })
	if i >= 0 {
		c := j.d.Calls[i]
		each := func(total float64) string { return words.FormatSeconds(total / float64(c.Count)) }
		evidence = append(evidence, words.New("verdict.convoy", c.Thread.Text(), Name(c.Site), each(c.Away), each(c.Waited), c.Count))
	}
	return evidence
}

// chiefHolder is a thread or, if the blame is spread over a group, the group.
func (j *judge) chiefHolder() (chief Party, most float64) {
	for _, g := range j.groups {
		var caused trace.Time
		for _, id := range g.members {
			caused += j.threads[id].caused
		}
		if caused.Seconds() > most {
			chief, most = j.nameGroup(g), caused.Seconds()
		}
	}
	if most > 0 && j.d.Holders[0].Caused >= 0.75*most {
		return Party{j.d.Holders[0].Name, 1}, j.d.Holders[0].Caused
	}
	return chief, most
}

func (j *judge) wordLongHolds() (text words.Message, evidence []words.Message) {
	var holds pauses
	for i := range j.gils {
		holds.add(j.gils[i].longHolds)
	}
	worst := holds.worst
	if holds.count > 0 {
		evidence = append(evidence, j.pausesCaused(holds, words.New("verdict.long_holds")))
	}
	if j.signal.total > holds.caused {
		worst = j.signal.worst
		evidence = append(evidence, words.New("verdict.late_signal", worst.length()))
	}
	return words.New("verdict.long_hold", j.meta.Threads[worst.thread].Name, worst.length(), j.at(worst.site), j.meta.Language()), evidence
}

func (j *judge) pausesCaused(p pauses, name words.Message) words.Message {
	if p.caused == 0 {
		return words.New("verdict.pauses", name, p.count, p.time)
	}
	if !j.hasGIL() || j.d.Caused == 0 {
		return words.New("verdict.pauses_stopped", name, p.count, p.time, p.caused)
	}
	return words.New("verdict.pauses_caused", name, p.count, p.time, p.caused, Percent(p.caused.Seconds()/j.d.Caused))
}

func (j *judge) wordCollections() (words.Message, []words.Message) {
	var all pauses
	var most trace.Time // in any one interpreter
	for i := range j.gils {
		all.add(j.gils[i].collections)
		most = max(most, j.gils[i].collections.time)
	}
	text := words.New("verdict.collector", Percent(share(most, j.time)), j.meta.Threads[all.worst.thread].Name, all.worst.length(),
		j.meta.Language())
	return text, []words.Message{j.pausesCaused(all, words.New("verdict.collections"))}
}

func (j *judge) coresUsed() words.Message {
	fighting := share(j.fighting, j.time)
	used := words.New("verdict.cores_used", fmt.Sprintf("%.2f", j.busy+fighting), j.usable)
	if fighting < slowedFor {
		return used
	}
	return used.Then(words.New("verdict.cores_on_wakeups", fmt.Sprintf("%.2f", fighting)))
}

func (j *judge) wordShortage(f *finding) (words.Message, []words.Message) {
	why := words.New("verdict.more_threads_than_cores")
	switch {
	case j.busy >= fullLoad*float64(j.usable):
	case j.load >= fullLoad:
		why = words.New("verdict.other_programs", Percent(j.load))
	default:
		why = words.New("verdict.cores_not_full", Percent(j.load))
	}
	needed := max(j.divide(&f.spent.times).running, f.spent.life()-f.worst)
	text := words.New("verdict.too_few_cores", f.lost, words.FormatNumber(1+share(f.worst, needed)))
	if j.spare() < spareAtLeast && 2*f.spent.waited() > f.worst {
		text = words.New("verdict.no_spare_core")
	}
	return text, []words.Message{j.coresUsed().Then(why)}
}

func (j *judge) wordDeadlock() Conclusion {
	d := j.deadlock
	c := conclude(Deadlock, words.New("verdict.deadlock"))
	if j.ending != trace.Stalled {
		c.Text = words.New("verdict.seeming_deadlock", d.at-d.since)
	}
	for _, stuck := range slices.Backward(d.stuck) {
		if c.Site == nil || stuck.holdsGIL || !j.onlyJoins(stuck) && !j.holdsGIL() {
			c.Site, c.Basis = j.siteOf(stuck.place), &Basis{QueueIsFull: j.isPut(stuck.place)}
		}
	}
	return c
}

func (j *judge) holdsGIL() bool {
	return slices.ContainsFunc(j.deadlock.stuck, func(s stuckThread) bool { return s.holdsGIL })
}

func (j *judge) stuckThreads() (lines []words.Message) {
	for _, stuck := range j.deadlock.stuck[:min(len(j.deadlock.stuck), fewThreads)] {
		name := j.meta.Threads[stuck.id].Name
		if stuck.holdsGIL {
			lines = append(lines, words.New("verdict.stuck_with_gil", name, j.at(stuck.place)))
		} else {
			lines = append(lines, words.New("verdict.stuck", name, j.at(stuck.place)))
		}
	}
	return lines
}

// tinyTasks points out a pool of processes whose tasks cost less than sending them does.
func (j *judge) tinyTasks() []words.Message {
	const shortTask, manyTasks = 100 * trace.Microsecond, 2000 // a second
	for _, g := range j.groups {
		w := j.workOf(g.members)
		each := w.life() / trace.Time(max(g.jobs, 1))
		if g.inPool && j.meta.Threads[g.members[0]].Main && each < shortTask && float64(g.jobs) >= manyTasks*j.time.Seconds() {
			return []words.Message{words.New("verdict.tiny_tasks", j.nameGroup(g).Text(), g.jobs, each)}
		}
	}
	return nil
}

// openingEvidence is what a reader must know before all else.
func (j *judge) openingEvidence() (lines []words.Message) {
	if j.meta.GILEnabledBy != "" {
		lines = append(lines, words.New("verdict.gil_enabled_by", j.meta.GILEnabledBy))
	}
	lines = append(lines, j.tinyTasks()...)
	r := &j.requests
	if r.unserved() {
		lines = append(lines, words.New("verdict.unserved", r.arrived-r.started, r.arrived))
	}
	if r.late() {
		lines = append(lines, words.New("verdict.missed", r.missed, r.timed))
	}
	return lines
}
