// Package exporttest makes exports for tests.
package exporttest

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"gilscope/cpython/script"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/export"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

const (
	// ThrashingExperiment is an experiment in which two threads thrash.
	ThrashingExperiment = `{python: "2.7", cores: 2, threads: [{name: w, count: 2, steps: [{countdown: 20000}]}]}`
	// Awkward is markup, a formula, a format verb and a placeholder at once.
	Awkward = `=1+1,"</script><svg/onload=x>&%s{name}\ 线程`
)

// Of runs an experiment. If name is not empty, everything that has a name gets that one.
func Of(t testing.TB, experiment *spec.Experiment, name string) *export.Export {
	t.Helper()
	var run trace.Trace
	if err := model.Run(context.Background(), experiment, model.Options{MaxSteps: 1 << 30, MaxEvents: 8_000}, &run); err != nil {
		t.Fatal(err)
	}
	if name != "" {
		for i := range run.Meta.Threads {
			run.Meta.Threads[i].Name = name
		}
		run.Meta.Interpreters[0].Name, run.Meta.Machine = name, name
		run.Meta.Functions = []trace.FunctionInfo{{File: "app.py", Dir: "/home/private"}}
	}
	replay := tracetest.Replay(&run)
	index, analyser := tile.NewIndex(), analysis.New()
	if err := errors.Join(replay(index), replay(analyser)); err != nil {
		t.Fatal(err)
	}
	viewer := fstest.MapFS{"viewer.js": {Data: []byte("start()")}, "viewer.css": {}, "licenses.txt": {}}
	return &export.Export{
		Run: export.Run{Index: index, Summary: analyser.Summary(), Replay: replay, Settings: experiment}, Viewer: viewer,
		Script: script.Generate(experiment).Source, Python: experiment.Python,
	}
}

// Thrashing is Of for two threads that thrash.
func Thrashing(t testing.TB, name string) *export.Export {
	t.Helper()
	experiment := spectest.Parse(t, ThrashingExperiment)
	return Of(t, experiment, name)
}

// Write writes an export in a format.
func Write(t testing.TB, e *export.Export, format string) string {
	t.Helper()
	exporter, err := export.FindExporter(format)
	var out strings.Builder
	if err := errors.Join(err, e.Settle(format), exporter.Write(&out, e)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
