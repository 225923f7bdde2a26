package explore

import (
	"hash/maphash"
	"slices"
	"time"

	"gilscope/python/compile"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// A worker tries tasks on a machine of its own. It only reads the search, which changes between batches.
type worker struct {
	*search
	machine   *schedule.Machine
	trial     trial
	order     order
	shortener shortener
	threads   []uint8
}

// A result is what one task has shown.
type result struct {
	err error
	// cost is in schedules of the budget.
	cost int
	// racy are instructions that were not known to race. If there are any, nothing else counts.
	racy []*compile.Instruction

	path *path
	// first is the step with which the path leaves its parent.
	first     sleeper
	reversals []reversal
	tooLong   bool

	// print stands for how the run ended, and turns is the fewest that lead there by this order.
	print uint64
	turns int
	// outcome is set if no run had ended so in as few.
	outcome *found
	// unlisted is true of an ending for which the report has no room.
	unlisted bool
}

// What counts as one more schedule of the budget: so much of the program's time, or so many pauses.
const (
	timePerSchedule   = 50 * time.Microsecond
	pausesPerSchedule = 2000
)

func (res *result) charge(r *schedule.Run) {
	res.cost += int(r.Used/timePerSchedule) + (r.Pauses+2*r.Uses)/pausesPerSchedule
	res.err = r.Err
}

func (w *worker) try(t task) (res result) {
	tr := &w.trial
	tr.reset(t.plan(), w.racy)
	r := w.machine.Run(tr, schedule.Options{})
	res.cost, res.racy, res.tooLong = 1, slices.Clone(tr.detector.found), tr.tooLong
	res.charge(r)
	if res.err != nil || len(res.racy) > 0 {
		return res
	}
	if tr.current != nil {
		tr.endStep(tr.current) // which a limit may have cut short
	}
	res.path = t.path()
	res.path.choices = make([]uint8, tr.done)
	for i := range res.path.choices {
		res.path.choices[i] = uint8(tr.steps[i].thread)
	}
	if t.fork != nil && t.fork.at < tr.done {
		res.first = sleeperOf(&tr.steps[t.fork.at])
	}
	w.order.build(tr, max(res.path.at, 0), func(earlier, later int) { w.propose(&res, earlier, later) })
	if !tr.redundant {
		w.judge(&res, r)
	}
	return res
}

func (w *worker) propose(res *result, earlier, later int) {
	s := &w.trial.steps[earlier]
	var initials threadSet
	w.threads, initials = w.order.reversal(earlier, later, w.trial.done, w.threads[:0])
	known := s.asleep
	if f := res.path.forkAt(earlier); f != nil {
		known |= f.known
	}
	if known&initials != 0 {
		return
	}
	r := reversal{at: earlier, threads: slices.Clone(w.threads), initials: initials, instead: sleeperOf(s), preemptions: s.preemptions}
	if earlier > 0 && w.trial.steps[earlier-1].thread == s.thread {
		r.preemptions++
	}
	res.reversals = append(res.reversals, r)
}

// judge finds the outcome of a trial, if it is news. It is always that of the written schedule, run afresh as a link would be.
func (w *worker) judge(res *result, r *schedule.Run) {
	tr, bound := &w.trial, unbounded
	finished := !tr.unfinished || r.Exited
	if finished {
		res.print = printOf(r)
		if turns, seen := w.turns[res.print]; seen {
			bound = turns
		} else if !r.ReadClock && endingOf(r) == Finished && w.isFull() {
			res.unlisted = true
			return
		}
	}
	var choices []uint8
	choices, res.turns = w.shortener.shortest(&w.order, tr.done, tr.exit, bound)
	if choices == nil {
		return
	}
	tr.reset(plan{choices: choices, writes: true}, w.racy)
	res.charge(w.machine.Run(tr, schedule.Options{}))
	if res.err == nil {
		w.follow(res, spec.NewSchedule(tr.turns[:min(len(tr.turns), spec.MaxTurns)], false))
	}
}

func (w *worker) follow(res *result, s spec.Schedule) {
	res.outcome = findOutcome(w.machine, s, res.charge)
}

var printSeed = maphash.MakeSeed()

// printOf is the same for runs that end in the very same way.
func printOf(r *schedule.Run) uint64 {
	type print struct {
		stdout, stderr   uint64
		exception        string
		ending           Ending
		code             int
		stalled, expired bool
	}
	return maphash.Comparable(printSeed, print{
		maphash.Bytes(printSeed, r.Stdout), maphash.Bytes(printSeed, r.Stderr), exceptionOf(r), endingOf(r),
		r.ExitCode, r.Stalled(), r.Expired != nil,
	})
}
