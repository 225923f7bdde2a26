package spec

import (
	"errors"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Rewrite reads the JSON of an editor's form, and writes it as YAML with the comments of an earlier text.
// A faulty form is written too, as it was typed, so that the text never lags behind the form: see Error.YAML.
func Rewrite(form, earlier []byte) (*Experiment, []byte, error) {
	e, err := parse(form)
	if err == nil {
		return e, e.YAMLWithCommentsOf(earlier), nil
	}
	root, _ := readYAML(form) // parse has met the same error
	if root == nil || valueOf(root, "threads") == nil && valueOf(root, "program") == nil {
		return nil, nil, err
	}
	tidy(root, reflect.TypeFor[Experiment](), 0)
	text := writeWithComments(root, earlier)
	_, inText := parse(text)
	fault, is := errors.AsType[*Error](inText)
	if !is {
		return nil, nil, err
	}
	fault.YAML = string(text)
	return nil, nil, fault
}

// tidy lays out JSON that is meant as a value of type t the way that YAML would. What does not fit t is left alone.
func tidy(node *yaml.Node, t reflect.Type, depth int) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case depth > 2*MaxNesting: // the indentation would grow as the square of the depth
	case node.Kind == yaml.ScalarNode && t == reflect.TypeFor[Source]():
		*node = *Source(node.Value).node()
	case node.Kind == yaml.ScalarNode:
		if _, err := strconv.Atoi(node.Value); err == nil {
			*node = *scalar("", node.Value)
		} else if node.ShortTag() == "!!str" {
			*node = *word(node.Value)
		}
	case node.Kind == yaml.SequenceNode && t.Kind() == reflect.Slice:
		if isRecord(t.Elem()) {
			node.Style = 0
		}
		for _, item := range node.Content {
			tidy(item, t.Elem(), depth+1)
		}
	case node.Kind == yaml.MappingNode && t.Kind() == reflect.Map:
		node.Style = 0
		for _, keyOrValue := range node.Content {
			tidy(keyOrValue, t.Elem(), depth+1)
		}
	case node.Kind == yaml.MappingNode && isRecord(t):
		tidyRecord(node, t, depth)
	}
}

// tidyRecord puts a record's keys in their fixed order, and leaves out the defaults.
func tidyRecord(node *yaml.Node, t reflect.Type, depth int) {
	var known []*yaml.Node
	defaults := defaultsOf(t)
	for _, f := range fieldsOf(t) {
		value, usual := valueOf(node, f.key), defaults.Field(f.index)
		if value == nil {
			continue
		}
		setKey(node, f.key, nil)
		if alwaysWritten(t, f) || usual.IsZero() || value.Value != (encoder{}).node(usual).Value {
			tidy(value, usual.Type(), depth+1)
			known = append(known, word(f.key), value)
		}
	}
	for pair := range slices.Chunk(node.Content, 2) {
		tidy(pair[0], t, depth)
	}
	node.Style = 0
	node.Content = append(known, node.Content...)
}
