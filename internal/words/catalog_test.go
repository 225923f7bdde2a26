package words

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// entriesOf reads every file of a language.
func entriesOf(t *testing.T, l Language) map[ID]entry {
	all := map[ID]entry{}
	files, _ := fs.Glob(catalog, "catalog/"+string(l)+"/*")
	for _, file := range files {
		entries, err := read(file)
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
		for id, e := range entries {
			if lookup(l, id) == nil || e["other"] == "" {
				t.Errorf("%s: %s must begin with the file's name, and have a wording (quote one that begins with a brace)", file, id)
			}
			all[id] = e
		}
	}
	return all
}

// marks lists the distinct placeholders of an entry, in order of their values.
func marks(e entry) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(strings.Join(slices.Collect(maps.Values(e)), ""), -1))))
}

func TestEveryLanguageHasTheSameMessagesAndValues(t *testing.T) {
	english := entriesOf(t, English)
	for _, l := range Languages {
		other := entriesOf(t, l)
		for id, e := range english {
			if other[id] == nil || !slices.Equal(marks(e), marks(other[id])) {
				t.Errorf("%s is %q in %s, and should have the values %v", id, other[id]["other"], l, marks(e))
			}
			delete(other, id)
		}
		for id := range other {
			t.Errorf("%s is in %s, but not in English", id, l)
		}
	}
}

// sources parses the product's Go files, those for other platforms too, and visits every node.
func sources(t *testing.T, files *token.FileSet) func(visit func(folder string, node ast.Node)) {
	parsed := map[string]*ast.File{}
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" && entry.IsDir() {
			return cmp.Or(err, filepath.SkipDir)
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			parsed[name], err = parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return func(visit func(string, ast.Node)) {
		for name, file := range parsed {
			for node := range ast.Preorder(file) {
				visit(path.Dir(name), node)
			}
		}
	}
}

func literal(node ast.Node) ID {
	if l, ok := node.(*ast.BasicLit); ok && l.Kind == token.STRING {
		text, _ := strconv.Unquote(l.Value)
		return ID(text)
	}
	return ""
}

// quotedOutsideGo finds the ids that the page, the timeline's look and the list of old notes name.
func quotedOutsideGo(t *testing.T) map[ID]bool {
	quoted, name := map[ID]bool{}, regexp.MustCompile(`(?m)"([\w.-]+)"|^(\w+\.\w+) `)
	files, _ := filepath.Glob("../../web/src/*/*.ts*")
	for _, file := range append(files, "../../trace/tile/look.json", "../../trace/oldnotes.txt") {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range name.FindAllStringSubmatch(string(text), -1) {
			quoted[ID(found[1]+found[2])] = true
		}
	}
	return quoted
}

// takesID finds where a function takes an id, and whether the values come next.
func takesID(f *ast.FuncDecl) (position int, withValues, ok bool) {
	for i, field := range f.Type.Params.List {
		if types.ExprString(field.Type) == "words.ID" {
			last := f.Type.Params.List[len(f.Type.Params.List)-1]
			return position, i == len(f.Type.Params.List)-2 && types.ExprString(last.Type) == "...any", true
		}
		position += len(field.Names)
	}
	return 0, false, false
}

func TestTheCodeAndTheCataloguesAgree(t *testing.T) {
	english, files := entriesOf(t, English), token.NewFileSet()
	each := sources(t, files)
	type taker struct {
		position   int
		withValues bool
	}
	// Ours go by how they are called, and other packages' by their folder and name.
	takers := map[string]taker{"words.New": {0, true}, "words.Error": {0, true}, "Say": {0, true}, "words.Join": {}}
	quoted := quotedOutsideGo(t)
	each(func(folder string, node ast.Node) {
		quoted[literal(node)] = true
		if f, ok := node.(*ast.FuncDecl); ok {
			if position, withValues, ok := takesID(f); ok {
				takers[folder+" "+f.Name.Name] = taker{position, withValues}
			}
		}
	})
	for id := range english {
		first, last := strings.IndexByte(string(id), '.')+1, strings.LastIndexByte(string(id), '.')+1
		if !quoted[id] && (!quoted[id[:first]] || !quoted[id[first:]]) && (!quoted[id[:last]] || !quoted[id[last:]]) {
			t.Errorf("no code uses %s", id)
		}
	}
	each(func(folder string, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		whole := types.ExprString(call.Fun)
		name := whole[strings.LastIndex(whole, ".")+1:]
		for _, key := range []string{whole, name, folder + " " + name} {
			taker, ok := takers[key]
			if !ok || taker.position >= len(call.Args) || literal(call.Args[taker.position]) == "" {
				continue
			}
			id, given, used := literal(call.Args[taker.position]), len(call.Args)-taker.position-1, 0
			for _, mark := range marks(english[id]) {
				used = int(mark[1] - '0')
			}
			if english[id] == nil {
				t.Errorf("%s: the catalogue has no %q", files.Position(call.Pos()), id)
			} else if taker.withValues && !call.Ellipsis.IsValid() && given != used {
				t.Errorf("%s: %s takes %d values, not %d", files.Position(call.Pos()), id, used, given)
			}
			return
		}
	})
}
