package server

import (
	"maps"
	"slices"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim/replay"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/export"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

// keptInView is how many moments are spread over a view. Its events are kept too, if there are no more than that.
const keptInView = 80

// keepRun gathers what the page asks about some views of a finished run, with tiles of about so many numbers.
func keepRun(slot *runs.Slot, run *runs.Run, views []slide.View, room int) (kept wire.KeptRun, err error) {
	kept.Layout = run.Index.Layout()
	end := kept.Layout.End
	whole := slide.View{To: end, Show: new(tile.Show)}
	for i := range views {
		view := &views[i]
		if view.To <= max(view.From, 0) {
			view.From, view.To = 0, end
		}
		view.From, view.To = min(max(view.From, 0), end), min(view.To, end)
		whole.Show.Variables = append(whole.Show.Variables, plotted(view.Show, kept.Layout.Meta)...)
	}
	kept.Tiles, err = export.CutPyramid(export.Run{Index: run.Index, Summary: run.State().Result.Summary}, room, views...)
	if err != nil {
		return kept, err
	}
	var times []trace.Time
	for _, view := range append(views, whole) {
		kept.Views = append(kept.Views, keepView(slot, run, view))
		spread, stops, err := timesIn(slot, run, view)
		if err != nil {
			return kept, err
		}
		times, kept.Stops = slices.Concat(times, spread, stops), append(kept.Stops, stops...)
	}
	kept.Stops, times = distinct(kept.Stops), distinct(times)
	if kept.Moments, err = keepMoments(slot, run, times); err != nil || !hasProgram(run) {
		return kept, err
	}
	if kept.Lines, err = keepLines(slot, run, times); err != nil {
		return kept, err
	}
	if slices.ContainsFunc(views, func(view slide.View) bool { return slices.Contains(view.Show.Figures, "bytecode") }) {
		kept.Listings, err = keepListings(run, kept.Lines)
	}
	return kept, err
}

func distinct[T trace.Time | string | int](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// plotted names the variables that a picture follows.
func plotted(show *tile.Show, meta *trace.Meta) []string {
	paths := show.Variables
	if paths == nil && slices.Contains(show.Figures, "counters") {
		for _, counter := range meta.Counters {
			paths = append(paths, counter.Name)
		}
	}
	return distinct(paths)
}

func keepView(slot *runs.Slot, run *runs.Run, view slide.View) wire.KeptView {
	kept := wire.KeptView{From: view.From, To: view.To, Usage: run.Index.Usage(view.From, view.To, usualUsageBins)}
	for _, path := range plotted(view.Show, run.State().Meta) {
		// A variable that the run lacks has an empty lane, as in the page.
		if series, err := seriesOf(slot, run, path, view.From, view.To, maxBins/2); err == nil {
			kept.Series = append(kept.Series, series)
		}
	}
	return kept
}

// timesIn spreads times over a view. Its stops are its events or, if those are too many, the same times.
func timesIn(slot *runs.Slot, run *runs.Run, view slide.View) (spread, stops []trace.Time, err error) {
	for i := range trace.Time(keptInView + 1) {
		spread = append(spread, view.From+(view.To-view.From)*i/keptInView)
	}
	err = run.Explain(slot, view.To, func(x *analysis.Explainer) {
		for at, found := view.From, true; found && at <= view.To; at, found = x.Step(at, analysis.ByEvent, true, nil) {
			if stops = append(stops, at); len(stops) > keptInView {
				stops = spread
				return
			}
		}
	})
	return spread, stops, err
}

// keepMoments adds the last waits for a lock, which a figure draws once every lock is free.
func keepMoments(slot *runs.Slot, run *runs.Run, times []trace.Time) (all []*analysis.Moment, err error) {
	moments := map[trace.Time]*analysis.Moment{}
	for queue := slices.Clone(times); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if moments[at] != nil {
			continue
		}
		if err := run.Explain(slot, at, func(x *analysis.Explainer) { moments[at] = x.Moment(at) }); err != nil {
			return nil, err
		}
		if _, asked := slices.BinarySearch(times, at); asked && moments[at].LockWaited > 0 {
			queue = append(queue, moments[at].LockWaited)
		}
		if err := slot.Yield(); err != nil {
			return nil, err
		}
	}
	for _, at := range slices.Sorted(maps.Keys(moments)) {
		all = append(all, moments[at])
	}
	return all, nil
}

func keepLines(slot *runs.Slot, run *runs.Run, times []trace.Time) (all []*analysis.Lines, err error) {
	if err := keepOpening(slot, run); err != nil {
		return nil, err
	}
	for _, at := range times {
		lines, err := exactLines(slot, run, at)
		if err != nil {
			return nil, err
		}
		all = append(all, lines)
	}
	return all, nil
}

// keepListings has the instructions of each line on which a thread is seen.
func keepListings(run *runs.Run, moments []*analysis.Lines) (all []*replay.Listing, err error) {
	var seen []int
	for _, lines := range moments {
		for _, thread := range lines.Threads {
			seen = append(seen, thread.Line)
		}
	}
	list, err := listerOf(run)
	if err != nil {
		return nil, err
	}
	for _, line := range distinct(seen) {
		all = append(all, list(line))
	}
	return all, nil
}
