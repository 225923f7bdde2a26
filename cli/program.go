package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/cpython"
	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func isProgram(name string) bool { return strings.EqualFold(filepath.Ext(name), ".py") }

func (a *app) callsFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.callsFile, "calls", "",
		"read steps that stand in for a program's calls, such as requests.get, from this YAML `file`")
}

// withCalls adds the stand-ins of --calls. The experiment is nil for a trace.
func (a *app) withCalls(experiment *spec.Experiment) (*spec.Experiment, error) {
	if experiment == nil || experiment.Program == "" {
		return nil, badInput("cli.calls_needs_program")
	}
	file, err := a.open(a.callsFile)
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, spec.MaxBytes+1))
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	experiment, err = experiment.WithCalls(text)
	if err != nil {
		return nil, words.Error("words.about", file.name, err)
	}
	return experiment, nil
}

// outputText is what a program wrote, as a terminal would show it, and then an empty line.
func outputText(output []trace.Output) string {
	if len(output) == 0 {
		return ""
	}
	var text strings.Builder
	for _, piece := range output {
		text.WriteString(piece.Text)
	}
	lines := strings.Split(escapeSequence.ReplaceAllString(strings.TrimSuffix(text.String(), "\n"), ""), "\n")
	for i, line := range lines {
		lines[i] = printable(overwritten(line))
	}
	return strings.Join(lines, "\n") + "\n\n"
}

// escapeSequence sets a colour or moves the cursor, which a program that may be anybody's is not to do.
var escapeSequence = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

// overwritten is what a line shows after its carriage returns and backspaces, as in a progress bar.
func overwritten(line string) string {
	var shown []rune
	column := 0
	for _, r := range line {
		switch {
		case r == '\r':
			column = 0
		case r == '\b':
			column = max(column-1, 0)
		case column < len(shown):
			shown[column] = r
			column++
		default:
			shown = append(shown, r)
			column++
		}
	}
	return string(shown)
}

// A realProgram is a .py file on its way through a real interpreter.
type realProgram struct {
	cpython.File
	stdout, stderr keptOutput
}

// keptOutput holds the start of what a real program writes, as much as a simulated one may.
type keptOutput struct{ text []byte }

func (k *keptOutput) Write(data []byte) (int, error) {
	k.text = append(k.text, data[:min(len(data), spec.MaxOutputBytes-len(k.text))]...)
	return len(data), nil
}

// useRealProgram lets a job's program reach a real interpreter, if it is a lesson's with constants from
// --set, or a .py file that the user chose. It returns the latter. given is the program before any --set.
func (a *app) useRealProgram(job *sim.Job, name string, given spec.Source, flags *runFlags) (*realProgram, error) {
	e := job.Experiment
	if !e.Program.SameButForConstants(given) {
		return nil, nil
	}
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || !isProgram(name) {
		if _, found := lesson.BuiltIn(given); found {
			job.Source = func(ctx context.Context, sink trace.Sink) error {
				return cpython.RunBuiltIn(ctx, e.Program, e, flags.pythonBin, sink)
			}
		}
		return nil, nil
	}
	if e.Program != given {
		return nil, badInput("cli.real_file_constants", name)
	}
	p := &realProgram{File: cpython.File{Path: name, Stdout: a.stdout, Stderr: a.stderr}}
	if flags.json {
		p.Stdout, p.Stderr = &p.stdout, &p.stderr
	}
	job.Source = func(ctx context.Context, sink trace.Sink) error { return p.Run(ctx, e, flags.pythonBin, sink) }
	return p, nil
}

// addTo gives a summary what the program left.
func (p *realProgram) addTo(summary *analysis.Summary) {
	summary.Stdout, summary.Stderr, summary.ExitCode = new(string(p.stdout.text)), new(string(p.stderr.text)), p.ExitCode
}
