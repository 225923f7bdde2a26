package server

import (
	"net/http"
	"testing"

	"gilscope/server/wire"
	"gilscope/trace/analysis"
	"gilscope/trace/diagnosis"
)

func TestDiagnosisOfARunAndOfARange(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", `threads: [{name: w, count: 2, steps: [sleep: 100ms, python: 100ms]}]`)
	for _, c := range []struct {
		query string
		want  diagnosis.Cause
	}{
		{"", diagnosis.Contention},
		{"?from_ns=1000000&to_ns=90000000", diagnosis.Nothing},
		{"?from_ns=150000000", diagnosis.Contention},
		{"?from_ns=9223372036854775807", diagnosis.Unknown},
		{"", diagnosis.Contention},
	} {
		if got := fetch[diagnosis.Diagnosis](site, run.URL+"/diagnosis"+c.query, "").Verdict; got.Cause != c.want {
			t.Errorf("%q: want %s, got %+v", c.query, c.want, got)
		}
	}
	site.refuses(http.StatusBadRequest, "from_ns", run.URL+"/diagnosis?from_ns=-1", "")
	site.refuses(http.StatusBadRequest, "to_ns", run.URL+"/diagnosis?from_ns=5&to_ns=5", "")
	site.refuses(http.StatusBadRequest, "whole number", run.URL+"/diagnosis?to_ns=1s", "")
}

func TestSummaryOfARange(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", `threads: [{name: w, count: 2, steps: [sleep: 100ms, python: 100ms]}]`)
	asleep := fetch[analysis.Summary](site, run.URL+"/summary?from_ns=10000000&to_ns=90000000", "")
	if asleep.Wall != 0.08 || *asleep.CoresBusy != 0 || asleep.Handoffs != 0 {
		t.Errorf("asleep: %+v", asleep)
	}
	if working := fetch[analysis.Summary](site, run.URL+"/summary?from_ns=150000000", ""); *working.CoresBusy < 0.9 || working.Handoffs == 0 {
		t.Errorf("working: %+v", working)
	}
	site.refuses(http.StatusBadRequest, "to_ns", run.URL+"/summary?from_ns=5&to_ns=5", "")
}
