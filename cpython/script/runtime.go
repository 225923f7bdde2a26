package script

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

// The runtime, in an order in which each definition can run.
var (
	//go:embed runtime/run.py
	runSource string
	//go:embed runtime/steps.py
	stepsSource string
	//go:embed runtime/places.py
	placesSource string
	//go:embed runtime/starting.py
	startingSource string
	//go:embed runtime/queues.py
	queuesSource string
)

// A definition is one import, function, class or group of constants of the runtime.
type definition struct {
	names []string
	text  string
}

func (d definition) isImport() bool { return strings.HasPrefix(d.text, "import ") }

var (
	importForm  = regexp.MustCompile(`(?m)^import \w+$`)
	definesForm = regexp.MustCompile(`(?m)^(?:(?:async def|def|class|import) (\w+)|(\w[\w, ]*) = )`)
	// A word counts as a use unless it is an attribute, or in a string or a comment.
	usesForm = regexp.MustCompile(`(?s)""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*|\.?\w+`)
)

func readRuntime() []definition {
	var imports, texts []string
	for _, source := range []string{runSource, placesSource, startingSource, stepsSource, queuesSource} {
		blocks := strings.Split(strings.TrimSpace(strings.ReplaceAll(source, "\r", "")), "\n\n\n")
		imports = append(imports, importForm.FindAllString(blocks[0], -1)...)
		texts = append(texts, blocks[1:]...)
	}
	slices.Sort(imports)
	var definitions []definition
	for _, text := range append(slices.Compact(imports), texts...) {
		d := definition{text: text}
		for _, parts := range definesForm.FindAllStringSubmatch(text, -1) {
			d.names = append(d.names, strings.Split(parts[1]+parts[2], ", ")...)
		}
		definitions = append(definitions, d)
	}
	return definitions
}

// reachedFrom returns the definitions that some Python uses, directly or not, in their own order.
func reachedFrom(python string, definitions []definition) []definition {
	byName := map[string]int{}
	for i, d := range definitions {
		for _, name := range d.names {
			byName[name] = i
		}
	}
	used := make([]bool, len(definitions))
	for unread := []string{python}; len(unread) > 0; unread = unread[1:] {
		for _, word := range usesForm.FindAllString(unread[0], -1) {
			if i, defined := byName[word]; defined && !used[i] {
				used[i] = true
				unread = append(unread, definitions[i].text)
			}
		}
	}
	var reached []definition
	for i, d := range definitions {
		if used[i] {
			reached = append(reached, d)
		}
	}
	return reached
}
