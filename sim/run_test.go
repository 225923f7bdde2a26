package sim

import (
	"context"
	"errors"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const endless = `{python: "2.7", duration: 24h, threads: [{count: 2, steps: [{python: forever}]}]}`

func jobOf(t testing.TB, text string, edits ...string) Job {
	t.Helper()
	return Job{Experiment: spectest.Parse(t, text, edits...)}
}

func TestArithmeticThatCannotBeDoneIsBadInput(t *testing.T) {
	for step, want := range map[string]string{
		`{bytecode: x = 1 // y}`:                         "division by zero",
		`{increment: n, by: 1e12}`:                       "64 bits",
		`{bytecode: n *= -1}, {increment: n, by: -1e12}`: "64 bits",
	} {
		_, err := Run(t.Context(), jobOf(t, `{counters: {n: 9007199254740991}, threads: [{steps: [{bytecode: n *= 1024}, `+step+`]}]}`),
			Options{})
		if !IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", step, err)
		}
	}
}

type sinkFunc func([]trace.Event) error

func (sinkFunc) Describe(*trace.Meta)               {}
func (f sinkFunc) Write(events []trace.Event) error { return f(events) }

func TestFailuresStopTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// In this order, since the last cancels the context.
	for _, c := range []struct {
		want string
		sink sinkFunc
	}{
		{"disk full", func([]trace.Event) error { return errors.New("disk full") }},
		{"internal error: broken", func([]trace.Event) error { panic("broken") }},
		{"context canceled", func([]trace.Event) error { cancel(); return nil }},
	} {
		if _, err := Run(ctx, jobOf(t, endless), Options{Sinks: []trace.Sink{c.sink}}); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestSourceMustEndItsTrace(t *testing.T) {
	silent := func(context.Context, trace.Sink) error { return nil }
	if _, err := Run(t.Context(), Job{Source: silent}, Options{}); err == nil {
		t.Error("an empty trace passed for a healthy one")
	}
}
