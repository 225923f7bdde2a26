// Package python is the way in to the simulated interpreter: it makes machines that have the standard library.
package python

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/lib/hashlib"
	"gilscope/python/lib/pure"
	"gilscope/python/lib/py"
	"gilscope/python/lib/support"
	"gilscope/python/object"
	"gilscope/python/vm"
)

// natives make the modules that are written in Go and need nothing of a host.
var natives = pure.Modules

var builtins = sync.OnceValue(builtin.Module)

// Complete adds the standard library to a configuration. Any builtins and native modules that it has are kept.
func Complete(config vm.Config) vm.Config {
	all := object.NewModule("builtins")
	for _, module := range []*object.Module{builtins(), config.Builtins} {
		if module != nil {
			for name, v := range module.Dict.All() {
				all.Dict.Set(nil, name, v)
			}
		}
	}
	modules := maps.Clone(natives)
	modules["_library"], modules["hashlib"] = support.Module, hashlib.Module
	maps.Copy(modules, config.Natives)
	config.Builtins, config.Natives, config.InCPython = all, modules, inCPython
	config.Library = func(name string) (*compile.Code, bool) { return libraryCode(name, config.Dialect) }
	return config
}

// inCPython leaves out the names that our library has for just those versions that have them.
func inCPython(owner, name string) bool {
	return py.InCPython(owner, name) && name != "_is_gil_enabled" && name != "InterpreterPoolExecutor"
}

type libraryKey struct {
	name    string
	dialect compile.Dialect
}

// compiled holds the code of each library module that has been imported, for all runs.
var compiled sync.Map

func libraryCode(name string, dialect compile.Dialect) (*compile.Code, bool) {
	source, isPackage, ok := py.Source(name)
	if !ok {
		return nil, false
	}
	key := libraryKey{name, dialect}
	if code, ok := compiled.Load(key); ok {
		return code.(*compile.Code), isPackage
	}
	file := strings.ReplaceAll(name, ".", "/")
	if isPackage {
		file += "/__init__"
	}
	code, err := compile.Compile("lib/"+file+".py", source, dialect)
	if err != nil {
		panic(fmt.Sprintf("python: the library's %s does not compile: %v", name, err))
	}
	compiled.Store(key, code)
	return code, isPackage
}
