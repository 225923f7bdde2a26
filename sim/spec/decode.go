package spec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
)

// A decoder fills the experiment's types from YAML nodes. It reads each value
// from its text and the type that is wanted, never from the type that YAML
// guesses, so 3.10 stays 3.10 and a lock may be called "no".
type decoder struct {
	places  map[string]*yaml.Node // by path
	fields  map[reflect.Type][]field
	values  int
	bytes   int
	steps   int
	nesting int
}

// locate gives a fault the position of its path, or of the nearest parent that was written.
func (d *decoder) locate(fault *Error) {
	for path := fault.Path; fault.Line == 0; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
		if node, written := d.places[path]; written {
			fault.Line, fault.Column = node.Line, node.Column
			return
		}
		if path == "" {
			return
		}
	}
}

func faultIn(node *yaml.Node, path string, id words.ID, values ...any) *Error {
	fault := faultAt(path, id, values...)
	fault.Line, fault.Column = node.Line, node.Column
	return fault
}

func child(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// follow resolves an alias. Every visit counts, so no tangle of aliases can outrun the limit.
func (d *decoder) follow(node *yaml.Node, path string) (*yaml.Node, *Error) {
	d.values++
	if d.values > MaxValues {
		return nil, faultIn(node, path, "spec.too_many_values", MaxValues)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if len(node.Value) > MaxValueBytes {
		return nil, faultIn(node, path, "spec.value_too_long", quote(node.Value), MaxValueBytes)
	}
	d.bytes += len(node.Value)
	if d.bytes > MaxBytes {
		return nil, faultIn(node, path, "spec.too_much_text", MaxBytes)
	}
	return node, nil
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value, path string, r rule) *Error {
	d.places[path] = node
	if into.Type() == reflect.TypeFor[Schedule]() && node.Kind == yaml.ScalarNode { // It is longer than a name.
		into.SetString(node.Value)
		return nil
	}
	if into.Type() == reflect.TypeFor[Source]() { // which has a limit of its own
		source, fault := d.source(node, path)
		into.SetString(string(source))
		return fault
	}
	node, fault := d.follow(node, path)
	if fault != nil {
		return fault
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	switch {
	case into.Kind() == reflect.Slice:
		return d.list(node, into, path, r)
	case into.Kind() == reflect.Map:
		return d.table(node, into, path, r)
	case isRecord(into.Type()):
		return d.record(node, into, path)
	case node.Kind != yaml.ScalarNode:
		return faultAt(path, "spec.expected_scalar", describe(node))
	case isNull(node) || strings.TrimSpace(node.Value) == "":
		return faultAt(path, "spec.no_value")
	}
	value, err := parseScalar(node.Value, into.Type(), path, r)
	if err != nil {
		return faultAt(path, "words.plain", err)
	}
	into.Set(reflect.ValueOf(value).Convert(into.Type()))
	return nil
}

func isRecord(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[Amount]() && t != reflect.TypeFor[Placement]()
}

func describe(node *yaml.Node) error {
	switch {
	case node.Kind == yaml.SequenceNode:
		return words.Error("spec.found_list")
	case node.Kind == yaml.MappingNode:
		return words.Error("spec.found_mapping")
	case isNull(node):
		return words.Error("spec.found_nothing")
	case typoIn(node.Value) != nil:
		return words.Error("words.about", quote(node.Value), typoIn(node.Value))
	}
	return words.Error("words.plain", quote(node.Value))
}

func (d *decoder) list(node *yaml.Node, into reflect.Value, path string, r rule) *Error {
	items, most := node.Content, MaxEntries
	switch into.Interface().(type) {
	case []Thread:
		most = MaxThreads
	case []Step:
		most = MaxSteps
		d.steps += len(items)
		if d.steps > MaxSteps {
			return faultAt(path, "spec.too_many_steps", MaxSteps)
		}
		defer func() { d.nesting-- }()
		d.nesting++
		if d.nesting > MaxNesting {
			return faultAt(path, "spec.steps_too_deep", MaxNesting)
		}
	}
	switch {
	case node.Kind == yaml.ScalarNode && !isNull(node) && into.Type().Elem().Kind() == reflect.Int:
		items = []*yaml.Node{node} // affinity: 0
	case node.Kind != yaml.SequenceNode && !isNull(node):
		return faultAt(path, "spec.expected_list", describe(node))
	case len(items) > most:
		return faultAt(path, "spec.too_many_items", len(items), most)
	case len(items) == 0 && r.required:
		return faultAt(path, "spec.empty_list")
	}
	if len(items) > 0 || path == "threads" {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	}
	for i, item := range items {
		fault := d.decode(item, into.Index(i), fmt.Sprintf("%s[%d]", path, i), r)
		if fault != nil {
			return fault
		}
	}
	return nil
}

// An entry is one key of a mapping and its value.
type entry struct {
	key, value *yaml.Node
	merged     bool // it came through "<<", and so gives way to an earlier entry
}

// entries lists a mapping's own entries, and then those that it merges in.
func (d *decoder) entries(node *yaml.Node, path string, depth int) ([]entry, *Error) {
	switch {
	case node.Kind != yaml.MappingNode:
		return nil, faultAt(path, "spec.expected_mapping", describe(node))
	case depth > MaxNesting:
		return nil, faultAt(path, "spec.merges_too_deep", MaxNesting)
	}
	var own []entry
	var sources []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		key, fault := d.follow(pair[0], path)
		switch {
		case fault != nil:
			return nil, fault
		case key.Kind != yaml.ScalarNode:
			return nil, faultIn(key, path, "spec.expected_key", describe(key))
		case key.ShortTag() != "!!merge":
			own = append(own, entry{key, pair[1], depth > 0})
		case pair[1].Kind == yaml.SequenceNode:
			sources = append(sources, pair[1].Content...)
		default:
			sources = append(sources, pair[1])
		}
	}
	for _, source := range sources {
		source, fault := d.follow(source, path)
		if fault != nil {
			return nil, fault
		}
		merged, fault := d.entries(source, path, depth+1)
		if fault != nil {
			return nil, fault
		}
		own = append(own, merged...)
	}
	return own, nil
}

func (d *decoder) table(node *yaml.Node, into reflect.Value, path string, r rule) *Error {
	if isNull(node) {
		return nil
	}
	entries, fault := d.entries(node, path, 0)
	switch {
	case fault != nil || len(entries) == 0:
		return fault
	case len(entries) > MaxEntries:
		return faultAt(path, "spec.too_many_entries", len(entries), MaxEntries)
	}
	into.Set(reflect.MakeMap(into.Type()))
	for _, entry := range entries {
		name, err := parseWord(entry.key.Value, r.choices)
		if err != nil {
			return faultIn(entry.key, path, "words.plain", err)
		}
		if into.MapIndex(reflect.ValueOf(name)).IsValid() {
			if entry.merged {
				continue
			}
			return faultIn(entry.key, path, "spec.given_twice", name)
		}
		value := reflect.New(into.Type().Elem()).Elem()
		fault := d.decode(entry.value, value, child(path, name), r)
		if fault != nil {
			return fault
		}
		into.SetMapIndex(reflect.ValueOf(name), value)
	}
	return nil
}

// schemaKey tells a text editor where the schema is. It says nothing about the experiment.
const schemaKey = "$schema"

func (d *decoder) record(node *yaml.Node, into reflect.Value, path string) *Error {
	entries, fault := d.entries(node, path, 0)
	if fault != nil {
		return fault
	}
	if d.fields[into.Type()] == nil {
		d.fields[into.Type()] = fieldsOf(into.Type())
	}
	fields := d.fields[into.Type()]
	setDefaults(into)
	if path == "" {
		fault := checkFormat(entries)
		if fault != nil {
			return fault
		}
	}
	var given []string
	for _, entry := range entries {
		f, known := findField(fields, entry.key.Value)
		switch {
		case path == "" && entry.key.Value == schemaKey:
			continue
		case !known:
			return faultIn(entry.key, path, "spec.unknown_key", quote(entry.key.Value), keyHint(entry.key.Value, fields))
		case slices.Contains(given, f.key) && entry.merged:
			continue
		case slices.Contains(given, f.key):
			return faultIn(entry.key, path, "spec.given_twice", f.key)
		}
		given = append(given, f.key)
		fault := d.decode(entry.value, into.Field(f.index), child(path, f.key), f.rule)
		if fault != nil {
			return fault
		}
	}
	for _, f := range fields {
		if f.required && !slices.Contains(given, f.key) {
			return faultAt(path, "spec.missing_key", f.key)
		}
	}
	if step, is := reflect.TypeAssert[*Step](into.Addr()); is {
		return checkKeys(step, given, path)
	}
	return nil
}

func setDefaults(record reflect.Value) {
	if r, has := reflect.TypeAssert[interface{ setDefaults() }](record.Addr()); has {
		r.setDefaults()
	}
}
