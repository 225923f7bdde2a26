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
		return plot(slot, run, r.URL.Query().Get("path"), from, to, bins)
	})
}

// plot follows a program's variable, or a counter or a shared object of steps.
func plot(slot *runs.Slot, run *runs.Run, path string, from, to trace.Time, bins int) (*trace.VariableSeries, error) {
	if hasProgram(run) {
		return replayOf(slot, run, run.State()).Series(slot.Context(), path, from, to, bins)
	}
	return analysis.PlotCell(replayIn(slot, run), path, trace.Plotter{From: from, To: to, Bins: bins})
}
