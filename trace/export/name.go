package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// settingsInName keeps a name short.
const settingsInName = 3

// programKey is the setting that holds a Python program.
const programKey = "program"

// namesOf names each compared run by its program, or by the settings that set its experiment apart.
func namesOf(runs []Run) []string {
	if len(runs) < 2 {
		return nil
	}
	settings := make([]map[string]string, len(runs))
	for i, run := range runs {
		settings[i] = settingsOf(run.Settings)
	}
	shortenPrograms(settings)
	names := make([]string, len(runs))
	for i, own := range settings {
		var apart []string
		for _, path := range slices.SortedFunc(maps.Keys(own), shallowFirst) {
			differs := func(other map[string]string) bool { return other != nil && other[path] != own[path] }
			if len(apart) < settingsInName && slices.ContainsFunc(settings, differs) {
				apart = append(apart, path+": "+own[path])
			}
		}
		names[i] = cmp.Or(strings.Join(apart, " · "), runs[i].Index.Layout().Meta.Program)
	}
	return names
}

// shortenPrograms puts in the place of each program the first line on which they differ, such as "line 3".
func shortenPrograms(settings []map[string]string) {
	programs := make([][]string, len(settings))
	longest := 0
	for i, own := range settings {
		programs[i] = strings.Split(own[programKey], "\n")
		longest = max(longest, len(programs[i]))
		delete(own, programKey)
	}
	for at := range longest {
		lines := make([]string, len(programs))
		for i, program := range programs {
			if at < len(program) {
				lines[i] = program[at]
			}
		}
		if slices.Min(lines) == slices.Max(lines) {
			continue
		}
		for i, line := range lines {
			if line != "" {
				settings[i][fmt.Sprint("line ", at+1)] = fmt.Sprintf("%.40s", strings.TrimSpace(line))
			}
		}
		return
	}
}

func shallowFirst(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Count(a, "."), strings.Count(b, ".")), cmp.Compare(a, b))
}

// settingsOf has the values of an experiment by their paths. It is nil if the experiment is.
func settingsOf(experiment any) map[string]string {
	settings := map[string]string{}
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				add(strings.TrimPrefix(path+"."+key, "."), inner)
			}
		case []any:
			for i, inner := range value {
				add(fmt.Sprintf("%s[%d]", path, i), inner)
			}
		default:
			settings[path] = fmt.Sprint(value)
		}
	}
	text, _ := json.Marshal(experiment) // an experiment that has run has a JSON form
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	var tree any
	_ = decoder.Decode(&tree)
	if tree == nil {
		return nil
	}
	add("", tree)
	return settings
}
