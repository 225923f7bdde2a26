package analysis

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// interruptedCall has a signal wake the main thread from a join, while a C call keeps the GIL.
const interruptedCall = `
signals: [{at: 10ms}]
threads:
  - {name: main, main: true, steps: [start: worker, join: worker]}
  - {name: worker, steps: [sleep: 1ms, native: 70ms, python: 20ms]}`

func TestALateSignalIsPutDownToWhatTheMainThreadDidMeanwhile(t *testing.T) {
	run := spectest.Run(t, interruptedCall)
	s := Summarize(run)
	got := s.Findings[slices.Index(kinds(s), SignalDelay)].Text
	if !strings.Contains(got, "main was waiting for the GIL") {
		t.Errorf("the finding says %q", got)
	}
	got = NewExplainer(memory{run}).Moment(40 * trace.Millisecond).Why.String()
	if !strings.HasSuffix(got, "main is waiting for the GIL.") {
		t.Errorf("the moment says %q", got)
	}
}

func TestARangeHasTheWholeWaitOfItsSignals(t *testing.T) {
	run := spectest.Run(t, interruptedCall)
	whole := Summarize(run).Signals
	if len(whole) != 1 || !whole[0].Handled {
		t.Fatalf("the run has %+v", whole)
	}
	for ms, want := range map[[2]trace.Time][]SignalSummary{
		{0, 9}: {}, {5, 15}: whole, {11, 60}: whole, {60, 80}: whole, {80, 90}: {},
	} {
		// One event at a time, so that the range is over long before the trace is.
		replay := func(sink trace.Sink) error {
			sink.Describe(run.Meta)
			for event := range slices.Chunk(run.Events, 1) {
				if err := sink.Write(event); err != nil {
					return err
				}
			}
			return nil
		}
		s, err := SummarizeRange(t.Context(), replay, ms[0]*trace.Millisecond, ms[1]*trace.Millisecond, nil)
		if err != nil || !reflect.DeepEqual(s.Signals, want) {
			t.Errorf("from %d to %d ms: got %+v, %v", ms[0], ms[1], s.Signals, err)
		}
	}
}
