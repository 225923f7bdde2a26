package explore

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"gilscope/sim/model"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// found is an outcome that has yet to get its link.
type found struct {
	Outcome
	// heedsClock is true if the program does more with the time than to print it.
	heedsClock bool
}

func endingOf(r *schedule.Run) Ending {
	switch {
	case r.Raised != nil:
		return Raised
	case r.Exited:
		return Finished
	case r.Limit.IsZero():
		return Deadlock
	}
	return Limit
}

func exceptionOf(r *schedule.Run) string {
	if r.Raised == nil {
		return ""
	}
	return r.Raised.Text
}

// findOutcome follows a schedule to the program's end. It tells charge of each run, and returns nil if one fails.
func findOutcome(m *schedule.Machine, s spec.Schedule, charge func(*schedule.Run)) *found {
	f := m.Follow(s, false, schedule.Options{})
	charge(f.Run)
	if f.Err != nil {
		return nil
	}
	o := &found{Outcome: Outcome{
		Stdout: string(f.Stdout), Stderr: string(f.Stderr), Ending: endingOf(f.Run), Exception: exceptionOf(f.Run),
		Schedule: s, Switches: f.Switches(), Timeout: f.Expired != nil,
	}}
	o.Story, o.Conflicts = f.Story()
	text, uses := textOf(f.Run), f.Uses
	if f.ReadClock {
		// With a clock that jumps at each reading, every printed time has other digits.
		const skew = time.Minute + 1111111111
		f = m.Follow(s, false, schedule.Options{Skew: skew})
		var alike bool
		text, alike = withoutTimes(text, textOf(f.Run))
		o.heedsClock = !alike || f.Uses != uses
	}
	o.Key = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
	return o
}

// textOf has all that tells one outcome from another.
func textOf(r *schedule.Run) string {
	return fmt.Sprintf("%s \x00 %s \x00 %s \x00 %s %d %t", r.Stdout, r.Stderr, exceptionOf(r), endingOf(r), r.ExitCode, r.Stalled())
}

var (
	// A figure is a number, a date or a time of day, with any spaces that pad it.
	figure = regexp.MustCompile(` *-?\d+([.:,]\d+)*(e[-+]\d+)?`)
	// A fraction is what a printed time is taken to be where a second run cannot tell.
	fraction = regexp.MustCompile(` *\d+([.:]\d+)+(,\d+|e[-+]\d+)?`)
)

// withoutTimes blanks the figures that differ in a second text, and reports whether nothing else does.
func withoutTimes(text, skewed string) (blanked string, alike bool) {
	const blank = "\x01"
	if !slices.Equal(figure.Split(text, -1), figure.Split(skewed, -1)) {
		return fraction.ReplaceAllString(text, blank), false
	}
	others := figure.FindAllString(skewed, -1)
	return figure.ReplaceAllStringFunc(text, func(own string) string {
		other := others[0]
		others = others[1:]
		if own != other {
			return blank
		}
		return own
	}), true
}

// link fills in the outcome's, and leaves it empty if the experiment is too long for one.
func (o *Outcome) link(e *spec.Experiment) {
	chosen := *e
	chosen.Schedule = o.Schedule
	o.Link, _ = spec.Link{Experiment: &chosen, Model: model.Version}.Fragment()
}

// compareExamples puts first the schedule that needs no timeout, then that with fewer switches, and then one that is written out.
func compareExamples(a, b *Outcome) int {
	return cmp.Or(compareBools(a.Timeout, b.Timeout), cmp.Compare(a.Switches, b.Switches),
		compareBools(a.Schedule == spec.Usual, b.Schedule == spec.Usual))
}

func compareOutcomes(a, b Outcome) int {
	return cmp.Or(compareBools(b.Fails(), a.Fails()), compareBools(a.Timeout, b.Timeout), cmp.Compare(a.Switches, b.Switches),
		strings.Compare(a.Stdout, b.Stdout), strings.Compare(a.Stderr, b.Stderr), strings.Compare(a.Key, b.Key))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
