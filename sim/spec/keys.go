package spec

import (
	"reflect"
	"slices"
	"strings"
)

// checkFormat comes before the other keys, which a later format may have changed.
func checkFormat(entries []entry) *Error {
	for _, entry := range entries {
		if fold(entry.key.Value) != "format" {
			continue
		}
		if format, err := parseInteger(entry.value.Value, 1, MaxInteger); err == nil && format > Format {
			return faultIn(entry.value, "format", "%s", newerFormat(format))
		}
	}
	return nil
}

func newerFormat(format int64) *phrase {
	return say("format %d needs a newer gilscope; this one reads up to format %d", format, Format)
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
func keyHint(key string, fields []field) *phrase {
	if slip := slipIn(key); slip != nil {
		return slip
	}
	keys := keysOf(fields)
	for _, level := range []struct {
		owner *phrase
		of    reflect.Type
	}{{say("the experiment"), reflect.TypeFor[Experiment]()}, {say("a thread"), reflect.TypeFor[Thread]()}, {say("a step"), reflect.TypeFor[Step]()}} {
		if _, known := findField(fieldsOf(level.of), key); known {
			return say("it belongs to %s, so check its indentation; here %s", level.owner, suggest(key, keys))
		}
	}
	return suggest(key, keys)
}

// checkKeys sees that a step has one kind, and only that kind's options.
func checkKeys(step *Step, given []string, path string) *Error {
	info, _ := step.describe()
	kind, options := string(info.Kind), info.Options
	if kind == "" {
		return faultAt(path, "the step does not say what to do; give it a key such as python, io or repeat")
	}
	for _, key := range given {
		switch {
		case key == kind || slices.Contains(options, key):
		case findKind(key) != nil:
			return faultAt(path, `%s and %s are two steps; put "- " before each`, kind, key)
		case len(options) == 0:
			return faultAt(child(path, key), "%s does not go with %s, which takes no options", key, kind)
		default:
			return faultAt(child(path, key), "%s does not go with %s, which takes %s", key, kind, strings.Join(options, ", "))
		}
	}
	if step.By == 0 && slices.Contains(given, "by") {
		return faultAt(child(path, "by"), "adding 0 does nothing; give another number")
	}
	return nil
}
