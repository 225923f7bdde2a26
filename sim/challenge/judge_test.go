package challenge

import (
	"slices"
	"strings"
	"testing"

	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func find(id string) *Challenge {
	c, _ := Find(id)
	return c
}

// play makes moves, each a thread's name with a letter for each line (l) or instruction (i), or
// to run on (r). Then it lets every thread finish.
func play(t *testing.T, e *spec.Experiment, moves string) *explore.Outcome {
	t.Helper()
	at := func(schedule spec.Schedule) *explore.Position {
		scheduled := *e
		scheduled.Schedule = schedule
		return must(explore.At(t.Context(), &scheduled, explore.Options{}))
	}
	position := at("")
	for move := range strings.FieldsSeq(moves) {
		name, letters, _ := strings.Cut(move, ":")
		for _, letter := range letters {
			thread := position.Threads[slices.IndexFunc(position.Threads, func(p explore.ThreadPosition) bool { return p.Name == name })]
			if thread.Moves == nil {
				t.Fatalf("%s is refused after %q: %s", move, position.Schedule, thread.Refusal)
			}
			position = at(map[rune]spec.Schedule{'l': thread.Moves.Line, 'i': thread.Moves.Instruction, 'r': thread.Moves.On}[letter])
		}
	}
	for position.Outcome == nil {
		next := slices.IndexFunc(position.Threads, func(p explore.ThreadPosition) bool { return p.Moves != nil })
		position = at(position.Threads[next].Moves.On)
	}
	return position.Outcome
}

func TestEachIsBrokenAsItsHintSays(t *testing.T) {
	hinted := map[string]string{
		"lose-update":       "salary:ll refund:ll",
		"one-line":          "phone:i laptop:r",
		"overdraw":          "rent:ll power:r",
		"singleton":         "web:lll mail:r",
		"deadlock":          "saver:ll spender:ll",
		"miss-notification": "sender:r",
		"stolen-item":       "cook-1:r waiter:llllll cook-2:r cook-1:r",
		"philosophers":      "north:ll east:ll west:ll",
		"changing-dict":     "report:llll signup:r",
		"free-threading":    "left:ll right:ll",
	}
	for _, c := range All() {
		t.Run(c.ID, func(t *testing.T) {
			e := must(c.Experiment.With("python=" + c.Goal.Python))
			if ruling := c.JudgeBreak(e, play(t, e, "MainThread:r "+hinted[c.ID])); !ruling.Met {
				t.Error(ruling.Text)
			}
			if ruling := c.JudgeBreak(e, play(t, e, "")); ruling.Met {
				t.Error("it breaks with no effort")
			}
		})
	}
}

func TestOnlyTheOriginalCountsAsBroken(t *testing.T) {
	c := find("lose-update")
	failed := &explore.Outcome{Ending: explore.Raised, Exception: "AssertionError: the balance is 110"}
	for want, ruling := range map[string]Ruling{
		"changed program": c.JudgeBreak(must(experimentOf("assert False\n", "3.13")), failed),
		"Now do it on":    c.JudgeBreak(must(c.Experiment.With("python=2.7")), failed),
		"not in the way":  c.JudgeBreak(c.Experiment, &explore.Outcome{Ending: explore.Deadlock}),
	} {
		if ruling.Met || !strings.Contains(ruling.Text.String(), want) {
			t.Errorf("got %v, want %q", ruling, want)
		}
	}
}

func judge(tb testing.TB, c *Challenge, code string, options explore.Options) (Ruling, []*explore.Report) {
	tb.Helper()
	trials := must(c.Trials(c.Tests[0].after(code)))
	var reports []*explore.Report
	for _, trial := range trials {
		reports = append(reports, must(explore.Run(tb.Context(), trial.Experiment, options, nil)))
	}
	return JudgeMend(trials, reports), reports
}

func TestEachIsExploredCompletelyAndOnlyItsSolutionPasses(t *testing.T) {
	for _, c := range All() {
		t.Run(c.ID, func(t *testing.T) {
			ruling, reports := judge(t, c, c.Code, explore.Options{})
			if ruling.Met {
				t.Error("the original passes")
			}
			for i, report := range reports {
				if !report.Complete {
					t.Errorf("on %s: %s", report.Python, report.Extent)
				}
				// The first search is on the version that the challenge opens on, and the last is the second test's.
				fails := slices.ContainsFunc(report.Outcomes, func(o explore.Outcome) bool { return o.Fails() })
				if i == 0 && fails != (c.Python == c.Goal.Python) {
					t.Errorf("on %s, fails is %v", report.Python, fails)
				}
			}
			if ruling, _ = judge(t, c, c.Solution, explore.Options{}); !ruling.Met {
				t.Errorf("the solution: %s", ruling.Text)
			}
		})
	}
}

func TestFalseMendsAreRefused(t *testing.T) {
	for _, test := range []struct{ id, old, edit, want string }{
		{"lose-update", "    time.sleep(0.001)  # ask the bank\n", "", "On Python 3.14t"},
		{"lose-update", "seen + amount", "130", "no longer does its work"},
		{"lose-update", "balance = 100\n", "import sys\nprint('balance: 130')\nsys.exit()\n", "no longer does its work"},
		{"lose-update", "balance = 100\n", "import sys\nsys.exit()\n", "last line of output"},
		{"one-line", "hits += pages", "with threading.Lock(): hits += pages", "AssertionError"},
		{"overdraw", "pay(amount)\n", "pass\n", "AssertionError"},
		{"deadlock", "with cash_lock:", "if True:", ""},
		{"deadlock", "threading.Lock()", "threading.Semaphore(2)", "On Python 3.14t"},
		{"miss-notification", "bell.wait()", "pass", "last line of output"},
		{"miss-notification", "bell.wait()", "bell.wait(1)", "last line of output"},
		{"philosophers", "threading.Lock()", "threading.Semaphore(2)", "On Python 3.14t"},
		{"changing-dict", "    result = 0\n", "    return 7\n", "no longer does its work"},
	} {
		c := find(test.id)
		ruling, _ := judge(t, c, strings.ReplaceAll(c.Code, test.old, test.edit), explore.Options{})
		// One lock is enough for both accounts, so that edit is a true mend.
		if ruling.Met != (test.want == "") || !strings.Contains(ruling.Text.String(), test.want) {
			t.Errorf("%s with %q: got %v, want %q", test.id, test.edit, ruling, test.want)
		}
	}
}

func TestAnIncompleteSearchConfirmsNothing(t *testing.T) {
	c := find("philosophers")
	if ruling, _ := judge(t, c, c.Solution, explore.Options{Schedules: 1}); ruling.Met {
		t.Error(ruling.Text)
	}
}

func TestTheTestMustStay(t *testing.T) {
	c := find("lose-update")
	program := c.Tests[0].after(c.Solution)
	for _, changed := range []string{c.Solution, strings.Replace(program, "assert ", "# assert ", 1), program + "print(1)\n"} {
		if _, err := c.Trials(changed); err == nil {
			t.Errorf("accepted %s", changed)
		}
	}
	for _, same := range []string{strings.ReplaceAll(program, "\n", " \r\n") + "\n\n", c.Tests[1].after(c.Solution)} {
		if _, err := c.Trials(same); err != nil {
			t.Errorf("%v: %s", err, same)
		}
	}
}

// BenchmarkChallenges explores all the trials of each challenge, as it is given and as it is mended.
func BenchmarkChallenges(b *testing.B) {
	for _, c := range All() {
		for _, stage := range [][2]string{{"broken", c.Code}, {"mended", c.Solution}} {
			b.Run(c.ID+"/"+stage[0], func(b *testing.B) {
				schedules := 0
				for b.Loop() {
					_, reports := judge(b, c, stage[1], explore.Options{})
					schedules = 0
					for _, report := range reports {
						schedules += report.Schedules
					}
				}
				b.ReportMetric(float64(schedules), "schedules")
			})
		}
	}
}
