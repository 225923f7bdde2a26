package server

import (
	"fmt"
	"net/http"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim/replay"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func TestAProgramIsSteppedThroughItsLines(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", programJSON("3.13", "total = 0\nfor i in (5, 6):\n    total += i\nprint(total)\n")).URL
	var told []string
	stop := fetch[analysis.Stop](site, run+"/step?t_ns=0&by=line&dir=forward&line=2", "")
	for stop.At != nil {
		lines := fetch[analysis.Lines](site, fmt.Sprint(run, "/lines?t_ns=", int64(*stop.At)), "")
		variables := fetch[replay.Variables](site, fmt.Sprint(run, "/variables?t_ns=", int64(*stop.At)), "")
		told = append(told, fmt.Sprint(stop.Line, lines.Threads[0].Line, lines.Exact, " ", variables.Shared[0].Variables[0].Value))
		stop = fetch[analysis.Stop](site, fmt.Sprint(run, "/step?by=line&dir=forward&t_ns=", int64(*stop.At)), "")
	}
	if got, want := fmt.Sprint(told), "[2 2 true 0 3 3 true 0 2 2 true 5 3 3 true 5 2 2 true 11 4 4 true 11]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	visits, series := fetch[replay.Visits](site, run+"/visits?line=3", ""), fetch[trace.VariableSeries](site, run+"/series?path=total", "")
	listing := fetch[replay.Listing](site, run+"/instructions?line=4", "")
	if visits.Count != 2 || fmt.Sprint(series.Value) != "[0 5 11]" || listing.Instructions[0].Arg != "print" {
		t.Errorf("got %+v, %+v and %+v", visits, series, listing)
	}
}

func TestFarIntoARunLinesAreSampledUntilAStep(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", programJSON("3.13", "n = 500_000\nwhile n:\n    n -= 1\n"))
	late := int64(run.Summary.Wall * 0.9e9)
	far := fetch[analysis.Lines](site, fmt.Sprint(run.URL, "/lines?t_ns=", late), "")
	stop := fetch[analysis.Stop](site, fmt.Sprint(run.URL, "/step?by=line&dir=back&line=3&t_ns=", late), "")
	near := fetch[analysis.Lines](site, fmt.Sprint(run.URL, "/lines?t_ns=", int64(*stop.At)), "")
	if far.Exact || far.Threads[0].Line < 2 || !near.Exact || near.Threads[0].Line != 3 {
		t.Errorf("got %+v, and then %+v", far, near)
	}
}

func TestAWrongQuestionAboutAProgramIsRefused(t *testing.T) {
	site := serve(t)
	run, steps := fetch[wire.Run](site, "api/runs", programJSON("3.13", "pass")).URL, fetch[wire.Run](site, "api/runs", countdown).URL
	for path, cause := range map[string]string{
		steps + "/lines?t_ns=0": "not of a Python program", steps + "/step?t_ns=0&by=line&dir=back": "by must be",
		run + "/variables": "t_ns", run + "/visits": "line must be", run + "/instructions?line=x": "line must be",
		run + "/series?path=n&bins=0": "bins must be", run + "/step?t_ns=0&by=line&dir=back&thread=-2": "thread must be",
	} {
		site.refuses(http.StatusBadRequest, cause, path, "")
	}
}
