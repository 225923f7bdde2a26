package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/cpython/fidelity"
	"gilscope/sim/spec"
)

func (a *app) calibrateCommand() *cobra.Command {
	var output, from string
	var measurer fidelity.Measurer
	command := &cobra.Command{
		Use:   "calibrate",
		Short: "Measure this machine's costs, and write them as a profile",
		Long: `Calibrate times small programs on the installed interpreters (2.7, 3.9, 3.13 and
3.14t, or versions like them), and fits the model's costs to their figures. It
takes about a minute, and needs a machine that is otherwise idle.

The profile is a "costs:" block. Paste it into an experiment, or pass its file
to --profile; a link then carries it.`,
		Example: "  gilscope calibrate -o here.yaml\n  gilscope link convoy --profile here.yaml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			costs, fitted, err := a.calibrate(command.Context(), measurer, from)
			if err != nil {
				return err
			}
			printComparison(a.stderr, fitted)
			return a.writeFile(output, func(out io.Writer) error { return writeProfile(out, costs) })
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "-", "write the profile to `FILE`")
	command.Flags().StringVar(&measurer.PythonBin, "python-bin", "", "use only the interpreter at `PATH`")
	fromFlag(command, &from, "python-bin")
	return command
}

func (a *app) calibrate(ctx context.Context, measurer fidelity.Measurer, from string) (
	costs map[string]spec.Duration, fitted fidelity.Table, err error,
) {
	progress := a.startProgress("cli.calibrating")
	defer progress.stop()
	var survey fidelity.Survey
	if from != "" {
		survey, err = a.readSurvey(from)
	} else {
		measurer.Progress = func(share float64) { progress.set(share / 2) } // the rest is the search
		survey.Calibration, err = measurer.MeasureCalibration(ctx)
	}
	if err != nil {
		return nil, fitted, err
	}
	costs, err = fidelity.Calibrate(ctx, survey.Calibration)
	if err != nil {
		return nil, fitted, err
	}
	fitted, err = survey.Calibration.Compare(ctx, costs)
	return costs, fitted, err
}

func writeProfile(out io.Writer, costs map[string]spec.Duration) error {
	lines := []string{"costs:"}
	for _, name := range slices.Sorted(maps.Keys(costs)) {
		lines = append(lines, fmt.Sprintf("  %s: %v", name, costs[name]))
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

// readProfile reads what writeProfile wrote.
func (a *app) readProfile(path string) (map[string]spec.Duration, error) {
	file, err := a.openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, spec.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return spec.ParseCosts(data)
}

// profileFlag adds --profile, which passes on the costs in a file.
func (a *app) profileFlag(command *cobra.Command, use func(map[string]spec.Duration)) {
	command.Flags().Func("profile", "use the costs in `FILE`, which gilscope calibrate wrote", func(path string) error {
		costs, err := a.readProfile(path)
		use(costs)
		return err
	})
}
