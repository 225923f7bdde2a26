// Package script writes the Python program that does an experiment on a real
// interpreter. It is for reading, for the page's current line of Python, and for
// checking the model against reality, so each step is a line or two that add
// next to nothing to what the step itself costs.
package script

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/spec"
)

// A Program is an experiment in Python, 2.7 and 3 alike unless it has an event
// loop. It must be run from a file. It prints its Figures as one line of JSON.
type Program struct {
	Source string
	// Lines gives the line of Source, from 1, of each step by its path.
	Lines map[string]int
	// Err says why no real interpreter can do the experiment, if none can. The
	// program can still be read; run, it only says so.
	Err error
}

// Figures is what a program measured. The names are those of a run's summary.
type Figures struct {
	Python string `json:"python"`
	// Cores is how many the program could confine itself to, or zero if it could not.
	Cores int `json:"cores"`
	// Ending is "finished", "time-up" or "interrupted".
	Ending string `json:"ending"`
	// Wall may pass the duration, since the thread that ends the run needs the GIL too.
	Wall      float64          `json:"wall_s"`
	CoresBusy float64          `json:"cores_busy"`
	Counters  map[string]int64 `json:"counters"`
	Threads   []struct {
		Name  string `json:"name"`
		Loops int64  `json:"loops"`
	} `json:"threads"`
	// Series has the timers, named for their threads, and the queues.
	Series []struct {
		Name     string `json:"name"`
		Finished int64  `json:"finished"`
		Missed   int64  `json:"missed"`
		Latency  struct {
			P50 float64 `json:"p50"`
			P99 float64 `json:"p99"`
			Max float64 `json:"max"`
		} `json:"latency_s"`
	} `json:"series"`
	// Signals has those that were handled.
	Signals []struct {
		At    float64 `json:"at_s"`
		Delay float64 `json:"delay_s"`
	} `json:"signals"`
	// Rates["countdown"] is the calibrated iterations a second, if a step needed it.
	Rates map[string]float64 `json:"rates"`
}

// A generator gathers the parts of a program.
type generator struct {
	*spec.Experiment
	threadIndex
	names     namer
	resources []*resource
	byName    map[[2]string]*resource
	launches  map[string]level        // how far out each group's start step reaches
	parents   map[string]place        // where that step is
	replies   map[string]bool         // the groups that get replies through a pipe
	locals    map[string]*spec.Locals // by group
	// startsAnew is true if a step starts a process that is no fork, and so inherits nothing.
	startsAnew bool
	obstacles  []words.Message

	body    []string       // the threads' functions
	lines   map[string]int // index into body, by path
	credits int            // the sometimes steps so far in the thread that is being written
}

// ErrProgram is the Err of an experiment that brings its own Python, which may be anybody's.
var ErrProgram = words.Error("script.untrusted_program")

// Generate writes the program. The same experiment always gives the same text.
func Generate(e *spec.Experiment) *Program {
	if e.Program != "" {
		return &Program{Source: string(e.Program), Err: ErrProgram}
	}
	runtime := readRuntime()
	g := &generator{
		Experiment: e, threadIndex: indexThreads(e), parents: map[string]place{}, names: newNamer(runtime), byName: map[[2]string]*resource{},
		launches: map[string]level{}, replies: map[string]bool{}, lines: map[string]int{},
		locals: map[string]*spec.Locals{},
	}
	g.survey()
	for i := range e.Threads {
		g.function(&e.Threads[i], fmt.Sprintf("threads[%d]", i))
	}
	threads, setUp := strings.Join(g.body, "\n"), g.sharedData()+g.launch()

	program := &Program{Lines: map[string]int{}}
	var imports, helpers []string
	for _, d := range reachedFrom(threads+setUp, runtime) {
		if d.isImport() {
			imports = append(imports, d.text)
		} else {
			helpers = append(helpers, d.text)
		}
	}
	head := g.preface() + strings.Join(imports, "\n") + "\n"
	if len(g.obstacles) > 0 {
		program.Err = words.Error("script.impossible", words.Join("words.clauses", g.obstacles))
		head += "\n" + call("sys.exit", text(program.Err.Error())) + "\n"
	}
	head += heading("What the threads do")
	first := strings.Count(head, "\n") + 1
	for path, index := range g.lines {
		program.Lines[path] = first + index
	}
	program.Source = head + threads + "\n" + heading("Helpers, and measuring") + "\n\n" + strings.Join(helpers, "\n\n\n") + "\n" +
		heading("What the threads share, and where they run") + "\n" + setUp
	return program
}

// Line returns the Python of the step at a path, without its indentation.
func (p *Program) Line(path string) string {
	number := 0
	for line := range strings.Lines(p.Source) {
		number++
		if number == p.Lines[path] {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func heading(title string) string { return "\n\n# ---- " + title + " ----\n" }

// cannot notes why no real interpreter can run the experiment.
func (g *generator) cannot(id words.ID, values ...any) {
	const most = 3
	obstacle := words.New(id, values...)
	if len(g.obstacles) < most && !slices.ContainsFunc(g.obstacles, obstacle.Equal) {
		g.obstacles = append(g.obstacles, obstacle)
	}
}

// preface holds no text of the user's, other than a version that Parse has matched.
func (g *generator) preface() string {
	notes := []string{"It prints one line of JSON with what it measured. Cores and priorities apply on Linux only."}
	if g.Machine != "linux" || len(g.Costs) > 0 {
		notes = append(notes, "The experiment's machine and costs belong to the model; here they are this computer's.")
	}
	runtime, period := g.Quota()
	if runtime > 0 {
		flags := fmt.Sprintf("--cpu-quota=%d --cpu-period=%d", runtime.Microseconds(), period.Microseconds())
		notes = append(notes, "A program cannot set its own CPU quota. Run it in a container: docker run "+flags)
	}
	if slices.ContainsFunc(g.Threads, func(t spec.Thread) bool { return t.Priority != g.Threads[0].Priority }) {
		notes = append(notes, "Priorities are steps of nice. Without root, no thread ranks above the one that starts it.")
	}
	if slices.ContainsFunc(g.Threads, func(t spec.Thread) bool { return t.Interpreter != spec.Placement{} }) {
		notes = append(notes, "Its subinterpreters need Python 3.13 or later.")
	}
	if g.Duration == 0 {
		notes = append(notes, "If the threads deadlock, it hangs, as any real program would.")
	}
	return fmt.Sprintf("# -*- coding: utf-8 -*-\n\"\"\"A gilscope experiment, for Python %s.\n\n%s\n\"\"\"\n",
		g.Python, strings.Join(notes, "\n"))
}
