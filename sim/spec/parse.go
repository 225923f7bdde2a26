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

	"go.yaml.in/yaml/v3"

	"gilscope/internal/filetype"
)

// Parse reads an experiment from YAML or JSON, fills in its defaults and checks it.
// Every error is an *Error.
func Parse(data []byte) (*Experiment, error) {
	e, err := parse(data)
	if err == nil {
		return e, nil
	}
	fault := wrongType(data)
	if fault != nil {
		return nil, fault
	}
	return nil, blameIndentation(data, err)
}

func wrongType(data []byte) *Error {
	switch filetype.Of(data) {
	case filetype.Trace:
		return faultAt("", "spec.is_trace")
	case filetype.Course:
		return faultAt("", "spec.is_course")
	case filetype.Program:
		return faultAt("", "spec.is_program")
	case filetype.Report:
		return faultAt("", "spec.is_report")
	default:
		return nil
	}
}

// parse is Parse without the search for what a faulty text was meant to be.
func parse(data []byte) (*Experiment, error) {
	root, err := readYAML(data)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, faultOnLine(1, "spec.empty")
	}
	return fromNode(root)
}

// UnmarshalJSON is Parse, for an experiment within a larger message.
func (e *Experiment) UnmarshalJSON(data []byte) error { return e.assign(Parse(data)) }

// UnmarshalYAML is Parse, for an experiment within a larger document.
func (e *Experiment) UnmarshalYAML(node *yaml.Node) error { return e.assign(fromNode(node)) }

func (e *Experiment) assign(parsed *Experiment, err error) error {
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
			name := "thread" + strconv.Itoa(number)
			if !taken[name] {
				thread.Name = name
			}
		}
	}
}

// readYAML returns the one document that says something, or nil if there is none.
func readYAML(data []byte) (*yaml.Node, error) {
	if len(data) > MaxBytes {
		return nil, faultAt("", "spec.too_large", MaxBytes)
	}
	data = plainEscapes(plainLines(data))
	var root *yaml.Node
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxFault(err, data)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, faultOnLine(document.Line, "spec.second_document")
		default:
			root = document.Content[0]
		}
	}
}

var blankWithTab = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|\r?$)`)

// plainLines decodes a file, and turns tabs into spaces on lines that hold nothing or only a comment.
// YAML allows tabs there, but the library does not.
func plainLines(data []byte) []byte {
	text := filetype.Text(data)
	if bytes.IndexByte(text, '\t') < 0 {
		return text
	}
	return blankWithTab.ReplaceAllFunc(text, func(blank []byte) []byte {
		return bytes.ReplaceAll(blank, []byte("\t"), []byte(" "))
	})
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
