package spec

import (
	"reflect"
	"slices"
	"strings"

	"gilscope/internal/words"
)

// checkFormat comes before the other keys, which a later format may have changed.
func checkFormat(entries []entry) *Error {
	for _, entry := range entries {
		if fold(entry.key.Value) != "format" {
			continue
		}
		if format, err := parseInteger(entry.value.Value, 1, MaxInteger); err == nil && format > Format {
			return faultIn(entry.value, "format", "words.plain", newerFormat(format))
		}
	}
	return nil
}

func newerFormat(format int64) error {
	return words.Error("spec.newer_format", format, Format)
}

func findField(fields []field, key string) (field, bool) {
	i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
	if i < 0 {
		folded := fold(key)
		i = slices.IndexFunc(fields, func(f field) bool { return fold(f.key) == folded })
	}
	if i < 0 {
		return field{}, false
	}
	return fields[i], true
}

// keyHint explains an unknown key: a slip of typing, wrong indentation or a misspelling.
func keyHint(key string, fields []field) error {
	if slip := typoIn(key); slip != nil {
		return slip
	}
	keys := keysOf(fields)
	for _, level := range []struct {
		owner error
		of    reflect.Type
	}{
		{words.Error("spec.of_experiment"), reflect.TypeFor[Experiment]()},
		{words.Error("spec.of_thread"), reflect.TypeFor[Thread]()},
		{words.Error("spec.of_step"), reflect.TypeFor[Step]()},
	} {
		if _, known := findField(fieldsOf(level.of), key); known {
			return words.Error("spec.belongs_to", level.owner, suggest(key, keys))
		}
	}
	return suggest(key, keys)
}

// checkKeys sees that a step has one kind, and only that kind's options.
func checkKeys(step *Step, given []string, path string) *Error {
	info, _ := step.describe()
	kind, options := string(info.Kind), info.Options
	if kind == "" {
		return faultAt(path, "spec.empty_step")
	}
	for _, key := range given {
		switch {
		case key == kind || slices.Contains(options, key):
		case findKind(key) != nil:
			return faultAt(path, "spec.two_steps", kind, key)
		case len(options) == 0:
			return faultAt(child(path, key), "spec.no_options", key, kind)
		default:
			return faultAt(child(path, key), "spec.wrong_option", key, kind, strings.Join(options, ", "))
		}
	}
	if step.By == 0 && slices.Contains(given, "by") {
		return faultAt(child(path, "by"), "spec.add_zero")
	}
	return nil
}
