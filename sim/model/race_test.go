package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gilscope/trace/analysis"
)

// twice runs a body on two threads, 2 ms apart. Its first line is line 10.
func twice(body string) string {
	return `import threading, time
class Box:
    def get(self): return self.x
    def set(self, x): self.x = x
box, counts, n, items, lock = Box(), {"a": 0, 3: 0}, 0, [], threading.Lock()
box.x = 0
def pause(): time.sleep(0.01)
def work(me):
    global n, items
    ` + strings.ReplaceAll(body, "\n", "\n    ") + `
for me in (1, 2):
    threading.Thread(target=work, args=(me,)).start()
    time.sleep(0.002)
`
}

func lostUpdates(summary *analysis.Summary) (lost []string) {
	for _, finding := range summary.Findings {
		if finding.Kind == analysis.LostUpdate {
			lines := finding.Lines
			lost = append(lost, fmt.Sprint(lines[0].Name, " ", lines[0].Line, lines[1].Line, lines[2].Line))
		}
	}
	return lost
}

func TestLostUpdatesAreNamedByLineAndNothingElseIsOne(t *testing.T) {
	for body, want := range map[string]string{
		"t = n\npause()\nn = t + me":                                  "n 10 12 12",
		"t = n\nu = t * 2\npause()\nprint(n)\nn = u + me":             "n 10 14 14",
		"n += pause() or me":                                          "n 10 10 10",
		"t = box.x\npause()\nbox.x = t + 1":                           "box.x 10 12 12",
		"t = box.get()\npause()\nbox.set(t + 1)":                      "box.x 3 4 4",
		"t = counts['a']\npause()\ncounts['a'] = t + 1":               "counts['a'] 10 12 12",
		"t = counts[3]\npause()\ncounts[3] = t + 1":                   "counts[3] 10 12 12",
		"t = items\npause()\nitems = t + [me]":                        "items 10 12 12",
		"with lock: t = n\npause()\nwith lock: n = t + 1":             "n 10 12 12",
		"with lock:\n  t = n\n  pause()\n  n = t + 1":                 "",
		"pause()\nn = me":                                             "",
		"print(n)\npause()\nn = me":                                   "",
		"if not n:\n  pause()\n  n = True":                            "",
		"if n < 5:\n  pause()\n  n += 1":                              "",
		"t = items\npause()\nt += [me]\nitems = t":                    "",
		"t = counts.get(me, 0)\npause()\ncounts[me] = t + 1":          "",
		"t = n\npause()\nwith lock:\n  t = n\n  n = t + 1":            "",
		"while 1:\n  t = n\n  pause()\n  if n == t: n = t + 1; break": "",
	} {
		for _, python := range []string{"3.13", "2.7", "3.14t"} {
			summary := runProgram(t, twice(body), "python="+python).Summary
			got := strings.Join(lostUpdates(summary), "; ")
			if got != want || slices.Contains(summary.Unchecked, analysis.LostUpdate) {
				t.Errorf("on %s, %q gives %q, want %q; not checked: %v", python, body, got, want, summary.Unchecked)
			}
		}
	}
}

func TestALostUpdateIsFoundInACell(t *testing.T) {
	text := "def outer():\n  k = 0\n  def add():\n    nonlocal k\n    k += time.sleep(0.01) or 1\n  return add\nadd = outer()\n"
	got := lostUpdates(runProgram(t, text+twice("add()")).Summary)
	if !slices.Equal(got, []string{"k 5 5 5"}) {
		t.Errorf("got %q", got)
	}
}

// A long loop is watched only around its switches.
func TestALostUpdateInALongLoopIsFoundWhereTheResultIsWrong(t *testing.T) {
	const turns = 500_000
	text := twice(fmt.Sprintf("for _ in range(%d): n += 1", turns)) + "time.sleep(9)\nprint(n)"
	for python, loses := range map[string]bool{"2.7": true, "3.9": true, "3.13": false, "3.14t": true} {
		r := runProgram(t, text, "python="+python)
		summary := r.Summary
		wrong, found := r.numbers(t)[0] != 2*turns, len(lostUpdates(summary)) > 0
		if wrong != loses || found != loses || slices.Contains(summary.Unchecked, analysis.LostUpdate) == found {
			t.Errorf("on %s, n is %v and the findings are %q; not checked: %v", python, r.numbers(t), lostUpdates(summary), summary.Unchecked)
		}
	}
}
