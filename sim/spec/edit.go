package spec

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// With returns a checked copy of the experiment with edits applied in order.
// An edit is a path, "=" and a YAML value:
//
//	cores=1
//	threads.hog.count=4              a thread by name, by index, or * for all
//	threads[1].steps[0].io=10us
//	threads.hog.steps=[{io: 1ms}]
//	threads[2]={steps: [{io: 1ms}]}  the index past the end appends
//	calls.requests.get[0].io=1s
//	THREADS=4                        a Constant of the program
//	threads.hog=                     no value removes
//
// Every error is an *Error.
func (e *Experiment) With(edits ...string) (*Experiment, error) {
	root := e.node()
	for _, edit := range edits {
		path, text, found := strings.Cut(edit, "=")
		if !found {
			return nil, faultAt("", "spec.bad_edit", quote(edit))
		}
		path = strings.TrimSpace(path)
		done, fault := setConstant(root, path, text)
		if fault != nil {
			return nil, fault
		}
		if done {
			continue
		}
		value, err := readYAML([]byte(text))
		if err != nil {
			return withoutPositions(nil, err)
		}
		fault = set(root, reflect.TypeFor[Experiment](), path, value)
		if fault != nil {
			fault.Path = path
			return nil, fault
		}
	}
	return withoutPositions(fromNode(root))
}

// Check returns a checked copy of an experiment that was built or changed in Go.
func (e *Experiment) Check() (*Experiment, error) { return e.With() }

// set puts a value at a path within a node of type t. A nil value removes what is there.
func set(node *yaml.Node, t reflect.Type, path string, value *yaml.Node) *Error {
	switch {
	case t.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		return setItem(node, t.Elem(), path, value)
	case t.Kind() == reflect.Map && node.Kind == yaml.MappingNode:
		return setEntry(node, t.Elem(), path, value)
	case !isRecord(t) || node.Kind != yaml.MappingNode:
		return faultAt("", "spec.edit_within_scalar", quote(path))
	}
	key, rest := cutPath(path)
	fields := fieldsOf(t)
	f, known := findField(fields, key)
	if !known {
		return faultAt("", "spec.unknown_setting", quote(key), suggest(key, keysOf(fields)))
	}
	if rest == "" {
		setKey(node, f.key, value)
		return nil
	}
	inner, within := valueOf(node, f.key), t.Field(f.index).Type
	if inner == nil {
		inner = &yaml.Node{Kind: yaml.MappingNode}
		if within.Kind() == reflect.Slice {
			inner.Kind = yaml.SequenceNode
		}
	}
	inner = unshare(inner)
	setKey(node, f.key, inner)
	return set(inner, within, rest, value)
}

// setEntry is set for a table, whose keys may hold dots. An index, as in requests.get[0].io, goes into a list.
func setEntry(table *yaml.Node, t reflect.Type, path string, value *yaml.Node) *Error {
	key, rest, indexed := strings.Cut(path, "[")
	list := valueOf(table, key)
	if !indexed || list == nil || t.Kind() != reflect.Slice {
		setKey(table, path, value)
		return nil
	}
	return set(list, t, "["+rest, value)
}

// unshare copies a node that is about to change: after an edit with *, it may be in many places.
func unshare(node *yaml.Node) *yaml.Node {
	own := *node
	own.Content = slices.Clone(node.Content)
	return &own
}

// cutPath splits the first part from "a.b", "a[0].b" or "[0].b".
func cutPath(path string) (first, rest string) {
	path = strings.TrimPrefix(path, "[")
	end := strings.IndexAny(path, ".[]")
	if end < 0 {
		return path, ""
	}
	return path[:end], strings.TrimPrefix(strings.TrimPrefix(path[end:], "]"), ".")
}

func setItem(list *yaml.Node, t reflect.Type, path string, value *yaml.Node) *Error {
	from, to, rest, fault := pickItems(list, path)
	switch {
	case fault != nil:
		return fault
	case rest == "" && value != nil && from == len(list.Content):
		list.Content = append(list.Content, value)
		return nil
	case to > len(list.Content):
		return faultAt("", "spec.no_such_item", from, len(list.Content))
	case rest == "" && value == nil:
		list.Content = slices.Delete(list.Content, from, to)
		return nil
	}
	for i := from; i < to; i++ {
		if rest == "" {
			list.Content[i] = value
			continue
		}
		list.Content[i] = unshare(list.Content[i])
		fault := set(list.Content[i], t, rest, value)
		if fault != nil {
			return fault
		}
	}
	return nil
}

// pickItems returns the range of a list that the start of a path names. A name
// may hold dots, so the longest that fits wins.
func pickItems(list *yaml.Node, path string) (from, to int, rest string, fault *Error) {
	var names []string
	longest := 0
	for i, item := range list.Content {
		name := valueOf(item, "name")
		if name == nil {
			continue
		}
		names = append(names, name.Value)
		if len(name.Value) > longest && strings.HasPrefix(path+".", name.Value+".") && path[0] != '[' {
			from, longest = i, len(name.Value)
		}
	}
	if longest > 0 {
		return from, from + 1, strings.TrimPrefix(path[longest:], "."), nil
	}
	first, rest := cutPath(path)
	index, err := strconv.ParseUint(first, 10, 16)
	switch {
	case first == "*":
		return 0, len(list.Content), rest, nil
	case err == nil:
		return int(index), int(index) + 1, rest, nil
	case names == nil:
		return 0, 0, "", faultAt("", "spec.not_index", quote(first))
	}
	return 0, 0, "", faultAt("", "spec.no_thread_to_edit", quote(first), suggest(first, names))
}

func keyIndex(mapping *yaml.Node, key string) int {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	i := keyIndex(mapping, key)
	if i >= 0 {
		return mapping.Content[i+1]
	}
	return nil
}

func setKey(mapping *yaml.Node, key string, value *yaml.Node) {
	i := keyIndex(mapping, key)
	if i >= 0 {
		mapping.Content = slices.Delete(mapping.Content, i, i+2)
	}
	if value != nil {
		mapping.Content = append(mapping.Content, word(key), value)
	}
}

// PathOf expands the short form of a thread's setting, such as hog.count. It does
// so for a misspelt name too, so that With's error lists the threads.
func (e *Experiment) PathOf(setting string) string {
	setting = strings.TrimSpace(setting)
	name, rest := cutPath(setting)
	key, _ := cutPath(rest)
	_, general := findField(fieldsOf(reflect.TypeFor[Experiment]()), name)
	_, ofThread := findField(fieldsOf(reflect.TypeFor[Thread]()), key)
	named := func(t Thread) bool { return t.Name != "threads" && strings.HasPrefix(setting, t.Name+".") }
	if ofThread && !general || slices.ContainsFunc(e.Threads, named) {
		return "threads." + setting
	}
	return setting
}
