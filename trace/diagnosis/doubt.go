package diagnosis

import (
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// "Nothing wrong" is a claim. This file gives the evidence for it, and says what a trace cannot show.

const (
	shortestRecording = 50 * trace.Millisecond // Python itself takes about a third of this to start and end
	fewestSamples     = 50
	lostAtMost        = 0.1 // of the events
)

// doubt gives the reason, if there is one, why nothing can be said.
func (j *judge) doubt() words.Message {
	interval := j.meta.SampleInterval
	switch {
	case j.all.life() == 0:
		return words.New("verdict.no_threads")
	case j.meta.Origin != trace.Simulated && j.from == 0 && j.to == never && j.time < shortestRecording:
		return words.New("verdict.too_short", j.time, shortestRecording)
	case j.meta.Origin == trace.Sampled && interval > 0 && j.time/interval < fewestSamples:
		return words.New("verdict.few_samples", interval, j.time, fewestSamples)
	case j.meta.Origin == trace.Sampled && len(j.threads) == 1:
		return words.New("verdict.one_thread_sampled")
	case j.meta.CPUQuota > 0 && !j.meta.Covers(trace.Throttle) && !j.meta.Covers(trace.Throttled):
		return words.New("verdict.quota_not_recorded")
	case share(j.lost, j.lost+j.events) > lostAtMost:
		return words.New("verdict.events_lost", j.lost, j.events)
	}
	return words.Message{}
}

func unsure(why words.Message) Conclusion {
	return Conclusion{Cause: Unknown, Title: words.New("verdict.title_unsure"), Text: why}
}

// allowForUnrecorded names the Pythons that the trace lacks. Any of them may be
// the slow one, so neither the program nor its GILs can be cleared.
func (j *judge) allowForUnrecorded(v Verdict) Verdict {
	if len(j.meta.Unrecorded) == 0 {
		return v
	}
	if v.GIL == No {
		v.GIL = Unsure
	}
	if v.Cause == Nothing {
		v.Cause = Unknown
	}
	v.Text = words.New("verdict.unrecorded", strings.Join(j.meta.Unrecorded, ", ")).Then(v.Text)
	return v
}

func (j *judge) hasGIL() bool {
	return slices.ContainsFunc(j.groups, func(g *group) bool { return g.hasGIL })
}

// allClear concludes a run in which no loss matters.
func (j *judge) allClear() Conclusion {
	switch {
	case j.meta.IsRuby():
		return conclude(Unknown, words.New("verdict.gil_cleared_ruby"))
	case !j.seesCores():
		return conclude(Unknown, words.New("verdict.gil_cleared"))
	case j.requests.unserved():
		return conclude(FullPool, words.New("verdict.overloaded"))
	case j.requests.late():
		return conclude(Unknown, words.New("verdict.late_by_itself"))
	}
	what := words.New("verdict.all_cleared")
	busiest := slices.MaxFunc(j.threads, func(a, b *thread) int { return int(a.cpu - b.cpu) })
	running := share(j.divide(&busiest.times).running, j.time)
	switch {
	case running >= 0.5:
		what = what.Then(words.New("verdict.computes", j.meta.Threads[busiest.id].Name, Percent(running)))
	case 2*j.divide(&j.all).blocked >= j.all.life():
		what = what.Then(words.New("verdict.mostly_blocked"))
	}
	return conclude(Nothing, what)
}

// pointAtTime gives a verdict that has no cause the function of the program's own in which most of the jobs' time went.
func (j *judge) pointAtTime(v *Verdict) {
	places := j.placesBy(func(p *place) trace.Time {
		if p.own == 0 || p.importing {
			return 0
		}
		return p.held + p.native + p.blocked
	})
	culprits := j.culprits(places)
	if len(culprits) > 0 {
		v.Site = &culprits[0].site
		v.Evidence = append(j.chiefPlace("verdict.time_goes", places), v.Evidence...)
	}
}

// gaps says what the trace cannot show. One is grave if it could well hide the cause here.
func (j *judge) gaps() (gaps []words.Message, grave bool) {
	for _, g := range j.groups {
		w := j.workOf(g.members)
		unnamed := j.restedIn(g.members, forUnknown)
		switch {
		case j.exact:
		case j.isAlwaysBusy(g, &w):
			gaps, grave = append(gaps, words.New("verdict.always_busy", j.nameGroup(g).Text())), true
		case g.inPool && !j.meta.Covers(trace.NextTask) && !g.seesTasks && g.jobs <= 2*int64(len(g.members)) &&
			2*w.in(trace.InIO, trace.Sleeping) >= j.time*trace.Time(len(g.members)):
			gaps, grave = append(gaps, words.New("verdict.busy_pool", j.nameGroup(g).Text())), true
		case 2*unnamed >= j.time && !j.meta.Threads[g.members[0]].Main && len(gaps) < fewThreads:
			gaps, grave = append(gaps, words.New("verdict.unnamed_waits", j.nameGroup(g).Text())), true
		}
	}
	if j.ranSideBySide() {
		gaps, grave = append(gaps, words.New("verdict.shared_counts")), true
	}
	if j.meta.Origin == trace.Measured && j.meta.Imported == "" && !j.exact {
		gaps = append(gaps, words.New("verdict.outside_waits"))
		if !j.meta.Covers(trace.Throttled) {
			gaps = append(gaps, words.New("verdict.older_recording"))
		}
	}
	return gaps, grave
}

func (j *judge) ranSideBySide() bool {
	running := map[int]trace.Time{}
	for _, g := range j.groups {
		w := j.workOf(g.members)
		running[g.interpreter] += w.in(trace.RunningFree)
		if share(running[g.interpreter], j.time) >= 1+spareAtLeast {
			return !j.hasSteps()
		}
	}
	return false
}

// isAlwaysBusy is true of workers that hardly rest and mostly wait in calls, where no task was seen to wait for them.
func (j *judge) isAlwaysBusy(g *group, w *work) bool {
	const busy = 0.75
	threads, time := trace.Time(len(g.members)), max(g.last-g.first, j.time/2)
	return j.takesWork(g.members) && !g.inPool && threads > 1 && share(w.life(), threads*time) >= busy && 2*w.working() < w.life()
}

// ruledOut gives the figures for the usual causes that were not found.
func (j *judge) ruledOut(v Verdict, findings []*finding) (lines []words.Message) {
	switch {
	case v.GIL != No:
	case !j.hasGIL():
		lines = append(lines, words.New("verdict.no_gil"))
	case j.worst.length() == 0:
		lines = append(lines, words.New("verdict.no_waits"))
	default:
		lines = append(lines, words.New("verdict.little_waiting", Percent(share(j.all.waited(), j.all.life())), j.worst.length()))
	}
	if j.seesCores() && !slices.ContainsFunc(findings, func(f *finding) bool { return f.kind == lossCore || f.kind == lossQuota }) {
		lines = append(lines, j.coresUsed().Then(words.New("verdict.core_waiting", Percent(share(j.coreWait, j.all.life())))))
	}
	if v.Cause == Nothing && len(j.d.Groups) > 0 && j.seesCores() {
		g := j.d.Groups[0]
		lines = append(lines, words.New("verdict.jobs", g.Latency.Count, g.Text(), words.FormatSeconds(*g.Latency.Max),
			words.FormatSeconds(g.Split.Lock), words.FormatSeconds(g.Split.Collector)))
	}
	if v.Cause == Nothing && (len(j.meta.Counters)+len(j.meta.Objects) > 0 || j.meta.Console != nil) {
		lines = append(lines, words.New("verdict.only_delays"))
	}
	if j.meta.Origin == trace.Sampled {
		lines = append(lines, words.New("verdict.sampled", j.meta.SampleInterval))
	}
	return lines
}
