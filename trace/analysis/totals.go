package analysis

import (
	"slices"

	"gilscope/trace"
)

// Summary returns the figures so far. Waits and holds that are still open count
// up to the last event.
func (a *Analyzer) Summary() *Summary {
	count := func(kind trace.Kind) *int64 { return a.count(kind, a.kinds[kind]) }
	s := &Summary{
		Origin: a.meta.Origin, Engine: a.meta.Engine, Python: a.meta.Python, Machine: a.meta.Machine,
		Ending: "unfinished", Partial: !a.ended || a.ending == trace.OverBudget || a.ending == trace.CutOff,
		Wall: a.length().Seconds(), Checksum: a.checksum.String(), Events: a.events, LostEvents: a.lost,
		Acquires: a.kinds[trace.Acquire], Releases: a.kinds[trace.Release], FailedWakeups: count(trace.FailedWake),
		Timeouts: count(trace.Timeout), DropRequests: count(trace.DropRequest), Preemptions: count(trace.Preempt),
		Counters: map[string]int64{},
		Updates:  each(a.counters, a.counterSummary), Objects: each(a.objects, a.objectSummary),
		Threads: each(a.threads, a.threadSummary), Series: each(a.series, a.seriesSummary),
		Signals: a.signalWaits.summaries(a.now), Findings: each(a.announced, a.finding),
		Cores: a.coreSummaries(), Heaps: a.heapSummaries(), Unchecked: a.unchecked(),
	}
	if a.ended {
		s.Ending = a.ending.String()
	}
	for i := range a.gilTallies {
		s.Handoffs += a.gilTallies[i].handoffs
	}
	for _, counter := range s.Updates {
		s.Counters[counter.Name] = counter.Value
	}
	if a.meta.Reported != nil && a.ranged {
		// A real program's own figures do not say when anything happened.
		s.Counters, s.Updates, s.Series = map[string]int64{}, s.Updates[:0], s.Series[:0]
	} else if a.meta.Reported != nil {
		s.adopt(a.meta)
	}
	console := a.meta.Console
	if console != nil && !a.ranged {
		s.Stdout, s.Stderr, s.ExitCode = new(console.Text(trace.Stdout)), new(console.Text(trace.Stderr)), console.ExitCode
	}
	if a.length() > 0 {
		s.CoresBusy = new(float64(a.busy()) / float64(a.length()))
	}
	return s
}

// unchecked lists the kinds of finding whose evidence the trace lacks, unless one was found all the same.
func (a *Analyzer) unchecked() []FindingKind {
	kinds := []FindingKind{}
	for _, rule := range evidence {
		found := slices.ContainsFunc(a.announced, func(c *candidate) bool { return c.kind == rule.finding })
		watched := rule.finding == LostUpdate && a.meta.Console != nil && !a.meta.Console.RacesMissed
		if !found && !watched && !a.meta.Covers(rule.event) {
			kinds = append(kinds, rule.finding)
		}
	}
	return kinds
}

// length is the time that the totals cover.
func (a *Analyzer) length() trace.Time { return a.now - a.since }

// adopt takes over the figures that a real program counted for itself. They come
// from a file, so their lists may be of any length.
func (s *Summary) adopt(meta *trace.Meta) {
	reported := meta.Reported
	for i := range min(len(reported.Loops), len(s.Threads)) {
		s.Threads[i].Loops = new(reported.Loops[i])
	}
	for i := range min(len(reported.Counters), len(s.Updates)) {
		s.Counters[s.Updates[i].Name] = reported.Counters[i]
	}
	s.Updates = s.Updates[:0] // nobody saw the loads and stores
	for i := range min(len(reported.Series), len(s.Series)) {
		s.Series[i] = reportedSeries(meta.Series[i], reported.Series[i])
	}
	for _, signal := range reported.Signals {
		s.Signals = append(s.Signals, SignalSummary{At: signal.At.Seconds(), Delay: signal.Delay.Seconds(), Handled: true})
	}
}

// each describes every entry of a list, by its index.
func each[T, Description any](list []T, describe func(int) Description) []Description {
	descriptions := make([]Description, len(list))
	for i := range list {
		descriptions[i] = describe(i)
	}
	return descriptions
}

