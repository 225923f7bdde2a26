package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"gilscope/sim/fidelity"
	"gilscope/sim/spec"
)

type verifyFlags struct {
	measurer fidelity.Measurer
	costs    map[string]spec.Duration
	page     string
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	command := &cobra.Command{
		Use:   "verify",
		Short: "Run the lessons on real interpreters, beside the model",
		Long: `Verify runs each lesson on an installed interpreter, and prints the measured and
the simulated figures with the error of each. It needs a machine that is otherwise idle.

The model's costs are those of its linux profile, which describes another machine,
unless --profile gives this one's. With --page it calibrates first, adds the
published figures and the held-out workloads, and writes it all as Markdown.`,
		Example: "  gilscope calibrate -o here.yaml && gilscope verify --profile here.yaml\n  gilscope verify --runs 5 --page docs/fidelity.md",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return a.verify(command.Context(), flags) },
	}
	command.Flags().IntVar(&flags.measurer.Runs, "runs", 3, "take the median of `N` real runs")
	command.Flags().StringVar(&flags.measurer.PythonBin, "python-bin", "", "use only the interpreter at `PATH`")
	command.Flags().StringVar(&flags.page, "page", "", "write the whole fidelity page to `FILE`, which takes some minutes")
	a.profileFlag(command, func(costs map[string]spec.Duration) { flags.costs = costs })
	command.MarkFlagsMutuallyExclusive("page", "profile")
	return command
}

func (a *app) verify(ctx context.Context, flags verifyFlags) error {
	const mostRuns = 100
	if runs := flags.measurer.Runs; runs < 1 || runs > mostRuns {
		return badInput("--runs is %d; it must be from 1 to %d", runs, mostRuns)
	}
	progress := a.startProgress("measuring")
	defer progress.stop()
	flags.measurer.Progress = progress.set
	if flags.page != "" {
		return a.writeFile(flags.page, func(out io.Writer) error { return fidelity.WritePage(ctx, out, flags.measurer) })
	}
	cases, err := fidelity.Lessons(ctx)
	if err != nil {
		return err
	}
	comparison, err := flags.measurer.Verify(ctx, cases, flags.costs)
	if err != nil {
		return err
	}
	progress.stop()
	printComparison(a.stdout, comparison)
	return nil
}

func printComparison(out io.Writer, comparison fidelity.Table) {
	fmt.Fprintf(out, "%v\n%s\n", &table{words: 3, rows: comparison.Cells()}, comparison.Verdict())
	for _, why := range comparison.LeftOut {
		fmt.Fprintln(out, "Left out:", printable(why))
	}
}
