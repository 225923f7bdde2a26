package spec

import (
	"maps"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// Notes says what in a valid experiment has no effect, or may not be what was meant.
// None of it can be refused: a link keeps both intervals, so that its version can be changed.
func (e *Experiment) Notes() (notes []words.Message) {
	design := e.Behaviour().Design
	switch {
	case design == NoLock && (e.SwitchInterval != UsualSwitchInterval || e.CheckInterval != UsualCheckInterval):
		notes = append(notes, words.New("spec.note_no_gil", e.Python))
	case design == TickLock && e.SwitchInterval != UsualSwitchInterval:
		notes = append(notes, words.New("spec.note_switch_interval", e.Python))
	case design != TickLock && e.CheckInterval != UsualCheckInterval:
		notes = append(notes, words.New("spec.note_check_interval", e.Python))
	}
	if e.CPUPeriod != 0 && e.CPUQuota == 0 {
		notes = append(notes, words.New("spec.note_cpu_period"))
	}
	if e.Program != "" && slices.ContainsFunc(e.Signals, func(s Signal) bool { return s.Ends }) {
		notes = append(notes, words.New("spec.note_signal_ends"))
	}
	if e.Schedule != "" && e.Duration != 0 {
		notes = append(notes, words.New("schedule.no_duration"))
	}
	// A program that writes the number 3.10 as JSON or YAML drops its zero.
	if e.Python == "3.1" {
		notes = append(notes, words.New("spec.note_python_3_1"))
	}

	if e.StartMethod != "" && e.StartMethod != e.ProcessStart() {
		notes = append(notes, words.New("spec.note_start_method", e.Python))
	}
	hasSubinterpreter := slices.ContainsFunc(e.Threads, func(t Thread) bool { return t.Interpreter != Placement{} })
	if hasSubinterpreter && e.Behaviour().Subinterpreters == SharedGIL {
		notes = append(notes, words.New("spec.note_shared_gil", e.Python))
	}

	unset, alsoCounters := e.doubtfulLocals()
	if len(unset) > 0 {
		notes = append(notes, words.New("spec.note_unset_local", quoteSome(unset)))
	}
	if len(alsoCounters) > 0 {
		notes = append(notes, words.New("spec.note_local_like_counter", quoteSome(alsoCounters)))
	}

	used, taken := map[string]bool{}, map[string]bool{}
	e.Walk(func(_ string, _ *Thread, step *Step) {
		kind, queue := step.Kind()
		if step.Shares() == "queue" {
			used[queue] = true
			taken[queue] = taken[queue] || kind == trace.GetStep || kind == trace.ServeStep
		}
	})
	unserved := map[string]bool{}
	for _, arrival := range e.Arrivals {
		used[arrival.Queue] = true
		if !taken[arrival.Queue] {
			unserved[arrival.Queue] = true
		}
	}
	if len(unserved) > 0 {
		notes = append(notes, words.New("spec.note_unserved_queue", quoteSome(slices.Sorted(maps.Keys(unserved)))))
	}
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(e.Queues)), func(queue string) bool { return used[queue] })
	if len(unused) > 0 {
		notes = append(notes, words.New("spec.note_unused_capacity", quoteSome(unused)))
	}
	return notes
}

func quoteSome(names []string) string {
	const most = 3
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return ListSome(quoted, most)
}
