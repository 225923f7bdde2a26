package spec

import (
	"encoding/json"
	"reflect"
	"strings"
)

type schema = map[string]any

const durationPattern = `(0|[0-9][0-9_]*(\.[0-9]+)? ?(ns|us|µs|μs|ms|s|min|h))`

// Schema returns a JSON Schema of the experiment format, generated from its Go
// types. It describes tidy files: Parse forgives more, and checks more.
func Schema() []byte {
	named := func(description, pattern string) schema {
		return schema{"description": description, "anyOf": []schema{{"type": "string", "pattern": pattern}, {"const": 0}}}
	}
	definitions := schema{
		"name":     schema{"type": "string", "minLength": 1, "maxLength": MaxNameLength},
		"duration": named("A number and a unit, such as 5ms.", "^"+durationPattern+"$"),
		"amount": named("A duration, forever, or a distribution such as uniform 1ms 5ms.",
			strings.ReplaceAll("^(D|forever|exponential D|(uniform|normal|lognormal) D D)$", "D", durationPattern)),
	}
	root := recordSchema(reflect.TypeFor[Experiment](), definitions)
	root["$schema"] = "https://json-schema.org/draft/2020-12/schema"
	root["properties"].(schema)[schemaKey] = schema{"type": "string", "description": "Where an editor finds this schema."}
	root["oneOf"] = []schema{
		{"required": []string{"threads"}, "properties": schema{"threads": schema{"minItems": 1}}},
		{"required": []string{"program"}},
	}
	root["title"] = "gilscope experiment"
	root["$defs"] = definitions
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // it holds only maps, lists, strings and numbers
	}
	return append(text, '\n')
}

func reference(definition string) schema { return schema{"$ref": "#/$defs/" + definition} }

func recordSchema(t reflect.Type, definitions schema) schema {
	defaults := defaultsOf(t)
	properties, required, kinds := schema{}, []string{}, []schema{}
	for _, f := range fieldsOf(t) {
		property := valueSchema(t.Field(f.index).Type, f.rule, definitions)
		switch {
		case t == reflect.TypeFor[Experiment]() && f.key == "python":
			property = schema{"type": []string{"string", "number"}, "examples": Profiles()}
		case f.key == "bytecode" || f.key == "program" || f.key == "schedule":
			property = schema{"type": "string", "minLength": 1}
		}
		property["description"] = f.about
		value := defaults.Field(f.index)
		if !value.IsZero() {
			property["default"] = value.Interface()
		}
		properties[f.key] = property
		if f.required {
			required = append(required, f.key)
		}
		if findKind(f.key) != nil && t == reflect.TypeFor[Step]() {
			keys := append([]string{f.key}, findKind(f.key).Options...)
			kinds = append(kinds, schema{"required": []string{f.key}, "propertyNames": schema{"enum": keys}})
		}
	}
	record := schema{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
	if len(kinds) > 0 {
		record["oneOf"] = kinds
	}
	return record
}

func valueSchema(t reflect.Type, r rule, definitions schema) schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	integer := schema{"type": "integer", "minimum": r.least, "maximum": r.most}
	switch {
	case t == reflect.TypeFor[Duration]():
		return reference("duration")
	case t == reflect.TypeFor[Amount]():
		return reference("amount")
	case t == reflect.TypeFor[Share]():
		return schema{"type": "string", "pattern": `^[0-9]+(\.[0-9]+)? ?%$`}
	case t == reflect.TypeFor[Millicores]():
		return schema{"type": "number", "minimum": Millicores(r.least), "maximum": Millicores(r.most)}
	case t == reflect.TypeFor[Placement]():
		return schema{"anyOf": []schema{{"type": "boolean"}, reference("name")}}
	case isRecord(t):
		name := strings.ToLower(t.Name())
		if _, begun := definitions[name]; !begun {
			definitions[name] = nil // steps lie within steps
			definitions[name] = recordSchema(t, definitions)
		}
		return reference(name)
	case t.Kind() == reflect.Slice:
		list := schema{"type": "array", "items": valueSchema(t.Elem(), r, definitions)}
		if r.required {
			list["minItems"] = 1
		}
		return list
	case t.Kind() == reflect.Map:
		names := valueSchema(t.Key(), r, definitions)
		return schema{"type": "object", "propertyNames": names, "additionalProperties": valueSchema(t.Elem(), r, definitions)}
	case t.Kind() == reflect.Bool:
		return schema{"type": "boolean"}
	case t.Kind() == reflect.String && r.choices != nil:
		return schema{"enum": r.choices}
	case t.Kind() == reflect.String:
		return reference("name")
	case r.endless:
		return schema{"anyOf": []schema{integer, {"const": forever}}}
	}
	return integer
}
