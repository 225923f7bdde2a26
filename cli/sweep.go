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
	"gilscope/sim/lesson"
	"gilscope/sim/sweep"
	"gilscope/trace"
	"gilscope/trace/export"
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
	experiment, err := a.experiment(name)
	if err != nil {
		return err
	}
	axes := make([]sweep.Axis, len(flags.axes))
	for i, text := range flags.axes {
		axes[i], err = sweep.ParseAxis(text)
		if err != nil {
			return err
		}
	}
	experiment, err = edited(lesson.FormFor(experiment, sweep.Settings(axes)...), flags.edits)
	if err != nil {
		return err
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
	progress := a.startProgress("cli.sweeping")
	points, finished := make([]sweep.Point, plan.Len()), 0
	err := plan.Run(ctx, budget.Run, func(point sweep.Point) error {
		points[point.Index] = point
		finished++
		progress.set(float64(finished) / float64(len(points)))
		return nil
	})
	progress.stop()
	if slices.ContainsFunc(points, func(p sweep.Point) bool { return p.Partial }) {
		a.warn("sweep.partial")
	}
	if slices.ContainsFunc(points, func(p sweep.Point) bool { return p.Deadlocks > 0 }) {
		a.warn("sweep.deadlocked")
	}
	return points, err
}

// writeSweepCSV writes a row for each point, with three columns for each figure, and
// then the columns that say how far to trust them. What was not measured is an empty cell.
func writeSweepCSV(out io.Writer, axes []sweep.Axis, points []sweep.Point) error {
	var header []string
	for _, axis := range axes {
		header = append(header, export.Inert(axis.Setting))
	}
	// Points differ in their figures if a setting changes the threads.
	figures, caveats := newSheet(len(points)), newSheet(len(points))
	for row, point := range points {
		figures.set(row, "origin", string(trace.Simulated))
		figures.set(row, "partial", strconv.FormatBool(point.Partial))
		caveats.set(row, "deadlocks", strconv.Itoa(point.Deadlocks))
		for _, figure := range point.Figures {
			name := strings.TrimSuffix(string(figure.Metric)+":"+figure.Of, ":")
			figures.setNumber(row, name, figure.Mean)
			figures.setNumber(row, "min:"+name, figure.Min)
			figures.setNumber(row, "max:"+name, figure.Max)
			caveats.set(row, "runs:"+name, strconv.Itoa(figure.Runs))
			if figure.Metric == sweep.LatencyP99 {
				caveats.set(row, "at_least:"+name, strconv.FormatBool(figure.AtLeast))
			}
		}
	}
	rows := [][]string{slices.Concat(header, figures.header, caveats.header)}
	for row, point := range points {
		var values []string
		for _, value := range point.Values {
			values = append(values, export.Inert(value))
		}
		rows = append(rows, slices.Concat(values, figures.row(row), caveats.row(row)))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// A sheet gets a column for each name, in the order in which they are first used.
type sheet struct {
	header  []string
	columns map[string]int
	rows    [][]string
}

func newSheet(rows int) *sheet {
	return &sheet{columns: map[string]int{}, rows: make([][]string, rows)}
}

func (s *sheet) set(row int, name, cell string) {
	if _, known := s.columns[name]; !known {
		s.columns[name] = len(s.header)
		s.header = append(s.header, name)
	}
	s.row(row)[s.columns[name]] = cell
}

func (s *sheet) setNumber(row int, name string, number *float64) {
	s.set(row, name, orElse("", number, func(n float64) string { return strconv.FormatFloat(n, 'g', 9, 64) }))
}

func (s *sheet) row(row int) []string {
	s.rows[row] = trace.Extend(s.rows[row], len(s.header), "")
	return s.rows[row]
}
