package spec

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML writes the experiment as a person would, in a fixed order and without
// the defaults, other than the format, the version and the cores.
func (e *Experiment) YAML() []byte { return writeYAML(e.node()) }

func writeYAML(root *yaml.Node) []byte {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		panic(err) // the nodes are our own, and a buffer takes every write
	}
	return text.Bytes()
}

// MarshalYAML is YAML, for an experiment within a larger document.
func (e *Experiment) MarshalYAML() (any, error) { return e.node(), nil }

func (e *Experiment) node() *yaml.Node {
	return encoder{}.node(reflect.ValueOf(e).Elem())
}

// An encoder turns the experiment's types into YAML nodes, and remembers their fields.
type encoder map[reflect.Type][]field

func scalar(tag, text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text}
}

func word(text string) *yaml.Node {
	node := scalar("!!str", text)
	if text == "<<" { // which the library would write as the merge key
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func (enc encoder) node(v reflect.Value) *yaml.Node {
	v = reflect.Indirect(v)
	switch value := v.Interface().(type) {
	case Duration, Amount, Share:
		return word(fmt.Sprint(value))
	case Source:
		return value.node()
	case Millicores:
		return scalar("", value.String())
	case Count:
		if value == Forever {
			return word(forever)
		}
	case Placement:
		if value.Name != "" {
			return word(value.Name)
		}
		v = reflect.ValueOf(value.Own)
	}
	switch v.Kind() {
	case reflect.String:
		return word(v.String())
	case reflect.Bool:
		return scalar("!!bool", strconv.FormatBool(v.Bool()))
	case reflect.Slice:
		list := &yaml.Node{Kind: yaml.SequenceNode}
		if !isRecord(v.Type().Elem()) {
			list.Style = yaml.FlowStyle
		}
		for i := range v.Len() {
			list.Content = append(list.Content, enc.node(v.Index(i)))
		}
		return list
	case reflect.Map:
		table, keys := &yaml.Node{Kind: yaml.MappingNode}, v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			table.Content = append(table.Content, word(key.String()), enc.node(v.MapIndex(key)))
		}
		return table
	case reflect.Struct:
		return enc.record(v)
	}
	return scalar("!!int", strconv.FormatInt(v.Int(), 10))
}

func (enc encoder) record(v reflect.Value) *yaml.Node {
	if enc[v.Type()] == nil {
		enc[v.Type()] = fieldsOf(v.Type())
	}
	defaults := defaultsOf(v.Type())
	record := &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range enc[v.Type()] {
		value := v.Field(f.index)
		usual := reflect.DeepEqual(value.Interface(), defaults.Field(f.index).Interface())
		if alwaysWritten(v.Type(), f) || !usual && (value.Kind() != reflect.Slice || value.Len() > 0) {
			record.Content = append(record.Content, word(f.key), enc.node(value))
		}
	}
	return record
}

func defaultsOf(record reflect.Type) reflect.Value {
	defaults := reflect.New(record).Elem()
	setDefaults(defaults)
	return defaults
}

// alwaysWritten reports whether a field is written even when it has its default.
func alwaysWritten(record reflect.Type, f field) bool {
	headline := slices.Contains([]string{"format", "python", "cores"}, f.key)
	return f.required || headline && record == reflect.TypeFor[Experiment]()
}
