package cli

import (
	"context"
	"encoding/csv"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/sim"
	"gilscope/sim/convert"
	"gilscope/sim/sweep"
	"gilscope/sim/trace"
)

type sweepFlags struct {
	axes, edits []string
	seeds       int
	json        bool
	output      string
	budget      sim.Budget
}

func (a *app) sweepCommand() *cobra.Command {
	var flags sweepFlags
	command := &cobra.Command{
		Use:   "sweep --vary SETTING=VALUES [flags] EXPERIMENT",
		Short: "Simulate an experiment over one or two settings, and write CSV or JSON",
		Example: `  gilscope sweep convoy --vary switch_interval=100us,1ms,5ms --seeds 5
  gilscope sweep countdown --vary cores=1..8 --vary python=2.7,3.13,3.14t -o grid.csv`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			return a.sweep(command.Context(), args[0], &flags)
		},
	}
	set := command.Flags()
	set.StringArrayVar(&flags.axes, "vary", nil, "a `setting=a,b,c` to vary, where 1..8 is a range; give it once or twice")
	set.IntVar(&flags.seeds, "seeds", 1, "the number of runs behind each point")
	set.BoolVar(&flags.json, "json", false, "write JSON, as for an output named *.json; otherwise CSV")
	set.StringVarP(&flags.output, "output", "o", "-", "the `file` to write")
	a.editFlag(command, &flags.edits)
	budgetFlags(command, &flags.budget)
	cobra.CheckErr(command.MarkFlagRequired("vary"))
	return command
}

func (a *app) sweep(ctx context.Context, name string, flags *sweepFlags) error {
	experiment, err := a.experiment(name, flags.edits...)
	if err != nil {
		return err
	}
	axes := make([]sweep.Axis, len(flags.axes))
	for i, text := range flags.axes {
		if axes[i], err = sweep.ParseAxis(text); err != nil {
			return err
		}
	}
	plan, err := sweep.NewPlan(experiment, axes, flags.seeds)
	if err != nil {
		return err
	}
	a.warnOf(plan.Notes)
	return a.writeFile(flags.output, func(out io.Writer) error {
		points, err := a.runSweep(ctx, plan, flags.budget)
		if err != nil {
			return err
		}
		if !flags.json && !strings.EqualFold(filepath.Ext(flags.output), ".json") {
			return writeSweepCSV(out, axes, points)
		}
		return writeJSON(out, struct {
			Origin trace.Origin  `json:"origin"`
			Axes   []sweep.Axis  `json:"axes"`
			Seeds  int           `json:"seeds"`
			Points []sweep.Point `json:"points"`
		}{trace.Simulated, axes, flags.seeds, points})
	})
}

func (a *app) runSweep(ctx context.Context, plan *sweep.Plan, budget sim.Budget) ([]sweep.Point, error) {
	progress := a.startProgress("sweeping")
	points, finished := make([]sweep.Point, plan.Len()), 0
	err := plan.Run(ctx, sim.Options{Budget: budget}, func(point sweep.Point) error {
		points[point.Index] = point
		finished++
		progress.set(float64(finished) / float64(len(points)))
		return nil
	})
	progress.stop()
	if slices.ContainsFunc(points, func(p sweep.Point) bool { return p.Partial }) {
		a.warn("some runs were cut short by --max-time or --max-steps; their points are marked as partial")
	}
	return points, err
}

// writeSweepCSV writes a row for each point, with three columns for each figure.
func writeSweepCSV(out io.Writer, axes []sweep.Axis, points []sweep.Point) error {
	var header []string
	for _, axis := range axes {
		header = append(header, convert.Inert(axis.Setting))
	}
	header = append(header, "origin", "partial")
	// Points differ in their figures if a setting changes the threads.
	columns := map[string]int{}
	rows := make([][]string, len(points))
	for i, point := range points {
		for _, value := range point.Values {
			rows[i] = append(rows[i], convert.Inert(value))
		}
		rows[i] = append(rows[i], string(trace.Simulated), strconv.FormatBool(point.Partial))
		for _, figure := range point.Figures {
			name := strings.TrimSuffix(string(figure.Metric)+":"+figure.Of, ":")
			if _, known := columns[name]; !known {
				columns[name] = len(header)
				header = append(header, name, "min:"+name, "max:"+name)
			}
			rows[i] = trace.Extend(rows[i], len(header), "")
			for j, number := range []float64{figure.Mean, figure.Min, figure.Max} {
				rows[i][columns[name]+j] = strconv.FormatFloat(number, 'g', 9, 64)
			}
		}
	}
	for i := range rows {
		rows[i] = trace.Extend(rows[i], len(header), "")
	}
	return csv.NewWriter(out).WriteAll(append([][]string{header}, rows...))
}
