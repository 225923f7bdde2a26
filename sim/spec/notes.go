package spec

import (
	"fmt"
	"maps"
	"slices"

	"gilscope/trace"
)

// Notes says what in a valid experiment has no effect, or may not be what was meant.
// None of it can be refused: a link keeps both intervals, so that its version can be changed.
func (e *Experiment) Notes() []string {
	var notes remarks
	switch design := e.Behaviour().Design; {
	case design == NoLock && (e.SwitchInterval != UsualSwitchInterval || e.CheckInterval != UsualCheckInterval):
		notes.note("Python %s has no GIL, so switch_interval and check_interval have no effect.", e.Python)
	case design == TickLock && e.SwitchInterval != UsualSwitchInterval:
		notes.note("switch_interval has no effect on Python %s, whose GIL counts ticks; its setting is check_interval.", e.Python)
	case design != TickLock && e.CheckInterval != UsualCheckInterval:
		notes.note("check_interval has no effect on Python %s, whose GIL goes by time; its setting is switch_interval.", e.Python)
	}
	if e.CPUPeriod != 0 && e.CPUQuota == 0 {
		notes.note("cpu_period has no effect without cpu_quota.")
	}
	// A program that writes the number 3.10 as JSON or YAML drops its zero.
	if e.Python == "3.1" {
		notes.note("Python 3.1 has the GIL of Python 2. If 3.10 was meant, put the version in quotes.")
	}

	if e.StartMethod != "" && e.StartMethod != e.ProcessStart() {
		notes.note("start_method has no effect on Python %s, which can only fork.", e.Python)
	}
	hasSubinterpreter := slices.ContainsFunc(e.Threads, func(t Thread) bool { return t.Interpreter != Home{} })
	if hasSubinterpreter && e.Behaviour().Subinterpreters == SharedGIL {
		notes.note("On Python %s a subinterpreter shares its process's GIL. It can have its own from 3.12.", e.Python)
	}

	unset, alsoCounters := e.doubtfulLocals()
	if len(unset) > 0 {
		notes.note("A local variable is read before it is set, and so is 0: %s. To share it, list it under counters.",
			quoteSome(unset))
	}
	if len(alsoCounters) > 0 {
		notes.note("A thread's local variable is named like a counter: %s. To make them one, list it under counters.",
			quoteSome(alsoCounters))
	}

	used, taken := map[string]bool{}, map[string]bool{}
	e.Walk(func(_ string, _ *Thread, step *Step) {
		if kind, queue := step.Kind(); step.Shares() == "queue" {
			used[queue] = true
			taken[queue] = taken[queue] || kind == trace.GetStep || kind == trace.ServeStep
		}
	})
	unserved := map[string]bool{}
	for _, arrival := range e.Arrivals {
		if used[arrival.Queue] = true; !taken[arrival.Queue] {
			unserved[arrival.Queue] = true
		}
	}
	if len(unserved) > 0 {
		notes.note("Requests arrive at %s, but no step takes them.", quoteSome(slices.Sorted(maps.Keys(unserved))))
	}
	if unused := slices.DeleteFunc(slices.Sorted(maps.Keys(e.Queues)), func(queue string) bool { return used[queue] }); len(unused) > 0 {
		notes.note("The capacity of %s has no effect, because no step uses a queue of that name.", quoteSome(unused))
	}
	return notes
}

type remarks []string

func (r *remarks) note(format string, args ...any) { *r = append(*r, fmt.Sprintf(format, args...)) }

func quoteSome(names []string) string {
	const most = 3
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return ListSome(quoted, most)
}
