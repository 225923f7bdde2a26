package program

import (
	_ "embed"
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
)

// A stand-in is the steps that take the place of a call which the model cannot run. Its values
// are the library's _standin.py, and this file is the native module _calls beneath that.

// A Host is a system.Host that can also run a stand-in.
type Host interface {
	// StandIn does the Steps of a call. For one that is awaited, it returns the time that it must still wait.
	StandIn(name, kind string, callback func(), awaited bool) time.Duration
}

//go:embed standins.yaml
var defaultCallsText []byte

var defaultCalls = sync.OnceValue(func() map[string][]spec.Step {
	e, err := spec.Parse(defaultCallsText)
	if err != nil {
		panic(err)
	}
	return e.Calls
})

var importedAs = regexp.MustCompile(`(?m)^\s*import\s+([\w.]+)\s+as\s+(\w+)`)

// Steps returns those of a call: the experiment's, also as the program spells it (np.dot for numpy.dot),
// or else the default for its name or its kind. If there are none it panics with a refusal.
func (p *Program) Steps(name, kind string) (steps []spec.Step, isDefault bool) {
	calls := p.Experiment.Calls
	steps = calls[name]
	for _, match := range p.aliases {
		rest, within := strings.CutPrefix(name, match[1]+".")
		if within && steps == nil {
			steps = calls[match[2]+"."+rest]
		}
	}
	for _, other := range []string{name, kind} {
		if steps == nil {
			steps, isDefault = defaultCalls()[other], true
		}
	}
	if steps == nil {
		panic(&object.Refusal{Feature: name, Need: object.NeedsSteps})
	}
	return steps, isDefault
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
		return object.Float(t.Host.(Host).StandIn(t.Str(args[0]), t.Str(args[2]), callback, t.Truth(args[3])).Seconds())
	})
	m.Define("refuse_unknown(name, /)", func(t *object.Thread, args []object.Value) object.Value {
		panic(&object.Refusal{Feature: t.Str(args[0]), Need: object.NeedsValue})
	})
	// A C library goes by the variable that it is stored in.
	m.Define("assigned_name()", func(t *object.Thread, _ []object.Value) object.Value {
		match := assignment.FindStringSubmatch(t.Machine.SourceLine(File, vm.Of(t).Line()))
		if match == nil {
			return object.None
		}
		return object.String(match[1])
	})
	return m
}

// missingModule stands in for a module that is not built. One of the standard library's, or one that the
// program can do without, is missing unless the experiment describes some call of it.
func (p *Program) missingModule(t *vm.Thread, name string) object.Value {
	top, _, _ := strings.Cut(name, ".")
	described := slices.ContainsFunc(slices.Collect(maps.Keys(p.Experiment.Calls)), func(call string) bool {
		return strings.HasPrefix(call, top+".")
	})
	if !described && (t.Machine.InCPython("", top) || t.InLibrary() || importsUnderTry(p.Code, top)) {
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
