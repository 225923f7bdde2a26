package trace

import (
	"fmt"

	"gilscope/internal/words"
)

// check reports a Meta that contradicts itself, or that shrank since the last one.
func (m *Meta) check(last *Meta) error {
	if m.Cores < 0 || m.Cores > int(NoThread) || len(m.Threads) > int(NoThread) {
		return words.Error("file.cannot_number", m.Cores, len(m.Threads))
	}
	for _, t := range m.Threads {
		if t.Interpreter < 0 || t.Interpreter >= len(m.Interpreters) {
			return words.Error("file.bad_interpreter", t.Name, t.Interpreter, len(m.Interpreters))
		}
	}
	for _, in := range m.Instructions {
		if in.Step < -1 || in.Step >= len(m.Steps) {
			return words.Error("file.bad_step", in.Op, in.Step, len(m.Steps))
		}
	}
	if last == nil {
		return m.checkStacks(0)
	}
	if m.Scheduled != last.Scheduled {
		return words.Error("file.scheduling_changes")
	}
	for kind := range Kind(Kinds) {
		what, _, now := m.objects(kind)
		_, _, before := last.objects(kind)
		if now < before {
			return words.Error("file.list_shrank", what, before, now)
		}
	}
	return m.checkStacks(len(last.Stacks))
}

// objects says what a kind's Object indexes, and its range: from first up to limit.
// what is empty if Object is no index.
func (m *Meta) objects(kind Kind) (what string, first, limit int) {
	switch kind {
	case Step:
		return "step", -1, len(m.Steps)
	case Request, Acquire, Release, FailedWake, Timeout, DropRequest, Allocate, Collect, Collected, Interval:
		return "interpreter", 0, len(m.Interpreters)
	case Wake:
		return "thread", -1, len(m.Threads)
	case JoinWait, Notify:
		return "thread", 0, len(m.Threads)
	case OnCore, Preempt, Block, Seen, CoreLoad:
		return "core", 0, m.Cores
	case LockWait, LockTake, LockFree, LockGiveUp:
		return "lock", 0, len(m.Locks)
	case Put, Get:
		return "queue", 0, len(m.Queues)
	case Timer, JobArrive, JobStart, JobFinish:
		return "job stream", 0, len(m.Series)
	case Load, Store:
		return "counter", 0, len(m.Counters)
	case RefUp, RefDown, Free:
		return "shared object", 0, len(m.Objects)
	case AtSite, Sample:
		return "stack", NoStack, len(m.Stacks)
	case Print:
		return "piece of output", 0, len(m.Output())
	case Instruction:
		return "instruction", 0, len(m.Instructions)
	}
	return "", 0, 0
}

// outOfBounds says which of an event's numbers refers to nothing, if any does.
func (m *Meta) outOfBounds(e *Event) string {
	if int(e.Kind) >= Kinds {
		return fmt.Sprintf("there is no kind %d", e.Kind)
	}
	what, first, limit := m.objects(e.Kind)
	if what != "" && (int(e.Object) < first || int(e.Object) >= limit) {
		return fmt.Sprintf("there is no %s %d", what, e.Object)
	}
	names := detailNames(e.Kind)
	if names != nil && int(e.Detail) >= len(names) {
		return fmt.Sprintf("there is no detail %d", e.Detail)
	}
	if e.Thread != NoThread && int(e.Thread) >= len(m.Threads) {
		return fmt.Sprintf("there is no thread %d", e.Thread)
	}
	return ""
}

// Extend lengthens a list to n entries, if it is shorter, by appending blank.
// Sinks use it to keep up with a Meta that grows.
func Extend[T any](list []T, n int, blank T) []T {
	for len(list) < n {
		list = append(list, blank)
	}
	return list
}