// states returns a thread's time in each state, up to now.
func (a *Analyzer) states(id int) [trace.States]trace.Time {
	states, t := a.threadTallies[id].states, &a.threads[id]
	states[t.state()] += a.now - t.last
	states[trace.Absent] = 0
	return states
}

func (a *Analyzer) threadSummary(id int) ThreadSummary {
	t, tally, thread := &a.threads[id], &a.threadTallies[id], &a.meta.Threads[id]
	held, waits := tally.held, &tally.waits
	if t.Holding {
		held += a.now - a.gils[t.gil].taken
	}
	if t.Waiting {
		waits = waits.clone()
		waits.Add(a.now - t.asked)
	}
	cpu, coreWait := tally.cpu, tally.coreWait
	if t.Running {
		cpu += a.now - t.last
	} else if t.Ready && a.meta.Scheduled {
		coreWait += a.now - t.last
	}
	s := ThreadSummary{
		CPU:      known(a.meta.Scheduled || a.kinds[trace.CPUTime] > 0, cpu.Seconds()),
		CoreWait: known(a.meta.Scheduled || a.kinds[trace.CoreWait] > 0, coreWait.Seconds()),
		Name:     thread.Name, Group: thread.Group, Priority: thread.Priority,
		Loops: a.count(trace.Turn, tally.loops), FailedWakeups: a.count(trace.FailedWake, tally.failures),
		Acquires: tally.waits.count,
		GILHeld:  held.Seconds(), GILWait: waits.Distribution(), States: map[string]float64{},
	}
	for state, spent := range a.states(id) {
		if spent > 0 {
			s.States[trace.State(state).String()] = spent.Seconds()
		}
	}
	return s
}

// uses returns each core's time by use, up to now.
func (a *Analyzer) uses() [][trace.Uses]trace.Time {
	if !a.meta.Scheduled {
		return nil
	}
	uses := make([][trace.Uses]trace.Time, len(a.cores))
	for i := range a.threads {
		t := &a.threads[i]
		if t.Running {
			uses[t.Core][t.state().Use()] += a.now - t.last
		}
	}
	for core := range uses {
		use := &uses[core]
		for state, spent := range a.cores[core] {
			use[trace.State(state).Use()] += spent
		}
		use[trace.Idle] = a.length() - use[trace.OnPython] - use[trace.OnNative] - use[trace.OnOverhead]
	}
	return uses
}

func (a *Analyzer) coreSummaries() []CoreSummary {
	uses := a.uses()
	return each(uses, func(core int) CoreSummary {
		use := uses[core]
		return CoreSummary{
			Python: use[trace.OnPython].Seconds(), Native: use[trace.OnNative].Seconds(),
			Overhead: use[trace.OnOverhead].Seconds(), Idle: use[trace.Idle].Seconds(),
		}
	})
}

// busy returns the time that all cores together have worked.
func (a *Analyzer) busy() (busy trace.Time) {
	if a.meta.Scheduled {
		for _, use := range a.uses() {
			busy += a.length() - use[trace.Idle]
		}
		return busy
	}
	for id := range a.threads {
		if a.kinds[trace.CPUTime] > 0 {
			busy += a.threadTallies[id].cpu
			continue
		}
		for state, spent := range a.states(id) {
			if computes(trace.State(state)) {
				busy += spent
			}
		}
	}
	return busy
}

func (a *Analyzer) seriesSummary(i int) SeriesSummary { return a.series[i].summary(a.now) }

func (a *Analyzer) counterSummary(i int) CounterSummary {
	c, tally := a.counters[i], a.updates[i]
	return CounterSummary{Name: a.meta.Counters[i].Name, Value: c.value, Expected: c.expected, Stores: tally.writes, Races: tally.races}
}

func (a *Analyzer) objectSummary(i int) ObjectSummary {
	c := a.objects[i]
	return ObjectSummary{Name: a.meta.Objects[i].Name, Count: c.value, Expected: c.expected, Races: a.references[i].races, Freed: c.freed}
}

func (a *Analyzer) heapSummaries() []HeapSummary {
	heaps := []HeapSummary{}
	for i := range a.heaps {
		h, pauses := &a.heaps[i], &a.pauses[i]
		if h.allocated() > 0 || pauses.count > 0 {
			heaps = append(heaps, HeapSummary{a.meta.Interpreters[i].Name, a.fates(h), pauses.Distribution()})
		}
	}
	return heaps
}
