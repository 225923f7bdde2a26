package cpython

import (
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func TestABuiltInProgramIsRecordedFromItsFirstLine(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		ran := func(program spec.Source, edits ...string) (*trace.Trace, *analysis.Summary) {
			var run trace.Trace
			e := spectest.Parse(t, "program: pass", append(edits, "python="+version)...)
			if err := RunBuiltIn(t.Context(), program, e, python, &run); err != nil {
				t.Fatal(err)
			}
			return &run, analysis.Summarize(tracetest.Valid(t, &run))
		}
		// The interpreter's start takes the GIL hundreds of times, for the files that it reads.
		r, s := ran("import time\nfrom threading import Thread\nThread(target=time.sleep, args=(0.05,)).start()\nprint(6 * 7)\n")
		if s.Ending != "finished" || s.Wall < 0.05 || len(s.Threads) != 2 || s.Acquires > 100 || !tracetest.HasNote(r.Meta, "printed: 42") {
			t.Errorf("got %+v, with %v", s, r.Meta.Notes)
		}
		if _, s := ran("import time\ntime.sleep(600)\n", "duration=30ms"); s.Ending != "time-up" || s.Wall != 0.03 {
			t.Errorf("with a duration, got %+v", s)
		}
		const interrupted = "import time\ntry:\n    time.sleep(600)\nexcept KeyboardInterrupt:\n    print('stopped')\n"
		if r, _ := ran(interrupted, "signals=[at: 200ms]"); !tracetest.HasNote(r.Meta, "printed: stopped") {
			t.Errorf("with a signal, got %v", r.Meta.Notes)
		}
	}, "2.7", "3.13", "3.14t")
}
