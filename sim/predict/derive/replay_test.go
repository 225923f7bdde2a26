package derive

import (
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
)

func TestAReplayDoesNotTakeNoAnswerForAQuickOne(t *testing.T) {
	figures, err := Replay(t.Context(), model.Run, spectest.Parse(t, `
python: 3.14t
duration: 1s
arrivals: [{queue: requests, rate: 100, steady: true}]
threads: [{name: server, steps: [{repeat: forever, steps: [{get: requests, steps: [io: 2s]}]}]}]`))
	if err != nil {
		t.Fatal(err)
	}
	if latency := *figures.Series["requests"].Latency.Value(); latency < 0.45 {
		t.Errorf("with no request finished, the mean latency is %v", latency)
	}
	if wait := figures.Threads["server"].WaitP99.Value(); wait != nil {
		t.Errorf("with no GIL, the wait for it is %v", *wait)
	}
}
