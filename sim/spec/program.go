package spec

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/filetype"
	"gilscope/trace"
)

// A Source is the text of a Python program, with a plain line feed after each line.
type Source string

// ParseProgram reads a Python file as an experiment with the default settings. Every error is an *Error.
func ParseProgram(data []byte) (*Experiment, error) {
	source, fault := parseSource(string(filetype.Text(data)))
	if fault != nil {
		return nil, fault
	}
	var e Experiment
	e.setDefaults()
	e.Program = source
	return e.Check()
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parseSource(text string) (Source, *Error) {
	if len(text) > MaxProgramBytes {
		return "", faultAt("program", "spec.program_too_large", MaxProgramBytes)
	}
	text = lineEnds.Replace(strings.TrimPrefix(text, "\ufeff"))
	if strings.TrimSpace(text) == "" {
		return "", faultAt("program", "spec.program_empty")
	}
	for i, line := range strings.Split(text, "\n") {
		at := strings.IndexFunc(line, isUnwritable)
		switch {
		case !utf8.ValidString(line):
			return "", faultAt("", "spec.program_not_utf8").inProgram(i+1, 0)
		case at >= 0:
			column := utf8.RuneCountInString(line[:at]) + 1
			return "", faultAt("", "spec.program_control_character").inProgram(i+1, column)
		}
	}
	return Source(text), nil
}

// isUnwritable is true of the characters that Python or YAML has no place for.
func isUnwritable(r rune) bool { return r == 0 || 0x7f <= r && r <= 0x9f || r == 0xfffe || r == 0xffff }

func (e *Error) inProgram(line, column int) *Error {
	e.Line, e.Column, e.Path, e.InProgram = line, column, "program", true
	return e
}

func (d *decoder) source(node *yaml.Node, path string) (Source, *Error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.ScalarNode || isNull(node) {
		return "", faultAt(path, "spec.expected_program", describe(node))
	}
	return parseSource(node.Value)
}

// node is a block of lines, unless reading one back would change the text.
func (s Source) node() *yaml.Node {
	node := scalar("!!str", string(s))
	node.Style = yaml.LiteralStyle
	if blankWithTab.MatchString(node.Value) || strings.IndexAny(node.Value, " \t\n") == 0 ||
		strings.ContainsAny(node.Value, "\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// WithCalls returns a checked copy of the experiment with more stand-ins, from a file that has
// what would stand under "calls", with or without that key. Every error is an *Error.
func (e *Experiment) WithCalls(data []byte) (*Experiment, error) {
	given, err := readYAML(data)
	if err != nil || given == nil {
		return e, err
	}
	inner := valueOf(given, "calls")
	if inner != nil && len(given.Content) == 2 {
		given = inner
	}
	root := e.node()
	own := valueOf(root, "calls")
	if own != nil && given.Kind == yaml.MappingNode {
		given.Content = append(given.Content, scalar("!!merge", "<<"), own)
	}
	setKey(root, "calls", given)
	return fromNode(root)
}

// StandIns returns each entry of Calls as a thread of that name, in the order of the names.
func (e *Experiment) StandIns() []Thread {
	var standIns []Thread
	for _, name := range slices.Sorted(maps.Keys(e.Calls)) {
		standIns = append(standIns, Thread{Name: name, Count: 1, Priority: Normal, Steps: e.Calls[name]})
	}
	return standIns
}

// standInKinds are the steps that need no other thread of steps.
var standInKinds = []trace.StepKind{
	trace.PythonStep, trace.CountdownStep, trace.IOStep, trace.SleepStep, trace.NativeStep,
	trace.RepeatStep, trace.SometimesStep, trace.AllocateStep, trace.LockStep, trace.MutexStep,
}

var dottedName = regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

// work sees that there are threads or a program, and only the keys that go with them.
func (c *checker) work() *Error {
	switch {
	case c.Program == "" && c.Threads == nil:
		return faultAt("", "spec.no_threads")
	case c.Program == "" && len(c.Threads) == 0:
		return faultAt("threads", "spec.empty_list")
	case c.Program == "" && len(c.Calls) > 0:
		return faultAt("calls", "spec.calls_without_program")
	case c.Program == "" && c.Schedule != "":
		return faultAt("schedule", "schedule.without_program")
	case c.Program == "":
		return nil
	}
	for _, key := range []struct {
		name    string
		entries int
	}{{"threads", len(c.Threads)}, {"counters", len(c.Counters)}, {"queues", len(c.Queues)}, {"arrivals", len(c.Arrivals)}} {
		if key.entries > 0 {
			return faultAt(key.name, "spec.not_with_program", key.name)
		}
	}
	c.Threads = []Thread{} // a list in JSON, as for any experiment
	return cmp.Or(c.schedule(), c.standIns())
}

func (c *checker) standIns() *Error {
	for _, standIn := range c.StandIns() {
		path := child("calls", standIn.Name)
		switch {
		case !dottedName.MatchString(standIn.Name):
			return faultAt(path, "spec.not_dotted_name", quote(standIn.Name))
		case len(standIn.Steps) == 0:
			return faultAt(path, "spec.empty_list")
		}
		fault := c.steps(standIn.Steps, path, scope{inStandIn: true})
		if fault != nil {
			return fault
		}
	}
	return nil
}
