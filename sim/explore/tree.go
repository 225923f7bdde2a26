package explore

import "slices"

// The schedules that have been tried form a tree. Only the points where it branches are kept.

// A path is a run that has been tried. It leaves its parent's at one step.
type path struct {
	parent *path
	at     int
	// sleepers are the steps that had been tried there before.
	sleepers []sleeper
	choices  []uint8
	forks    []*fork
}

// A fork is a point at which more than one thread is worth trying.
type fork struct {
	path *path
	at   int
	// known are the threads that have been tried there, or will be.
	known threadSet
	tried []sleeper
	// batch is the last to have a task of this fork. It has only one, since the next must know what that did.
	batch int
}

// A task is a run to try: as far as a fork, and then other threads.
type task struct {
	fork    *fork
	threads []uint8
}

// A reversal is a task that a run has proposed. It is not needed if one of its initials is known at that point.
type reversal struct {
	at       int
	threads  []uint8
	initials threadSet
	// instead is the step that the run took there.
	instead     sleeper
	preemptions int
}

// owner returns the path that first came to a step of this one.
func (p *path) owner(at int) *path {
	for p.parent != nil && at <= p.at {
		p = p.parent
	}
	return p
}

// forkAt returns nil if there is none yet.
func (p *path) forkAt(at int) *fork {
	for _, f := range p.owner(at).forks {
		if f.at == at {
			return f
		}
	}
	return nil
}

func (t task) plan() plan {
	if t.fork == nil {
		return plan{}
	}
	at := t.fork.at
	p := plan{choices: append(slices.Clip(t.fork.path.choices[:at]), t.threads[0]), hints: t.threads[1:]}
	p.branches = []branch{{at, t.fork.tried}}
	for each := t.fork.path; each.parent != nil; each = each.parent {
		p.branches = append(p.branches, branch{each.at, each.sleepers})
	}
	slices.Reverse(p.branches)
	return p
}

// path returns that of the task's run, which has yet to get its choices.
func (t task) path() *path {
	if t.fork == nil {
		return &path{at: -1}
	}
	return &path{parent: t.fork.path, at: t.fork.at, sleepers: slices.Clip(t.fork.tried)}
}

// An agenda holds tasks, by the preemptions before them.
type agenda struct {
	tasks   [][]task
	size    int
	batches int
	// bytes is about what the tree has ever taken.
	bytes int
}

// What a path, a fork and a task take, apart from their threads.
const pathBytes, forkBytes, taskBytes = 256, 256, 64

func (a *agenda) add(t task, preemptions int) {
	a.tasks = grow(a.tasks, preemptions+1, func(tasks *[]task) { *tasks = nil })
	a.tasks[preemptions] = append(a.tasks[preemptions], t)
	a.size++
	a.bytes += taskBytes + len(t.threads)
}

// propose adds the task of a reversal, if it is needed.
func (a *agenda) propose(p *path, r *reversal) {
	f := p.forkAt(r.at)
	if f == nil {
		f = &fork{path: p.owner(r.at), at: r.at, known: 1 << r.instead.thread, tried: []sleeper{r.instead}}
		f.path.forks = append(f.path.forks, f)
		a.bytes += forkBytes
	}
	if f.known&r.initials == 0 {
		f.known |= 1 << r.threads[0]
		a.add(task{f, r.threads}, r.preemptions)
	}
}

// take removes up to n tasks, those with the fewest preemptions first.
func (a *agenda) take(n int) (batch []task) {
	a.batches++
	for level, tasks := range a.tasks {
		var later []task
		for len(tasks) > 0 && len(batch) < n {
			t := tasks[0]
			tasks[0], tasks = task{}, tasks[1:]
			if t.fork != nil && t.fork.batch == a.batches {
				later = append(later, t)
				continue
			}
			if t.fork != nil {
				t.fork.batch = a.batches
			}
			batch = append(batch, t)
		}
		a.tasks[level] = append(tasks, later...)
	}
	a.size -= len(batch)
	return batch
}
