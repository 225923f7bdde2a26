package spec

import "fmt"

// A Layout places each thread of an experiment in an interpreter and a process.
// Members are in the order of trace.Meta's Threads, and Interpreters likewise.
type Layout struct {
	Members      []Member
	Interpreters []Place
}

// A Member is one thread of a Thread's Count.
type Member struct {
	Name        string
	Group       int // index into Experiment.Threads
	Interpreter int // index into Layout.Interpreters
	// Sub names its subinterpreter, if it is in one.
	Sub  string
	Main bool
}

// A Place is one interpreter, with any subinterpreters that share its GIL. Process 0 is the main one.
type Place struct {
	Name    string
	Process int
}

// Layout expands the experiment's threads.
func (e *Experiment) Layout() Layout {
	var layout Layout
	processes := map[string]int{"": 0}
	interpreters := map[[2]string]int{}
	main, isolated := -1, e.Behaviour().Subinterpreters == OwnGIL
	for group := range e.Threads {
		thread := &e.Threads[group]
		for n := 1; n <= thread.Count; n++ {
			name := thread.Name
			if thread.Count > 1 {
				name = fmt.Sprintf("%s-%d", name, n)
			}
			process, sub := thread.Process.of(name), thread.Interpreter.of(name)
			if _, known := processes[process]; !known {
				processes[process] = len(processes)
			}
			key := [2]string{process, ""}
			if isolated {
				key[1] = sub
			}
			if _, known := interpreters[key]; !known {
				interpreters[key] = len(layout.Interpreters)
				layout.Interpreters = append(layout.Interpreters, Place{placeName(key[0], key[1]), processes[process]})
			}
			if n == 1 && (thread.Main || main < 0 && process == "" && sub == "") {
				main = len(layout.Members)
			}
			member := Member{Name: name, Group: group, Interpreter: interpreters[key], Sub: sub}
			layout.Members = append(layout.Members, member)
		}
	}
	if main >= 0 {
		layout.Members[main].Main = true
	}
	return layout
}

// of names the process or interpreter of one thread; the main one has no name.
func (h Placement) of(member string) string {
	if h.Own {
		return member
	}
	return h.Name
}

func placeName(process, sub string) string {
	switch {
	case process == "" && sub == "":
		return "main"
	case process == "" || sub == "" || process == sub:
		return max(process, sub)
	}
	return process + "/" + sub
}

// Walk visits every step, parents first, with its path. Engines number the
// steps of trace.Meta in this order.
func (e *Experiment) Walk(visit func(path string, thread *Thread, step *Step)) {
	var walk func(parent string, thread *Thread, steps []Step)
	walk = func(parent string, thread *Thread, steps []Step) {
		for i := range steps {
			path := fmt.Sprintf("%s.steps[%d]", parent, i)
			visit(path, thread, &steps[i])
			walk(path, thread, steps[i].Steps)
		}
	}
	for i := range e.Threads {
		walk(fmt.Sprintf("threads[%d]", i), &e.Threads[i], e.Threads[i].Steps)
	}
}
