package main

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// imports lists our packages, each with those that it may import. A name that ends in "/..." stands for a
// package and all under it. A package whose name ends in "test" is for tests: like them, it may import any.
// Another package may import it only by its full name.
var imports = map[string]string{
	".":          "cli",
	"gil":        "",
	"python/...": "python/...",
	"static":     "",

	"internal/words":     "",
	"internal/recursion": "",
	"internal/panics":    "",
	"internal/filetype":  "trace",
	"internal/load":      "trace",

	"trace":              "",
	"trace/analysis":     "trace",
	"trace/tile":         "trace",
	"trace/diagnosis":    "trace trace/analysis",
	"trace/listing":      "trace",
	"trace/flight":       "trace",
	"trace/importer":     "trace trace/analysis internal/filetype",
	"trace/export/slide": "trace trace/analysis trace/tile",
	"trace/export":       "trace trace/analysis trace/tile trace/diagnosis trace/export/slide",

	"sim/kernel":         "",
	"sim/bytecode":       "python/compile python/syntax",
	"sim/pthread":        "gil",
	"sim/spec":           "trace python/... sim/bytecode internal/filetype",
	"sim/program":        "python/... sim/spec",
	"sim/schedule":       "trace python/... sim/spec sim/program",
	"sim/interp":         "trace python/... gil sim/program sim/schedule sim/spec sim/pthread sim/bytecode",
	"sim/model":          "trace python/... gil sim/spec sim/pthread sim/interp sim/kernel",
	"sim/replay":         "trace python/... sim/spec sim/interp sim/model",
	"sim/explore":        "trace python/... sim/spec sim/program sim/schedule sim/model",
	"sim/host":           "trace gil sim/spec sim/pthread sim/interp internal/load",
	"sim/lesson":         "trace trace/analysis trace/tile sim/spec",
	"sim/challenge":      "sim/spec sim/explore",
	"sim/template":       "trace/analysis",
	"sim/predict/derive": "trace trace/analysis sim/spec sim/model",
	"sim/predict/remedy": "trace trace/diagnosis sim/spec sim/predict/derive",
	"sim":                "trace trace/analysis trace/importer sim/spec sim/bytecode sim/model sim/host sim/lesson cpython cpython/recorder",
	"sim/sweep":          "trace trace/analysis sim/spec sim",

	"cpython/probe":    "",
	"cpython/recorder": "trace cpython/probe cpython/frame internal/load",
	"cpython/frame":    "trace",
	"cpython/script":   "trace sim/spec sim/bytecode python/syntax",
	"cpython":          "trace trace/flight sim/spec cpython/recorder cpython/script",
	"cpython/fidelity": "trace trace/analysis sim/spec sim/model sim/lesson cpython cpython/script internal/load",

	"server/runs":            "trace/... sim sim/spec sim/model internal/load",
	"server/wire":            "trace trace/analysis trace/tile sim/spec sim/replay sim/sweep sim/explore sim/challenge",
	"server/wire/typescript": "trace/... sim/... server/wire",
	"server/room":            "server/wire",
	"server/traffic":         "server/wire",
	"server/stream":          "trace trace/tile sim/spec server/wire server/runs",
	"server":                 "trace/... sim/... cpython/script server/... internal/... static",
	"server/wasm":            "server",
	"release":                "trace trace/tile server server/wire static",
	"cli":                    "trace/... sim/... python/... cpython/... server server/runs server/wire internal/... static",
	"bench/...":              "trace/... sim/... python/... cpython/... python/pythontest",
}

// forAll may be imported by any package.
const forAll = "internal/words internal/panics internal/recursion"

func matches(pattern, name string) bool {
	root, subtree := strings.CutSuffix(pattern, "/...")
	return name == root || subtree && strings.HasPrefix(name, root+"/")
}

func forTests(name string) bool { return strings.HasSuffix(name, "test") }

func mayImport(row, to string) bool {
	allowed := strings.Fields(imports[row] + " " + forAll)
	return slices.ContainsFunc(allowed, func(pattern string) bool { return pattern == to || !forTests(to) && matches(pattern, to) })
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
	rows := slices.Collect(maps.Keys(imports))
	unused := maps.Clone(imports)
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "web" || entry.Name() == "testdata" {
			return cmp.Or(err, filepath.SkipDir)
		}
		from := filepath.ToSlash(filepath.Dir(path))
		if filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || forTests(from) {
			return nil
		}
		row := slices.IndexFunc(rows, func(pattern string) bool { return matches(pattern, from) })
		if row < 0 {
			return fmt.Errorf("the package %s has no row in the table of imports", from)
		}
		delete(unused, rows[row])
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			name, _ := strconv.Unquote(imported.Path.Value)
			to, ours := strings.CutPrefix(name, "gilscope/")
			if ours && !mayImport(rows[row], to) || !mayUse(from, name) {
				t.Errorf("%s must not import %s", path, name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for row := range unused {
		t.Errorf("the table of imports has a row for %s, which does not exist", row)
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
