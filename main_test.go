package main

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport says whether one of our packages may import another. A name that
// ends in a slash stands for everything under it.
func mayImport(from, to string) bool {
	exactly := map[string][]string{
		".":             {"cli"},
		"gil":           {},
		"static":        {},
		"sim/trace":     {},
		"sim/kernel":    {},
		"sim/panics":    {},
		"sim/bytecode":  {},
		"sim/pthread":   {"gil"},
		"sim/filetype":  {"sim/trace"},
		"sim/spec":      {"gil", "sim/bytecode", "sim/filetype", "sim/trace"},
		"sim/script":    {"sim/spec", "sim/bytecode", "sim/trace"},
		"sim/load":      {"sim/trace"},
		"sim/analysis":  {"sim/trace"},
		"sim/tile":      {"sim/trace"},
		"sim/diagnosis": {"sim/analysis", "sim/trace"},
		"sim/interp":    {"gil", "sim/pthread", "sim/bytecode", "sim/spec", "sim/trace"},
		"sim/model":     {"gil", "sim/pthread", "sim/kernel", "sim/interp", "sim/spec", "sim/trace"},
		"sim/host":      {"gil", "sim/pthread", "sim/interp", "sim/load", "sim/spec", "sim/trace"},
		"sim/cpython":   {"sim/script", "sim/load", "sim/panics", "sim/spec", "sim/trace"},
		"sim/lesson":    {"sim/analysis", "sim/spec", "sim/trace"},
		"server/stream": {"server/wire", "sim", "sim/spec", "sim/tile", "sim/trace"},
		"server/room":   {"server/wire", "sim/panics"},
	}
	byLayer := map[string][]string{
		"sim":    {"sim", "sim/"},
		"server": {"sim", "sim/", "server/", "static"},
		"cli":    {"sim", "sim/", "server", "static"},
		"bench":  {"sim", "sim/", "server", "server/", "bench/"},
	}
	allowed, listed := exactly[from]
	if !listed {
		layer, _, _ := strings.Cut(from, "/")
		allowed = byLayer[layer]
	}
	return slices.ContainsFunc(allowed, func(name string) bool {
		return to == name || strings.HasSuffix(name, "/") && strings.HasPrefix(to, name)
	})
}

// mayUse keeps each of some libraries within one package, and cgo out of all.
func mayUse(from, library string) bool {
	for prefix, owner := range map[string]string{
		"github.com/shirou/gopsutil/":  "sim/load",
		"github.com/go-chi/":           "server",
		"github.com/gorilla/websocket": "server",
		"github.com/spf13/cobra":       "cli",
	} {
		if strings.HasPrefix(library, prefix) {
			return from == owner || strings.HasPrefix(from, "bench")
		}
	}
	// A stream must work over any transport.
	return library != "C" && (from != "server/stream" || !strings.HasPrefix(library, "net"))
}

// The files are read directly, so that those for other platforms count too.
func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "web" {
			return cmp.Or(err, filepath.SkipDir)
		}
		if filepath.Ext(entry.Name()) != ".go" || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := filepath.ToSlash(filepath.Dir(path))
		for _, imported := range file.Imports {
			name, _ := strconv.Unquote(imported.Path.Value)
			if to, ours := strings.CutPrefix(name, "gilscope/"); ours && !mayImport(from, to) || !mayUse(from, name) {
				t.Errorf("%s must not import %s", path, name)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheReadmeNamesEveryPackageThatTestsInstall(t *testing.T) {
	script, _ := os.ReadFile(".ci/install-tools")
	readme, _ := os.ReadFile("README.md")
	needs := regexp.MustCompile(`(?m)^ +need (\S+)`).FindAllSubmatch(script, -1)
	if len(needs) == 0 {
		t.Fatal("the script needs nothing")
	}
	for _, need := range needs {
		if !regexp.MustCompile(" " + regexp.QuoteMeta(string(need[1])) + "[ ,.]").Match(readme) {
			t.Errorf("the README does not say that make test installs %s", need[1])
		}
	}
}
