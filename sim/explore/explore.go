// Package explore finds every way in which a Python program can end, on one version of Python.
//
// It runs the program again and again under package schedule, and varies only what can matter. Two steps of
// different threads that use no place in common, or only read it, end alike in either order. So after each run
// it looks for races: pairs of steps that do conflict, and could have come the other way round. Each becomes a run
// to try. This is dynamic partial-order reduction, with source sets and sleep sets (Abdulla and others, 2014).
//
// Those runs wait on an agenda, the ones with the fewest preemptions first. They are tried in batches, on all
// cores, and their results are merged in the order of the batch. So nothing depends on how many cores there are.
package explore

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/sim/program"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// MaxMemory bounds the objects of a program under a chosen schedule.
const MaxMemory = schedule.MaxMemory

// maxOutcomes bounds those of a report that finish, and as many again that do not. maxText bounds the output of all.
const maxOutcomes, maxText = 100, 4 << 20

type search struct {
	program *program.Program
	options Options
	workers []*worker

	racy   map[*compile.Instruction]bool
	agenda agenda
	// turns has the fewest that have led to each print.
	turns    map[uint64]int
	outcomes map[string]*Outcome
	finished int // of the outcomes
	text     int
	unlisted map[any]bool

	schedules, spent              int
	tooLong, heedsClock, hasLimit bool
}

// Run explores an experiment's program on its version. progress, which may be nil, hears of each batch of schedules.
func Run(ctx context.Context, e *spec.Experiment, options Options, progress func(*Report)) (*Report, error) {
	p, err := load(e)
	if err != nil {
		return nil, err
	}
	options.Schedules, options.Workers = cmp.Or(options.Schedules, DefaultSchedules), cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	s := &search{
		program: p, options: options, racy: map[*compile.Instruction]bool{},
		turns: map[uint64]int{}, outcomes: map[string]*Outcome{}, unlisted: map[any]bool{},
	}
	defer s.close()
	// The first schedule has no turns, so each thread runs until it waits. That is the one that people expect.
	results, err := s.each(ctx, 1, func(w *worker, _ int) (res result) {
		w.follow(&res, spec.Usual)
		return res
	})
	if err != nil {
		return nil, err
	}
	s.spend(results[0].cost)
	s.list(results[0].outcome)
	s.agenda.add(task{}, 0)
	for cost := 1 + s.spent; s.agenda.size > 0 && s.spent < options.Schedules; {
		if progress != nil {
			progress(s.report(true))
		}
		tasks, before := s.agenda.take(s.batchSize(cost)), s.spent
		results, err = s.each(ctx, len(tasks), func(w *worker, i int) result { return w.try(tasks[i]) })
		if err != nil {
			return nil, err
		}
		s.merge(tasks, results)
		cost = (s.spent - before) / len(tasks)
	}
	return s.report(false), nil
}

func load(e *spec.Experiment) (*program.Program, error) {
	if e.Program == "" {
		return nil, &spec.Error{Cause: words.New("search.needs_program")}
	}
	if len(e.Signals) > 0 {
		return nil, &spec.Error{Path: "signals", Cause: words.New("schedule.unsupported", "signals")}
	}
	machine := e.MachineProfile()
	return program.Load(e, *machine.Speed(e.Profile()))
}

// batchSize starts small, so that the order of the agenda counts. It grows until waiting for the slowest costs little.
func (s *search) batchSize(cost int) int {
	const least, most, mostCost = 2, 512, 2048
	return max(min(max(min(s.schedules/4, most, mostCost/cost), least), (s.options.Schedules-s.spent)/cost), 1)
}

// each does n pieces of work, on as many workers as there are cores.
func (s *search) each(ctx context.Context, n int, do func(w *worker, i int) result) ([]result, error) {
	results := make([]result, n)
	for len(s.workers) < min(n, s.options.Workers) {
		s.workers = append(s.workers, &worker{search: s})
	}
	failures := make([]error, len(s.workers))
	var next atomic.Int64
	var group sync.WaitGroup
	for id, w := range s.workers[:min(n, len(s.workers))] {
		group.Go(func() {
			failures[id] = s.options.do(ctx, func(pulse func() error) error {
				if w.machine == nil {
					w.machine = schedule.NewMachine(s.program, nil)
				}
				w.machine.Pulse = pulse
				for {
					i := int(next.Add(1)) - 1
					if i >= n {
						return nil
					}
					results[i] = do(w, i)
					if i%16 != 0 {
						continue
					}
					if err := pulse(); err != nil {
						return err
					}
				}
			})
		})
	}
	group.Wait()
	for i := range results {
		failures = append(failures, results[i].err)
	}
	return results, cmp.Or(failures...)
}

// do runs some work, which calls pulse now and then.
func (o *Options) do(ctx context.Context, work func(pulse func() error) error) error {
	return panics.Catch(func() error {
		if o.Do == nil {
			return work(ctx.Err)
		}
		return o.Do(ctx, func(yield func() error) error {
			return work(func() error { return cmp.Or(ctx.Err(), yield()) })
		})
	})
}

func (s *search) close() {
	for _, w := range s.workers {
		if w.machine != nil {
			w.machine.Close()
		}
	}
}

func (s *search) merge(tasks []task, results []result) {
	known := len(s.racy)
	for i := range results {
		res := &results[i]
		s.schedules++
		s.spend(res.cost)
		for _, site := range res.racy {
			s.racy[site] = true
		}
		if res.path == nil {
			continue
		}
		s.agenda.bytes += pathBytes + len(res.path.choices)
		if f := tasks[i].fork; f != nil && res.first.ops != nil {
			f.tried = append(slices.Clip(f.tried), res.first)
		}
		for j := range res.reversals {
			s.agenda.propose(res.path, &res.reversals[j])
		}
		s.tooLong = s.tooLong || res.tooLong
		if turns, seen := s.turns[res.print]; res.outcome != nil && res.print != 0 && (!seen || res.turns < turns) {
			s.turns[res.print] = res.turns
		}
		if res.unlisted {
			s.unlisted[res.print] = true
		}
		s.list(res.outcome)
	}
	if len(s.racy) > known {
		s.agenda = agenda{}
		s.agenda.add(task{}, 0)
	}
}

// spend leaves room for a few schedules, however long each is. It takes three to show a race.
func (s *search) spend(cost int) {
	const fewest = 6
	s.spent += min(cost, max(s.options.Schedules/fewest, 1))
}
