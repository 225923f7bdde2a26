package challenge

import (
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

// A Ruling says whether an attempt has met its goal, and why.
type Ruling struct {
	Met  bool          `json:"met"`
	Text words.Message `json:"text"`
}

// JudgeBreak rules on a schedule that the student has followed to its end.
func (c *Challenge) JudgeBreak(e *spec.Experiment, outcome *explore.Outcome) Ruling {
	class, _, _ := strings.Cut(outcome.Exception, ":")
	switch {
	case !slices.Equal(linesOf(e.Program), linesOf(c.Experiment.Program)) || len(e.Calls) > 0:
		return Ruling{Text: words.New("challenge.other_program")}
	case !outcome.Fails():
		return Ruling{Text: words.New("challenge.survived")}
	case outcome.Ending != c.Goal.Ending || class != c.Goal.Exception:
		return Ruling{Text: words.New("challenge.other_failure")}
	case e.Python != c.Goal.Python:
		return Ruling{Text: words.New("challenge.other_version", e.Python, c.Goal.Python)}
	}
	return Ruling{Met: true, Text: words.New("challenge.broken")}
}

// withoutGIL allows every switch that any version does, so a mend that holds on it does not rest on luck.
const withoutGIL = "3.14t"

// A Trial is one search that a mend must pass.
type Trial struct {
	Experiment *spec.Experiment
	// Unseen is true if its test is not the one that the challenge shows.
	Unseen bool
	prints string
}

// Trials lists what to explore to confirm a mend. It takes only the student's code, so no setting can help that pass.
// The program may end in any of the tests, since the student may have opened one that failed.
func (c *Challenge) Trials(program string) ([]Trial, error) {
	code, test, _ := strings.Cut(program, testHeading)
	if !slices.ContainsFunc(c.Tests, func(t Test) bool { return slices.Equal(linesOf(t.Code), linesOf(test)) }) {
		return nil, words.Error("challenge.test_changed", testHeading)
	}
	var trials []Trial
	for i, test := range c.Tests {
		versions := []string{withoutGIL}
		if i == 0 {
			versions = []string{c.Python, withoutGIL}
		}
		for _, python := range slices.Compact(versions) {
			e, err := experimentOf(test.after(code), python)
			if err != nil {
				return nil, err
			}
			trials = append(trials, Trial{Experiment: e, Unseen: i > 0, prints: test.Prints})
		}
	}
	return trials, nil
}

// JudgeMend rules on the report of each trial.
func JudgeMend(trials []Trial, reports []*explore.Report) Ruling {
	for i, trial := range trials {
		for _, outcome := range reports[i].Outcomes {
			if fault, found := trial.faultIn(&outcome); found {
				return Ruling{Text: fault}
			}
		}
	}
	for _, report := range reports {
		if !report.Complete || report.Unlisted > 0 {
			return Ruling{Text: words.New("challenge.unconfirmed", report.Python)}
		}
	}
	return Ruling{Met: true, Text: words.New("challenge.mended")}
}

func (t Trial) faultIn(outcome *explore.Outcome) (fault words.Message, found bool) {
	python, printed := t.Experiment.Python, linesOf(outcome.Stdout)
	right := outcome.Ending == explore.Finished && len(printed) > 0 && printed[len(printed)-1] == t.prints
	switch {
	case right:
		return fault, false
	case t.Unseen:
		return words.New("challenge.fails_unseen", t.prints), true
	case outcome.Ending == explore.Raised:
		return words.New("challenge.still_raises", python, outcome.Exception), true
	case outcome.Ending == explore.Finished:
		return words.New("challenge.wrong_output", python, t.prints), true
	}
	return words.New("challenge.never_ends", python), true
}

// linesOf leaves out what cannot be seen: blank lines, and spaces at the ends of lines.
func linesOf[T ~string](text T) []string {
	var lines []string
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
