package explore

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
)

func at(t *testing.T, python, source string, s spec.Schedule) *Position {
	t.Helper()
	e := experiment(t, python, source)
	e.Schedule = s
	position, err := At(t.Context(), e, Options{})
	if err != nil {
		t.Fatalf("%s: %v\n%s", s, err, source)
	}
	return position
}

func TestASwitchIsAllowedOnlyWhereTheVersionHasOne(t *testing.T) {
	t.Parallel()
	for python, allowed := range map[string]bool{"3.9": true, "3.13": false, "3.14t": true} {
		position := at(t, python, counter(1), "0 stop")
		for position.Threads[1].Instruction != "STORE_GLOBAL n" {
			position = at(t, python, counter(1), position.Threads[1].Moves.Instruction)
		}
		other := position.Threads[2]
		isRefused := strings.Contains(other.Refusal.String(), "cannot lose the GIL")
		if position.Running != 1 || (other.Moves != nil) != allowed || isRefused == allowed {
			t.Fatalf("on %s the other thread is %+v", python, other)
		}
		if !allowed {
			position = at(t, python, counter(1), position.Threads[1].Moves.Check)
		}
		for _, id := range []int{2, 1, 0} {
			position = at(t, python, counter(1), position.Threads[id].Moves.On)
		}
		if want := map[bool]string{true: "1\n", false: "2\n"}[allowed]; position.Outcome == nil || position.Outcome.Stdout != want {
			t.Errorf("on %s, %s ends as %+v", python, position.Schedule, position.Outcome)
		}
	}
}

// Whatever a person chooses can be drawn at each move, and ends in one of the outcomes that the search has.
func TestChosenMovesEndInAKnownOutcome(t *testing.T) {
	t.Parallel()
	all := classics(t)
	for seed, c := range all {
		random, python := rand.New(rand.NewPCG(uint64(seed), 3)), versions[seed%len(versions)]
		position := at(t, python, c.broken, "")
		for moves := 0; position.Outcome == nil; moves++ {
			var choices []spec.Schedule
			for _, thread := range position.Threads {
				if m := thread.Moves; m != nil {
					choices = append(choices, m.Line, m.Instruction, m.Check, m.On)
				}
			}
			if len(choices) == 0 || moves > 500 {
				t.Fatalf("%s on %s does not end: %+v", c.name, python, position)
			}
			position = at(t, python, c.broken, choices[random.IntN(len(choices))])
			if moves%4 == 0 {
				draw(t, python, c.broken, position.Schedule)
			}
		}
		if !slices.ContainsFunc(explored(t, python, c.broken).Outcomes, func(o Outcome) bool { return o.Key == position.Outcome.Key }) {
			t.Errorf("%s on %s: %s ends in %s", c.name, python, position.Schedule, describe(position.Outcome))
		}
		replay(t, position.Outcome)
	}
}

func draw(t *testing.T, python, source string, s spec.Schedule) {
	t.Helper()
	e, validator := experiment(t, python, source), trace.NewValidator()
	e.Schedule = s
	if _, err := sim.Run(t.Context(), sim.Job{Experiment: e}, sim.Options{Sinks: []trace.Sink{validator}}); err != nil {
		t.Fatalf("%s: %v\n%s", s, err, source)
	}
}

// Links hold schedules, so what these mean must not change.
func TestWrittenSchedulesKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	for s, want := range map[spec.Schedule]string{"0": "4\n", "0 1:4.2 2 1 0": "2\n", "0 1:4.2 2:4.2 1 2 0": "3\n", "2:2.1 1": "2\n"} {
		if got := at(t, "3.9", counter(2), s).Stdout; got != want {
			t.Errorf("%s prints %q, want %q", s, got, want)
		}
	}
}

func TestAScheduleThatDoesNotFitSaysWhy(t *testing.T) {
	t.Parallel()
	for s, want := range map[string]string{
		"0 7": "thread 7 has not been started", "0 0": "thread 0, MainThread, is waiting on line 9", "0 one": `"one" is no turn`,
	} {
		e, err := experiment(t, "3.9", counter(2)).With("schedule=" + s)
		if err == nil {
			_, err = sim.Run(t.Context(), sim.Job{Experiment: e}, sim.Options{})
		}
		if !sim.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", s, err)
		}
	}
}

func TestALimitBeforeTheFirstMoveIsAnOutcome(t *testing.T) {
	t.Parallel()
	if position := at(t, "3.13", "text = 'a' * 10**10\n", ""); position.Outcome == nil || position.Outcome.Ending != Limit {
		t.Errorf("it stands at %+v", position)
	}
}

func TestAPositionIsBounded(t *testing.T) {
	t.Parallel()
	const source = `
import threading
def work():
    for i in range(5000):
        pass
threads = [threading.Thread(target=work, name="n" * 5000) for _ in range(70)]
for thread in threads:
    thread.start()
threads[0].join()
`
	long := spec.Schedule("0" + strings.Repeat(" 1:1", maxChosenTurns) + " stop")
	for s, want := range map[spec.Schedule]int{"0 stop": maxThreads, long: 0} {
		movers := 0
		for _, thread := range at(t, "3.14t", source, s).Threads {
			if thread.Moves != nil {
				movers++
			}
			if (thread.Moves == nil) == thread.Refusal.IsZero() || len([]rune(thread.Name)) > spec.MaxNameLength {
				t.Fatalf("a thread is %+v", thread)
			}
		}
		if movers != want {
			t.Errorf("%d threads can move, and not %d", movers, want)
		}
	}
}
