package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"gilscope/cpython/fidelity"
	"gilscope/sim/spec"
)

type verifyFlags struct {
	measurer         fidelity.Measurer
	costs            map[string]spec.Duration
	page, save, from string
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	command := &cobra.Command{
		Use:   "verify",
		Short: "Run the lessons on real interpreters, beside the model",
		Long: `Verify runs each lesson on an installed interpreter, and prints the measured and
the simulated figures with the error of each. It needs a machine that is otherwise idle.

The model's costs are those of its linux profile, which describes another machine,
unless --profile gives this one's.

With --save or --page it also measures the calibration and some thirty-five workloads,
which takes minutes. --save stores these measurements, and --from uses stored ones
and measures nothing. --page writes every comparison as Markdown, and calibrates
first unless there is a --profile.`,
		Example: `  gilscope calibrate -o here.yaml && gilscope verify --profile here.yaml
  gilscope verify --runs 5 --save survey.yaml
  gilscope verify --from survey.yaml --page fidelity.md`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.verify(command.Context(), flags) },
	}
	command.Flags().IntVar(&flags.measurer.Runs, "runs", 3, "take the median of `N` real runs")
	command.Flags().StringVar(&flags.measurer.PythonBin, "python-bin", "", "use only the interpreter at `PATH`")
	command.Flags().StringVar(&flags.page, "page", "", "write the whole fidelity page to `FILE`")
	command.Flags().StringVar(&flags.save, "save", "", "store every measurement in `FILE`")
	a.profileFlag(command, func(costs map[string]spec.Duration) { flags.costs = costs })
	fromFlag(command, &flags.from, "runs", "python-bin", "save")
	return command
}

// fromFlag adds --from, which excludes the flags that are about measuring.
func fromFlag(command *cobra.Command, path *string, excluded ...string) {
	command.Flags().StringVar(path, "from", "", "use the measurements in `FILE`, which gilscope verify --save wrote")
	for _, flag := range excluded {
		command.MarkFlagsMutuallyExclusive("from", flag)
	}
}

func (a *app) verify(ctx context.Context, flags verifyFlags) error {
	const mostRuns = 100
	runs := flags.measurer.Runs
	if runs < 1 || runs > mostRuns {
		return badInput("cli.bad_runs", runs, mostRuns)
	}
	survey, err := a.survey(ctx, flags)
	if err != nil {
		return err
	}
	if flags.save != "" {
		if err := a.writeFile(flags.save, survey.Write); err != nil {
			return err
		}
	}
	if flags.page != "" {
		return a.writeFile(flags.page, func(out io.Writer) error {
			return fidelity.WritePage(ctx, out, survey, flags.costs)
		})
	}
	if flags.save != "" {
		return nil
	}
	comparison, err := survey.Lessons.Compare(ctx, flags.costs)
	if err != nil {
		return err
	}
	printComparison(a.stdout, comparison)
	return nil
}

// survey has the lessons, and the other cases too if the flags need them.
func (a *app) survey(ctx context.Context, flags verifyFlags) (fidelity.Survey, error) {
	if flags.from != "" {
		return a.readSurvey(flags.from)
	}
	progress := a.startProgress("cli.measuring")
	defer progress.stop()
	flags.measurer.Progress = progress.set
	if flags.page != "" || flags.save != "" {
		return flags.measurer.Survey(ctx)
	}
	lessons, err := flags.measurer.MeasureLessons(ctx)
	return fidelity.Survey{Lessons: lessons}, err
}

func (a *app) readSurvey(path string) (fidelity.Survey, error) {
	file, err := a.openFile(path)
	if err != nil {
		return fidelity.Survey{}, badInput("words.plain", err)
	}
	defer file.Close()
	survey, err := fidelity.ReadSurvey(file)
	if err != nil {
		return survey, badInput("cli.not_measurements", path, err)
	}
	return survey, nil
}

func printComparison(out io.Writer, comparison fidelity.Table) {
	fmt.Fprintf(out, "%v\n%s\n", &table{words: 3, rows: comparison.Cells()}, comparison.Verdict())
	for _, why := range comparison.LeftOut {
		fmt.Fprintln(out, "Left out:", printable(why))
	}
}
