// Package py holds the modules of the standard library that are written in
// Python, and knows which names the real library has.
//
// Two rules keep a program from mistaking a gap in this library for an error of
// its own. A missing module or attribute is refused if InCPython knows it. A
// function takes every parameter that CPython's does, and passes a value that it
// cannot honour to _library.refuse.
package py

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed all:modules
var modules embed.FS

// Source returns the text of a module such as "concurrent.futures".
func Source(module string) (text string, isPackage, ok bool) {
	if module == "Queue" { // Python 2's name, which not every disk can keep beside queue.py
		return "import queue, sys\nsys.modules[__name__] = queue", false, true
	}
	path := "modules/" + strings.ReplaceAll(module, ".", "/")
	if data, err := modules.ReadFile(path + ".py"); err == nil {
		return string(data), false, true
	}
	data, err := modules.ReadFile(path + "/__init__.py")
	return string(data), err == nil, err == nil
}

//go:generate sh -c "python3.14 testdata/names.py < /dev/null | python3.13 testdata/names.py > names.txt"
//go:embed names.txt
var namesText string

// names maps an owner to its sorted names. A class goes by a dot and its bare
// name, since CPython defines many in modules that programs never see.
var names = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(namesText) {
		owner, list, _ := strings.Cut(line, ":")
		table[owner] = strings.Fields(list)
	}
	return table
})

// InCPython says whether CPython 3.13 or 3.14 has the name. The owner is a module
// ("asyncio"), a class ("asyncio.Task", "builtins.str"), or "" if the name is that
// of a top-level module. What a class has from object or BaseException counts
// only for those two.
func InCPython(owner, name string) bool {
	list, isModule := names()[owner]
	if !isModule {
		list = names()["."+owner[strings.LastIndex(owner, ".")+1:]]
	}
	_, found := slices.BinarySearch(list, name)
	return found
}
