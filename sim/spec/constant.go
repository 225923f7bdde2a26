package spec

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gilscope/python/syntax"
)

// A Constant is a line of a program such as THREADS = 2: a name in capitals that is
// given a number, True or False, outside any block. It is a setting of the experiment.
// To set it is to rewrite that line, so the program stays all that there is to know.
type Constant struct {
	Name string `json:"name"`
	// Type is int, float or bool.
	Type string `json:"type"`
	// Text is the value as the program writes it, and Value its number: 1 for True.
	Text  string  `json:"text"`
	Value float64 `json:"value"`
	// Line counts from 1. Text starts after Offset bytes of it, which are all ASCII.
	Line   int `json:"line"`
	Offset int `json:"offset"`
}

const (
	constantName  = `[A-Z][A-Z0-9_]*`
	digitsForm    = `[0-9](?:_?[0-9])*`
	constantValue = `True|False|-?(?:D\.?|(?:D)?\.D)(?:[eE][-+]?D)?`
)

var (
	valueForm    = strings.ReplaceAll(constantValue, "D", digitsForm)
	constantLine = regexp.MustCompile(`^(` + constantName + `)[ \t]*(?::[ \t\w.\[\]]+)?=[ \t]*(` + valueForm + `)[ \t]*(?:#.*)?$`)
	onlyValue    = regexp.MustCompile(`^(?:` + valueForm + `)$`)
	onlyName     = regexp.MustCompile(`^` + constantName + `$`)
	leadingZero  = regexp.MustCompile(`^-?0[0-9_]*[1-9][0-9_]*$`)
)

// Constants lists a program's constants, from the top. One that does not parse has none.
func (s Source) Constants() []Constant {
	body, err := syntax.Parse(string(s))
	if err != nil {
		return nil
	}
	lines := strings.Split(string(s), "\n")
	var constants []Constant
	assignments := map[string]int{}
	for _, statement := range body {
		name := assignedName(statement)
		if name == nil {
			continue
		}
		assignments[name.ID]++
		line := lines[name.Line-1]
		at := constantLine.FindStringSubmatchIndex(line)
		if at == nil || line[at[2]:at[3]] != name.ID {
			continue
		}
		constant, finite := constantOf(line[at[4]:at[5]])
		constant.Name, constant.Line, constant.Offset = name.ID, name.Line, at[4]
		if finite {
			constants = append(constants, constant)
		}
	}
	// To change the first of two assignments would change nothing.
	return slices.DeleteFunc(constants, func(c Constant) bool { return assignments[c.Name] > 1 })
}

func assignedName(statement syntax.Stmt) *syntax.Name {
	var target syntax.Expr
	switch statement := statement.(type) {
	case *syntax.Assign:
		target = statement.Targets[0]
	case *syntax.AnnAssign:
		target = statement.Target
	}
	name, _ := target.(*syntax.Name)
	return name
}

func constantOf(text string) (c Constant, valid bool) {
	switch {
	case text == "True":
		return Constant{Type: "bool", Text: text, Value: 1}, true
	case text == "False":
		return Constant{Type: "bool", Text: text}, true
	case !onlyValue.MatchString(text) || leadingZero.MatchString(text):
		return c, false
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	c = Constant{Type: "int", Text: text, Value: value}
	if strings.ContainsAny(text, ".eE") {
		c.Type = "float"
	}
	return c, err == nil
}

// NamesConstant reports whether a setting is written as a constant is, in capitals.
// The keys of an experiment may be too, and those come first.
func NamesConstant(setting string) bool { return onlyName.MatchString(setting) }

// withConstant rewrites the value of a constant.
func (s Source) withConstant(old Constant, text string) (Source, *Error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		text = strings.ToUpper(text[:1]) + strings.ToLower(text[1:])
	}
	given, valid := constantOf(text)
	switch {
	case old.Type == "bool" && given.Type != "bool":
		return "", faultAt(old.Name, "spec.constant_is_bool", quote(text))
	case !valid || old.Type != "bool" && given.Type == "bool":
		return "", faultAt(old.Name, "spec.constant_is_number", quote(text))
	}
	return s.rewrite(text, old), nil
}

// rewrite gives constants one new text.
func (s Source) rewrite(text string, constants ...Constant) Source {
	lines := strings.Split(string(s), "\n")
	for _, c := range constants {
		line := lines[c.Line-1]
		lines[c.Line-1] = line[:c.Offset] + text + line[c.Offset+len(c.Text):]
	}
	return Source(strings.Join(lines, "\n"))
}

// SameButForConstants reports whether two programs differ at most in the values of their constants.
func (s Source) SameButForConstants(other Source) bool {
	return s.rewrite("0", s.Constants()...) == other.rewrite("0", other.Constants()...)
}

// setConstant applies an edit to the program of an experiment's node, if it is about a constant.
func setConstant(root *yaml.Node, name, text string) (done bool, fault *Error) {
	program := valueOf(root, "program")
	if program == nil || !NamesConstant(name) {
		return false, nil
	}
	source := Source(program.Value)
	var names []string
	for _, constant := range source.Constants() {
		if constant.Name == name {
			source, fault = source.withConstant(constant, text)
			setKey(root, "program", source.node())
			return true, fault
		}
		names = append(names, constant.Name)
	}
	if _, isKey := findField(fieldsOf(reflect.TypeFor[Experiment]()), name); isKey {
		return false, nil
	}
	if names == nil {
		return true, faultAt(name, "spec.no_constants")
	}
	return true, faultAt(name, "spec.unknown_constant", suggest(name, names))
}
