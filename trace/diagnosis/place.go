package diagnosis

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"gilscope/trace"
)

// A place is a stack, or a step of an experiment. Places are numbered from 1, and 0 is the unknown one.
type place struct {
	profile
	// first is the first place that a reader cannot tell from this one.
	first int32
	// caller is the place of the frame below, and own that of the nearest function of the program's own.
	caller, own int32
	// root is the outermost function, and entry the one that its thread was started for.
	root, entry int32
	meaning
	// inTask is true within a task of one of the standard library's pools, and importing within an import.
	inTask, importing bool
}

func (x *Examiner) describePlaces() {
	if len(x.places) == 0 {
		x.places = []place{{}}
	}
	for id := int32(len(x.places)); int(id) <= max(len(x.meta.Steps), len(x.meta.Stacks)); id++ {
		if x.hasSteps() {
			x.places = append(x.places, place{first: id, own: id, meaning: meaningOfStep(x.meta.Steps[id-1].Kind)})
		} else {
			x.places = append(x.places, x.placeOfStack(id))
		}
	}
}

func (x *Examiner) hasSteps() bool { return len(x.meta.Steps) > 0 }

func (x *Examiner) placeOfStack(id int32) place {
	stack := x.meta.Stacks[id-1]
	function, below := x.meta.Functions[stack.Function], &x.places[stack.Caller+1]
	name := bareName(function)
	p := place{caller: stack.Caller + 1, own: below.own, root: cmp.Or(below.root, stack.Function+1), entry: below.entry}
	if p.entry == 0 && function.File != "threading.py" {
		p.entry = stack.Function + 1
	}
	// A lambda, a comprehension or generated code is part of the function that runs it.
	if !function.Library && (below.own == 0 || function.NamesOwnCode() && !isGenerated(function, x.function(below.own))) {
		p.own = id
	}
	p.inTask = below.inTask || function.Library && function.File == "thread.py" && name == "run" ||
		p.caller != 0 && x.isPoolWorker(p.caller)
	p.importing = below.importing || name == "<module>" && p.caller != 0 && x.function(p.caller).File != "<frozen runpy>" &&
		x.function(p.caller).File != "runpy.py"
	p.meaning = x.meaningOf(id, &p)
	line := shown(x.meta.Site(id - 1))
	x.lines[line] = cmp.Or(x.lines[line], id)
	p.first = x.lines[line]
	return p
}

// isGenerated is true of code that a Python file runs and that is in none itself, such as a template or a dataclass's __init__.
func isGenerated(f, caller trace.FunctionInfo) bool {
	return path.Ext(caller.File) == ".py" && path.Ext(f.File) != ".py" && strings.ContainsAny(f.File, "<.:")
}

// bareName leaves out the class or the outer function, which Python gives from 3.11.
func bareName(f trace.FunctionInfo) string { return f.Name[strings.LastIndex(f.Name, ".")+1:] }

// functionIndex numbers the innermost function of a stack from 1.
func (x *Examiner) functionIndex(place int32) int32 {
	if place == 0 || x.hasSteps() {
		return place
	}
	return x.meta.Stacks[place-1].Function + 1
}

func (x *Examiner) function(place int32) trace.FunctionInfo {
	if place == 0 || x.hasSteps() {
		return trace.FunctionInfo{}
	}
	return x.meta.Functions[x.functionIndex(place)-1]
}

// isPoolWorker is true in the loop of an executor's worker, or of a multiprocessing pool's.
func (x *Examiner) isPoolWorker(place int32) bool {
	f := x.function(place)
	return f.Library && (f.File == "thread.py" && f.Name == "_worker" || f.File == "pool.py" && f.Name == "worker" ||
		f.File == "process.py" && f.Name == "_process_worker")
}

// calledFrom reports whether a function is on a stack.
func (x *Examiner) calledFrom(place, function int32) bool {
	for ; place != 0; place = x.places[place].caller {
		if x.functionIndex(place) == function {
			return true
		}
	}
	return false
}

// siteOf returns nil for the unknown place.
func (x *Examiner) siteOf(place int32) *trace.Site {
	switch {
	case place == 0:
		return nil
	case x.hasSteps():
		return &trace.Site{Frame: x.frameOf(place)}
	}
	site, own := shown(x.meta.Site(place-1)), x.places[place].own
	nearest := cmp.Or(site.Caller, site.Frame)
	if isGenerated(trace.FunctionInfo{File: nearest.File}, x.function(own)) {
		site = trace.Site{Frame: x.frameOf(own)}
	}
	return &site
}

// frameOf gives the innermost frame of a place that is known. A step's function is its kind, and its file is its path.
func (x *Examiner) frameOf(place int32) trace.Frame {
	if x.hasSteps() {
		step := x.meta.Steps[place-1]
		return trace.Frame{Function: strings.TrimSpace(string(step.Kind) + " " + step.Target), File: step.Path}
	}
	return x.meta.Site(place - 1).Frame
}

// shown keeps one caller: the program's own code or, failing that, the library's.
func shown(site trace.Site) trace.Site {
	return trace.Site{Frame: site.Frame, Caller: cmp.Or(site.Caller, site.Via)}
}

// Name writes a site for a reader, without directories: "loads (json.py:12) ← parse (app.py:3)".
func Name(site trace.Site) string {
	name := frameName(site.Frame)
	if site.Caller != (trace.Frame{}) {
		name += " ← " + frameName(site.Caller)
	}
	return name
}

func frameName(frame trace.Frame) string {
	if frame.Line <= 0 {
		return fmt.Sprintf("%s (%s)", frame.Function, frame.File)
	}
	return fmt.Sprintf("%s (%s:%d)", frame.Function, frame.File, frame.Line)
}
