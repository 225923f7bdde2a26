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
		".":                 {"cli"},
		"gil":               {},
		"static":            {},
		"trace":             {},
		"sim/kernel":        {},
		"internal/panics":   {},
		"sim/bytecode":      {},
		"sim/pthread":       {"gil"},
		"internal/filetype": {"trace"},
		"sim/spec":          {"gil", "sim/bytecode", "internal/filetype", "trace"},
		"cpython/script":    {"sim/spec", "sim/bytecode", "trace"},
		"internal/load":     {"trace"},
		"trace/analysis":    {"trace"},
		"trace/tile":        {"trace"},
		"trace/diagnosis":   {"trace/analysis", "trace"},
		"sim/interp":        {"gil", "sim/pthread", "sim/bytecode", "sim/spec", "trace"},
		"sim/model":         {"gil", "sim/pthread", "sim/kernel", "sim/interp", "sim/spec", "trace"},
		"sim/host":          {"gil", "sim/pthread", "sim/interp", "internal/load", "sim/spec", "trace"},
		"cpython":           {"cpython/recorder", "cpython/script", "internal/load", "internal/panics", "sim/spec", "trace"},
		"sim/lesson":        {"trace/analysis", "sim/spec", "trace"},
		"server/stream":     {"server/wire", "sim", "sim/spec", "trace/tile", "trace"},
		"server/room":       {"server/wire", "internal/panics"},
	}
	byLayer := map[string][]string{
		"trace":   {"trace", "trace/", "internal/", "sim/spec", "sim/spec/spectest", "sim/model", "cpython/script"},
		"cpython": {"sim", "sim/", "trace", "trace/", "cpython", "cpython/", "internal/"},
		"sim":     {"sim", "sim/", "trace", "trace/", "cpython", "cpython/", "internal/"},
		"server":  {"sim", "sim/", "trace", "trace/", "cpython", "cpython/", "internal/", "server/", "static"},
		"cli":     {"sim", "sim/", "trace", "trace/", "cpython", "cpython/", "internal/", "server", "static"},
		"bench":   {"sim", "sim/", "trace", "trace/", "cpython", "cpython/", "internal/", "server", "server/", "bench/"},
	}
	allowed, listed := exactly[from]
	if !listed {
		layer, _, _ := strings.Cut(from, "/")
		allowed = byLayer[layer]
	}
	return to == "internal/words" || slices.ContainsFunc(allowed, func(name string) bool {
		return to == name || strings.HasSuffix(name, "/") && strings.HasPrefix(to, name)
	})
}

// mayUse keeps each of some libraries within one package, and cgo out of all.
func mayUse(from, library string) bool {
	for prefix, owner := range map[string]string{
		"github.com/shirou/gopsutil/":  "internal/load",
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
