package server

import (
	"net/http"

	"gilscope/server/runs"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// The bins of a machine's usage, which has a list of them for each core.
const usualUsageBins, maxUsageBins = 60, 240

func (s *Server) showUsage(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	from, to, bins, err := binnedRange(r, run, usualUsageBins, maxUsageBins)
	if err != nil {
		return err
	}
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) { return run.Index.Usage(from, to, bins), nil })
}

func (s *Server) showSeries(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	from, to, bins, err := binnedRange(r, run, maxBins/2, maxBins)
	if err != nil {
		return err
	}
	return s.answer(w, r, replayBytes+run.PeakBacklog(), func(slot *runs.Slot) (any, error) {
		return seriesOf(slot, run, r.URL.Query().Get("path"), from, to, bins)
	})
}

func seriesOf(slot *runs.Slot, run *runs.Run, path string, from, to trace.Time, bins int) (*trace.VariableSeries, error) {
	if plot := programPlot(slot, run); plot != nil {
		return plot(path, from, to, bins)
	}
	return analysis.PlotCell(replayIn(slot, run), path, trace.Plotter{From: from, To: to, Bins: bins})
}

// programPlot follows a program's variables. It is nil for any other run.
func programPlot(slot *runs.Slot, run *runs.Run) func(string, trace.Time, trace.Time, int) (*trace.VariableSeries, error) {
	if !hasProgram(run) {
		return nil
	}
	return replayOf(slot, run, run.State()).Plotter(slot.Context())
}
