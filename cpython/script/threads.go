package script

import (
	"slices"

	"gilscope/sim/spec"
)

// A place is where a group's threads live. The main process and its first interpreter have no name.
type place struct {
	process, sub string
	// many is true if each of several threads has a place of its own.
	many bool
}

func placeOf(t *spec.Thread) place {
	name := func(placement spec.Placement) string {
		if placement.Own {
			return t.Name
		}
		return placement.Name
	}
	return place{name(t.Process), name(t.Interpreter), t.Count > 1 && (t.Process.Own || t.Interpreter.Own)}
}

// A threadIndex holds what is asked again and again of all the threads together.
type threadIndex struct {
	groups map[string]*spec.Thread
	// inProcess and inPlace count groups.
	inProcess map[string]int
	inPlace   map[place]int
	highest   int // priority
	pinned    bool
	needed    bool // some thread is no daemon
	main      string
}

func indexThreads(e *spec.Experiment) threadIndex {
	c := threadIndex{groups: map[string]*spec.Thread{}, inProcess: map[string]int{}, inPlace: map[place]int{}}
	for i := range e.Threads {
		t := &e.Threads[i]
		c.groups[t.Name] = t
		c.inProcess[placeOf(t).process]++
		c.inPlace[placeOf(t)]++
		c.highest, c.pinned, c.needed = max(c.highest, rank(t)), c.pinned || len(t.Affinity) > 0, c.needed || !t.Daemon
	}
	for _, member := range e.Layout().Members {
		if member.Main {
			c.main = e.Threads[member.Group].Name
		}
	}
	return c
}

func rank(t *spec.Thread) int {
	return slices.Index([]spec.Priority{spec.Low, spec.Normal, spec.High}, t.Priority)
}
