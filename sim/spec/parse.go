package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse reads an experiment from YAML or JSON, fills in its defaults and checks it.
// Every error is an *Error.
func Parse(data []byte) (*Experiment, error) {
	root, err := readYAML(data)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, faultOnLine(1, `the experiment is empty; it needs at least "threads"`)
	}
	return fromNode(root)
}

// UnmarshalJSON is Parse, for an experiment within a larger message.
func (e *Experiment) UnmarshalJSON(data []byte) error { return e.become(Parse(data)) }

// UnmarshalYAML is Parse, for an experiment within a larger document.
func (e *Experiment) UnmarshalYAML(node *yaml.Node) error { return e.become(fromNode(node)) }

func (e *Experiment) become(parsed *Experiment, err error) error {
	if err == nil {
		*e = *parsed
	}
	return err
}

func fromNode(root *yaml.Node) (*Experiment, error) {
	var e Experiment
	d := decoder{places: map[string]*yaml.Node{}, fields: map[reflect.Type][]field{}}
	fault := d.decode(root, reflect.ValueOf(&e).Elem(), "", rule{})
	if fault == nil {
		e.nameThreads()
		fault = e.check()
	}
	if fault != nil {
		d.locate(fault)
		return nil, fault
	}
	return &e, nil
}

// nameThreads calls a nameless thread by its place in the list.
func (e *Experiment) nameThreads() {
	taken := map[string]bool{}
	for _, thread := range e.Threads {
		taken[thread.Name] = true
	}
	number := 0
	for i := range e.Threads {
		for thread := &e.Threads[i]; thread.Name == ""; {
			number = max(number, i) + 1
			if name := "thread" + strconv.Itoa(number); !taken[name] {
				thread.Name = name
			}
		}
	}
}

// readYAML returns the one document that says something, or nil if there is none.
func readYAML(data []byte) (*yaml.Node, error) {
	if len(data) > MaxBytes {
		return nil, faultAt("", "the experiment is too large; the limit is %d bytes", MaxBytes)
	}
	data = plainEscapes(data)
	var root *yaml.Node
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxFault(err, data)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, faultOnLine(document.Line, "a second document starts here; a file holds one experiment")
		default:
			root = document.Content[0]
		}
	}
}

var escapeForm = regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`)

// plainEscapes undoes the two escapes of JSON that the YAML library refuses: \/, and an emoji in two halves.
func plainEscapes(data []byte) []byte {
	if !bytes.Contains(data, []byte(`\u`)) || !json.Valid(data) {
		return data
	}
	return escapeForm.ReplaceAllFunc(data, func(escape []byte) []byte {
		var character string
		if string(escape) == `\\` || json.Unmarshal(slices.Concat([]byte(`"`), escape, []byte(`"`)), &character) != nil {
			return escape
		}
		return []byte(character)
	})
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

var syntaxForm = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// syntaxFault adds the likely cause to the YAML library's message, which speaks of tokens.
func syntaxFault(err error, data []byte) *Error {
	named, cause := 0, err.Error()
	if parts := syntaxForm.FindStringSubmatch(cause); parts != nil {
		named, _ = strconv.Atoi(parts[1]) // zero where the library names no line
		cause = parts[2]
	}
	if strings.Contains(cause, "UTF-") || strings.Contains(cause, "control characters") {
		return faultAt("", "this is not UTF-8 text (%s); save the file as UTF-8", cause)
	}
	// The library may name the line before the slip, or the one after. It reads on past a first line that is no YAML.
	number := 0
	for line := range strings.Lines(string(data)) {
		if number++; number > 1 && number < named-1 || number > named+1 {
			continue
		}
		if slip := slipIn(line); slip != nil {
			return faultOnLine(number, "not valid YAML: %s", slip)
		}
	}
	return faultOnLine(max(named, 1), "not valid YAML: %s", cause)
}

var (
	tabForm   = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	wideForm  = regexp.MustCompile(`^[ -]*(?:\w+:)?[\x{a0}\x{3000}]`)
	colonForm = regexp.MustCompile(`^[\s-]*\w+(?:(：)|:\S)`)
)

// slipIn names a common slip of typing in one line of YAML.
func slipIn(line string) *phrase {
	switch colon := colonForm.FindStringSubmatch(line); {
	case tabForm.MatchString(line):
		return say("the line is indented with a tab; YAML needs spaces")
	case strings.HasPrefix(line, "```"):
		return say("the line is a Markdown fence; remove it")
	case strings.HasPrefix(line, "%YAML 1.2"):
		return say("remove the %%YAML line")
	case strings.HasPrefix(strings.TrimSpace(line), "//"):
		return say("a comment starts with #, not //")
	case wideForm.MatchString(line):
		return say("the line has unbreakable or full-width spaces; YAML needs plain ones")
	case colon != nil && colon[1] != "":
		return say(`the colon is a full-width "："; YAML needs ":" and a space`)
	case colon != nil:
		return say("a colon needs a space after it")
	}
	return nil
}
