package interp

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A stand-in is the steps that take the place of a call which the model cannot run. Its values
// are the library's _standin.py, and this file is the native module _calls beneath that.

//go:embed standins.yaml
var defaultCallsText []byte

var defaultCalls = sync.OnceValue(func() map[string][]spec.Step {
	e, err := spec.Parse(defaultCallsText)
	if err != nil {
		panic(err)
	}
	return e.Calls
})

// maxStandIns bounds those that a trace lists, and the lines of each.
const maxStandIns = 64

type standIn struct {
	steps     []spec.Step
	isDefault bool
	// actions has one for each step, by process.
	actions map[*process][]action
}

var importedAs = regexp.MustCompile(`(?m)^\s*import\s+([\w.]+)\s+as\s+(\w+)`)

// ownSteps finds a call among the experiment's, also as the program spells it: np.dot for numpy.dot.
func (s *script) ownSteps(name string) []spec.Step {
	calls := s.experiment.Calls
	for _, match := range importedAs.FindAllStringSubmatch(string(s.experiment.Program), -1) {
		rest, within := strings.CutPrefix(name, match[1]+".")
		if within && calls[name] == nil && calls[match[2]+"."+rest] != nil {
			return calls[match[2]+"."+rest]
		}
	}
	return calls[name]
}

func (s *script) findStandIn(name, kind string) *standIn {
	key := name + " " + kind
	if s.standIns[key] == nil {
		found := &standIn{steps: s.ownSteps(name), actions: map[*process][]action{}}
		for _, other := range []string{name, kind} {
			if found.steps == nil {
				found.steps, found.isDefault = defaultCalls()[other], true
			}
		}
		if found.steps == nil {
			panic(&object.Refusal{Feature: name, Need: object.NeedsSteps})
		}
		if len(s.standIns) >= 16*maxStandIns {
			panic(object.Refuse("%s", name))
		}
		s.standIns[key] = found
	}
	return s.standIns[key]
}

// showStandIn lists a call in the Meta. An entry that has been described changes only in a copy.
func (s *script) showStandIn(name string, found *standIn, line int) {
	listed := s.meta.StandIns
	i := slices.IndexFunc(listed, func(each trace.StandIn) bool { return each.Name == name })
	if i < 0 && len(listed) < maxStandIns {
		entry := trace.StandIn{Name: name, Lines: []int{}, Default: found.isDefault}
		text, _ := json.Marshal(found.steps) // steps always can be written, and read as their outline
		_ = json.Unmarshal(text, &entry.Steps)
		s.meta.Notes.Add(trace.Assumed, "program.stand_in", name, strings.NewReplacer(`"`, "", ":", ": ", ",", ", ").Replace(string(text)))
		i, s.meta.StandIns, s.changed = len(listed), append(slices.Clip(listed), entry), true
	}
	if i >= 0 && line > 0 && len(s.meta.StandIns[i].Lines) < maxStandIns && !slices.Contains(s.meta.StandIns[i].Lines, line) {
		s.meta.StandIns, s.changed = slices.Clone(s.meta.StandIns), true
		s.meta.StandIns[i].Lines = append(slices.Clip(s.meta.StandIns[i].Lines), line)
	}
}

func (h *host) actionsOf(name string, found *standIn) []action {
	s := h.process.script
	if found.actions[h.process] == nil {
		group := &spec.Thread{Name: "calls." + name}
		s.groups[group.Name], s.changed = []*thread{h.t}, true
		c := &compiler{Program: s.Program, ids: map[*spec.Step]int32{}}
		for i := range found.steps {
			found.actions[h.process] = append(found.actions[h.process], c.sequence(group, found.steps[i:i+1], false))
		}
	}
	return found.actions[h.process]
}

// runStandIn returns, for a call that is awaited, the time that it must still wait.
func (h *host) runStandIn(name, kind string, callback func(), awaited bool) (wait time.Duration) {
	t, s := h.t, h.process.script
	found := s.findStandIn(name, kind)
	s.showStandIn(name, found, h.python.Line())
	h.settle()
	h.showSite()
	outer := t.callback
	defer func() { t.callback = outer }()
	t.callback = nil
	if callback != nil {
		t.callback = func() {
			h.resume()
			callback()
			h.settle()
			h.showSite()
		}
	}
	for i, act := range h.actionsOf(name, found) {
		pause := cmp.Or(found.steps[i].IO, found.steps[i].Sleep)
		if awaited && pause != nil {
			wait = min(wait+draw(*pause, &t.random), endless)
		} else {
			act(t)
		}
	}
	t.setActivity(trace.Python)
	h.waits++
	h.resume()
	return wait
}

var assignment = regexp.MustCompile(`(\w+)\s*=[^=]`)

func callsModule() *object.Module {
	m := object.NewModule("_calls")
	m.Define("run(name, callback=None, *, default='', awaited=False)", func(t *object.Thread, args []object.Value) object.Value {
		var callback func()
		function := args[1]
		if function != object.None {
			callback = func() { t.Call(function) }
		}
		return object.Float(t.Host.(*host).runStandIn(t.Str(args[0]), t.Str(args[2]), callback, t.Truth(args[3])).Seconds())
	})
	m.Define("refuse_unknown(name, /)", func(t *object.Thread, args []object.Value) object.Value {
		panic(&object.Refusal{Feature: t.Str(args[0]), Need: object.NeedsValue})
	})
	// A C library goes by the variable that it is stored in.
	m.Define("assigned_name()", func(t *object.Thread, _ []object.Value) object.Value {
		match := assignment.FindStringSubmatch(t.Machine.SourceLine(programFile, vm.Of(t).Line()))
		if match == nil {
			return object.None
		}
		return object.String(match[1])
	})
	return m
}

// missingModule stands in for a module that is not built. One of the standard library's, or one that the
// program can do without, is missing unless the experiment describes some call of it.
func (s *script) missingModule(t *vm.Thread, name string) object.Value {
	top, _, _ := strings.Cut(name, ".")
	described := slices.ContainsFunc(slices.Collect(maps.Keys(s.experiment.Calls)), func(call string) bool {
		return strings.HasPrefix(call, top+".")
	})
	if !described && (t.Machine.InCPython("", top) || t.InLibrary() || importsUnderTry(s.code, top)) {
		return object.Value{}
	}
	module := object.NewModule(name)
	module.Set("__getattr__", t.CallMethod(t.Import("_standin"), "others", object.String(name)))
	module.Set("__all__", t.GetAttr(object.Of(module), "names")) // which "import *" would need
	return object.Of(module)
}

func importsUnderTry(code *compile.Code, top string) bool {
	for _, in := range code.Instructions {
		if in.Op == compile.Import && in.Handler != compile.NoHandler && strings.HasPrefix(code.Names[in.Arg]+".", top+".") {
			return true
		}
	}
	return slices.ContainsFunc(code.Constants, func(constant compile.Constant) bool {
		inner, isCode := constant.(*compile.Code)
		return isCode && importsUnderTry(inner, top)
	})
}
