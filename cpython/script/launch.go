package script

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/sim/spec"
)

// A level is what a start or a join acts on: the threads themselves, or what they live in.
type level string

const (
	threadLevel      level = "threads"
	interpreterLevel level = "interpreters"
	processLevel     level = "processes"
)

// reach says through what one group starts or joins another. Python can do
// either only to a thread beside it, or to a whole process or interpreter.
func (g *generator) reach(from, to *spec.Thread) level {
	here, there := placeOf(from), placeOf(to)
	switch {
	case here == there && !here.many:
		return threadLevel
	case here.sub != "" || here.many:
	case here.process != there.process && there.process != "" && g.inProcess[there.process] == 1:
		return processLevel
	case here.process == there.process && there.sub != "" && g.inPlace[there] == 1:
		return interpreterLevel
	}
	g.cannot("script.distant_thread", from.Name, to.Name)
	return threadLevel
}

// joined is reach for a join, which only a process's parent can do.
func (g *generator) joined(from, to *spec.Thread) level {
	reached := g.reach(from, to)
	if reached == processLevel && g.parents[to.Name] != placeOf(from) {
		g.cannot("script.distant_process", from.Name, to.Name)
	}
	return reached
}

// units names the list of a group's threads, or of what they live in.
func (g *generator) units(name string, at level) string {
	return g.names.of("group", g.names.of("thread", name)+"_"+string(at))
}

// A sharedPlace is a named process or interpreter, which several groups may share.
type sharedPlace struct {
	place
	first *spec.Thread
	units []string
}

type sharedPlaces []*sharedPlace

func (h *sharedPlaces) add(at place, first *spec.Thread, units string) {
	i := slices.IndexFunc(*h, func(known *sharedPlace) bool { return known.place == at })
	if i < 0 {
		i, *h = len(*h), append(*h, &sharedPlace{place: at, first: first})
	}
	(*h)[i].units = append((*h)[i].units, units)
}

// launch writes the threads, the processes and interpreters around them, and the call that runs it all.
func (g *generator) launch() string {
	var lines strings.Builder
	define := func(t *spec.Thread, at level, format string, args ...any) string {
		fmt.Fprintf(&lines, "%s = %s\n", g.units(t.Name, at), fmt.Sprintf(format, args...))
		return g.units(t.Name, at)
	}
	later := func(t *spec.Thread, at level) string { return option("later", g.launches[t.Name] == at) }
	// Processes come first, since a fork copies no thread but its own.
	var forked, local []string
	var interpreters, processes sharedPlaces
	settle := func(t *spec.Thread, units string) {
		at := placeOf(t)
		switch {
		case at.many && t.Process.Own:
			forked = append(forked, define(t, processLevel, "[%s for unit in %s]", call(g.processClass(t), "[unit]", later(t, processLevel)), units))
		case at.process != "":
			processes.add(place{process: at.process}, t, units)
		default:
			local = append(local, units)
		}
	}
	for i := range g.Threads {
		t := &g.Threads[i]
		units := define(t, threadLevel, "%s", g.workers(t))
		at := placeOf(t)
		if at.sub != "" && g.Behaviour().Subinterpreters == spec.SharedGIL {
			g.cannot("script.no_own_gil", g.Python)
		}
		switch {
		case at.sub == "":
			settle(t, units)
		case at.many:
			settle(t, define(t, interpreterLevel, "[%s for unit in %s]", call("Interpreter", "[unit]", later(t, interpreterLevel)), units))
		default:
			interpreters.add(at, t, units)
		}
	}
	for _, h := range interpreters {
		settle(h.first, define(h.first, interpreterLevel, "[%s]", call("Interpreter", sum(h.units), later(h.first, interpreterLevel))))
	}
	for _, h := range processes {
		forked = append(forked, define(h.first, processLevel, "[%s]", call(g.processClass(h.first), sum(h.units), later(h.first, processLevel))))
	}
	fmt.Fprintf(&lines, "program = Program(%s)\n\nif __name__ == \"__main__\":\n    %s\n", sum(append(forked, local...)), g.mainCall())
	return strings.Repeat("\n", min(1, len(g.resources))) + lines.String()
}

// processClass forks a process that exists from time zero, since its start is no part of the experiment.
func (g *generator) processClass(t *spec.Thread) string {
	if g.launches[t.Name] == processLevel && g.startsAnew {
		return "NewProcess"
	}
	return "Process"
}

// sum adds lists. Python's compiler recurses once for each +, so a long sum is a call.
func sum(lists []string) string {
	if len(lists) > 8 {
		return "sum([" + strings.Join(lists, ", ") + "], [])"
	}
	return strings.Join(lists, " + ")
}

func (g *generator) workers(t *spec.Thread) string {
	const niceStep = 5
	affinity := ""
	if len(t.Affinity) > 0 {
		affinity = strings.ReplaceAll(fmt.Sprint(t.Affinity), " ", ", ")
	} else if g.launches[t.Name] != "" && g.pinned {
		affinity = fmt.Sprintf("range(%d)", g.Cores) // or it would inherit its starter's
	}
	count := ""
	if t.Count > 1 {
		count = option("count", t.Count)
	}
	// With only daemons, the run lasts while any of them does.
	daemon := t.Daemon && g.needed
	// Only signals care which thread is the interpreter's own main one.
	main := t.Main || len(g.Signals) > 0 && t.Name == g.main && g.launches[t.Name] == ""
	return call("threads", text(t.Name), g.names.of("thread", t.Name), count, option("later", g.launches[t.Name] == threadLevel),
		option("daemon", daemon), option("main", main), option("nice", niceStep*(g.highest-rank(t))),
		option("affinity", affinity), option("replies", g.replies[t.Name]), option("supervisor", t.Supervises()))
}

func (g *generator) mainCall() string {
	var outsiders, plan []string
	for _, arrival := range g.Arrivals {
		outsiders = append(outsiders,
			call("arrivals", g.names.of("queue", arrival.Queue), option("rate", arrival.Rate), option("steady", arrival.Steady)))
	}
	for _, signal := range g.Signals {
		plan = append(plan, fmt.Sprintf("(%s, %s)", seconds(signal.At), map[bool]string{true: "True", false: "False"}[signal.Ends]))
	}
	if len(plan) > 0 {
		outsiders = append(outsiders, "signals(["+strings.Join(plan, ", ")+"])")
	}
	outside := ""
	if len(outsiders) > 0 {
		outside = "[" + strings.Join(outsiders, ", ") + "]"
	}
	return call("main", "program", option("cores", g.Cores), option("switch_interval", g.SwitchInterval),
		fmt.Sprint("check_interval=", g.CheckInterval), option("duration", g.Duration), option("outsiders", outside))
}
