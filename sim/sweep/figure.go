package sweep

import (
	"slices"

	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A threadGroup adds up some simulated threads.
type threadGroup struct {
	name          string
	repeats       bool  // some have a repeat, so no turns at all is a rate of zero
	awaited       int64 // those that must end for the run to finish
	loops, failed int64
	worstP99      *float64
}

func (t *threadGroup) add(thread *analysis.ThreadSummary, group *spec.Thread, repeats bool) {
	t.repeats = t.repeats || repeats
	if !group.Daemon {
		t.awaited++
	}
	if repeats {
		t.loops += *thread.Loops
	}
	t.failed += *thread.FailedWakeups
	p99 := thread.GILWait.P99
	if p99 != nil && (t.worstP99 == nil || *p99 > *t.worstP99) {
		t.worstP99 = p99
	}
}

// threadGroupsOf returns the group of all threads, and then one for each of the experiment's.
func threadGroupsOf(experiment *spec.Experiment, summary *analysis.Summary) []threadGroup {
	repeats := map[*spec.Thread]bool{}
	experiment.Walk(func(_ string, group *spec.Thread, step *spec.Step) {
		repeats[group] = repeats[group] || step.Repeat != nil
	})
	groups := make([]threadGroup, 1+len(experiment.Threads))
	// A program's threads may differ from one run to the next, so they make one group, whose work is the whole program.
	if experiment.Program != "" {
		for i := range summary.Threads {
			groups[0].add(&summary.Threads[i], &spec.Thread{Daemon: i > 0}, false)
		}
	}
	for i, member := range experiment.Layout().Members {
		group, own := &experiment.Threads[member.Group], &groups[1+member.Group]
		own.name = group.Name
		own.add(&summary.Threads[i], group, repeats[group])
		groups[0].add(&summary.Threads[i], group, repeats[group])
	}
	return groups
}

// throughput is nil if the group's work cannot be counted, or if the run stuck, which would make it seem brisk.
func (t *threadGroup) throughput(summary *analysis.Summary) *float64 {
	switch {
	case summary.Wall == 0 || summary.Ending == trace.Stalled.String():
		return nil
	case t.repeats:
		return new(float64(t.loops) / summary.Wall)
	case t.awaited > 0 && summary.Ending == trace.Finished.String():
		return new(float64(t.awaited) / summary.Wall)
	}
	return nil
}

// figuresOf lists one run's figures: the whole run's, then each group's, then each series'.
func figuresOf(experiment *spec.Experiment, summary *analysis.Summary) []Figure {
	var wall *float64
	if !summary.Partial && summary.Ending != trace.Stalled.String() {
		wall = &summary.Wall
	}
	figures := []Figure{
		single(Wall, "", wall),
		single(CoresBusy, "", summary.CoresBusy),
		single(Handoffs, "", new(float64(summary.Handoffs))),
	}
	for _, t := range threadGroupsOf(experiment, summary) {
		figures = append(figures,
			single(Throughput, t.name, t.throughput(summary)),
			single(WaitP99, t.name, t.worstP99),
			single(FailedWakeups, t.name, new(float64(t.failed))),
		)
	}
	for i := range summary.Series {
		figures = append(figures, latencyOf(&summary.Series[i]))
	}
	return figures
}

func latencyOf(series *analysis.SeriesSummary) Figure {
	p99, atLeast := series.Worse(func(p analysis.Percentiles) *float64 { return p.P99 })
	figure := single(LatencyP99, series.Name, p99)
	figure.AtLeast = atLeast
	return figure
}

// single is a figure of one run, which did not measure it if value is nil.
func single(metric Metric, of string, value *float64) Figure {
	figure := Figure{Metric: metric, Of: of, Mean: value, Min: value, Max: value}
	if value != nil {
		figure.Runs = 1
	}
	return figure
}

// spread merges the figures of one experiment's runs, which all have the same list.
func spread(runs [][]Figure) []Figure {
	merged := runs[0]
	for i := range merged {
		f := &merged[i]
		var values []float64
		total := 0.0
		for _, run := range runs {
			value := run[i].Mean
			if value != nil {
				values, total = append(values, *value), total+*value
				f.AtLeast = f.AtLeast || run[i].AtLeast
			}
		}
		f.Runs = len(values)
		if f.Runs > 0 {
			f.Min, f.Max = new(slices.Min(values)), new(slices.Max(values))
			// Rounding must not put the mean outside its range.
			f.Mean = new(min(max(total/float64(f.Runs), *f.Min), *f.Max))
		}
	}
	return merged
}

func deadlocked(summary *analysis.Summary) bool {
	return slices.ContainsFunc(summary.Findings, func(f analysis.Finding) bool { return f.Kind == analysis.Deadlock })
}
