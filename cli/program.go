package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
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
	return printable(strings.TrimSuffix(text.String(), "\n")) + "\n\n"
}
