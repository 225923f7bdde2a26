package oracle

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/python"
	"gilscope/python/lib/py"
	"gilscope/python/vm"
)

// listedModules returns the names in the first column of the manual's tables of modules.
func listedModules(t *testing.T) (names []string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/reference/python.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Modules\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, cell := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(section, -1) {
		names = append(names, regexp.MustCompile(`[\w.]+`).FindAllString(cell, -1)...)
	}
	return names
}

func TestEveryModuleInTheManualCanBeImported(t *testing.T) {
	text := "import " + strings.Join(listedModules(t), ", ") + "\nprint('all')"
	for _, edits := range settings {
		compare(t, edits, outcomeOf(t, simulate(t, []byte(text), edits...)), outcome{stdout: "all\n"})
	}
}

func TestTheManualListsEveryModule(t *testing.T) {
	listed := listedModules(t)
	entries, err := fs.ReadDir(os.DirFS("../lib/py"), "modules")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".py"))
	}
	for name := range python.Complete(vm.Config{}).Natives {
		names = append(names, name)
	}
	for _, name := range names {
		isListed := slices.ContainsFunc(listed, func(module string) bool { return strings.HasPrefix(module+".", name+".") })
		if py.InCPython("", name) && !strings.HasPrefix(name, "_") && !isListed {
			t.Errorf("docs/reference/python.md does not list %s", name)
		}
	}
}

func TestWhatIsNotSupportedIsRefusedByLineAndFeature(t *testing.T) {
	for statement, feature := range map[string]string{
		"import weakref":                                    "weakref",
		"import gc":                                         "gc",
		"import socket":                                     "socket",
		"import subprocess":                                 "subprocess",
		"class A: __del__ = print":                          "__del__",
		"open('notes.txt')":                                 "open",
		"input()":                                           "input",
		"eval('1')":                                         "eval",
		"exec('1')":                                         "exec",
		"import asyncio; asyncio.start_server":              "asyncio.start_server",
		"import asyncio; asyncio.Task.get_stack":            "get_stack",
		"import uuid; uuid.UUID(version=4)":                 "version",
		"import io; io.StringIO(newline=None)":              "newline",
		"import logging; logging.FileHandler('a')":          "logging.FileHandler",
		"import logging; logging.basicConfig(filename='a')": "filename",
		"import logging.config":                             "logging.config",
		"import inspect; inspect.signature(len)":            "inspect.signature",
		"import hashlib; hashlib.blake2b()":                 "hashlib.blake2b",
		"import argparse; argparse.ArgumentParser().parse_args(['a'])": "parse_args",
	} {
		_, err := try(t, []byte("try:\n    "+statement+"\nexcept ValueError:\n    pass\n"))
		if err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(err.Error(), feature) {
			t.Errorf("%s: %v", statement, err)
		}
	}
}
