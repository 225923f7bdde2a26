package words

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

//go:embed catalog
var catalog embed.FS

// A Language is the name of a folder in catalog, and a BCP 47 tag.
type Language string

// English is what logs, traces and untranslated messages are written in.
const English Language = "en"

// Languages lists the catalogues. Each area's file is read when it is first needed.
var Languages, areas = index()

func index() ([]Language, map[string]func() map[ID]entry) {
	var languages []Language
	areas := map[string]func() map[ID]entry{}
	files, _ := fs.Glob(catalog, "catalog/*/*") // the pattern is well formed
	for _, file := range files {
		languages = append(languages, Language(path.Base(path.Dir(file))))
		areas[strings.TrimSuffix(file, path.Ext(file))] = sync.OnceValue(func() map[ID]entry {
			entries, _ := read(file) // a test reads every file
			return entries
		})
	}
	return slices.Compact(languages), areas
}

func read(file string) (entries map[ID]entry, err error) {
	data, _ := catalog.ReadFile(file) // it was listed
	err = yaml.Unmarshal(data, &entries)
	return entries, err
}

// ParseLanguage reads a language's name, in any letter case.
func ParseLanguage(name string) (Language, error) {
	for _, l := range Languages {
		if strings.EqualFold(name, string(l)) {
			return l, nil
		}
	}
	return English, Error("words.unknown_language", name, List(Languages))
}

// lookup is nil for an id that the language lacks.
func lookup(l Language, id ID) entry {
	area, _, _ := strings.Cut(string(id), ".")
	if entries, ok := areas["catalog/"+string(l)+"/"+area]; ok {
		return entries()[id]
	}
	return nil
}

// An entry is one message's wording by plural form. Most have only "other".
type entry map[string]string

func (e *entry) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*e = entry{"other": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(e))
}

var pluralForms = map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

// wording chooses the form that suits the first value.
func (e entry) wording(l Language, values []any) string {
	if len(e) > 1 && len(values) > 0 {
		n, _ := strconv.Atoi(English.Of(values[0])) // a stored count is text
		form := plural.Cardinal.MatchPlural(language.Make(string(l)), max(n, -n, 0), 0, 0, 0, 0)
		for _, key := range []string{strconv.Itoa(n), pluralForms[form]} {
			if text, ok := e[key]; ok {
				return text
			}
		}
	}
	return e["other"]
}
