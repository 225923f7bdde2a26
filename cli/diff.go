package cli

import (
	"context"
	"io"
	"strconv"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/trace/diagnosis"
)

const changesShown = 8

func (a *app) diffCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "diff [flags] BEFORE AFTER",
		Short: "Compare two traces, by function and by thread group",
		Long: `Say what changed from one trace to another: the verdict, the jobs of each handler
and thread group, and the time of each function of your own code.

Process ids and line numbers are left out, so that two runs of a program match.
Times by function are for each second of the trace, so the lengths may differ.`,
		Example: `  gilscope diff before.gil after.gil
  gilscope diff --json before.gil after.gil`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return a.diff(command.Context(), args, asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	a.languageFlag(command)
	return command
}

func (a *app) diff(ctx context.Context, names []string, asJSON bool) error {
	if names[0] == "-" && names[1] == "-" {
		return badInput("diff.input_twice")
	}
	var found []*diagnosis.Diagnosis
	for _, name := range names {
		examiner := diagnosis.New(0, 0)
		result, err := a.readTrace(ctx, name, examiner)
		if err != nil {
			return words.Error("words.about", name, err)
		}
		for _, note := range result.Notes {
			a.warn("words.about", name, note)
		}
		found = append(found, examiner.Finish())
	}
	diff := diagnosis.Compare(found[0], found[1])
	if asJSON {
		return writeJSON(a.stdout, diff)
	}
	_, err := io.WriteString(a.stdout, diffText(a.language, diff))
	return err
}

func diffText(l words.Language, d *diagnosis.Diff) string {
	side := func(s diagnosis.Side) string {
		return l.Say("diff.side", s.Title, translate(l, "timeline.", s.Origin), words.FormatSeconds(s.Length))
	}
	head := paragraph("", l.Say("diff.before", side(d.Before))) + paragraph("", l.Say("diff.after", side(d.After))) +
		paragraph("", l.Say("diff.waiting", fromTo(&d.Before.Waiting, &d.After.Waiting, hundredths)))
	return sections(head, jobsText(newTable(1, l.Say("diff.handler_columns")), d.Handlers),
		jobsText(newTable(1, l.Say("diff.group_columns")), d.Groups), functionsText(l, d.Functions))
}

func hundredths(value *float64) string { return strconv.FormatFloat(*value, 'f', 2, 64) }

// fromTo writes a figure of both sides. One that a side lacks is a dash.
func fromTo[T any](before, after *T, format func(*T) string) string {
	one := func(side *T) string { return orElse(dash, side, func(value T) string { return format(&value) }) }
	return one(before) + " → " + one(after)
}

func jobsText(t *table, changes []diagnosis.JobsChange) string {
	if len(changes) == 0 {
		return ""
	}
	for _, c := range changes[:min(len(changes), changesShown)] {
		name := runewidth.Truncate(c.Name, nameWidth, "…")
		if c.File != "" {
			name = functionName(c.Name, c.File)
		}
		t.add(name,
			fromTo(c.Before, c.After, func(j *diagnosis.Jobs) string { return words.FormatNumber(j.Rate) }),
			fromTo(c.Before, c.After, func(j *diagnosis.Jobs) string { return words.FormatSeconds(j.Mean) }),
			fromTo(c.Before, c.After, func(j *diagnosis.Jobs) string { return words.FormatSeconds(j.P99) }),
			fromTo(c.Before, c.After, func(j *diagnosis.Jobs) string { return diagnosis.Percent(j.GIL) }))
	}
	return t.String()
}

func functionsText(l words.Language, changes []diagnosis.FunctionChange) string {
	t := newTable(1, l.Say("diff.function_columns"))
	for _, c := range changes {
		row, seen := []string{l.Say("diff.libraries")}, false
		if c.Function != "" {
			row[0] = functionName(c.Function, c.File)
		}
		for weight := range diagnosis.Weights {
			row = append(row, fromTo(c.Before, c.After, func(times *diagnosis.Times) string {
				millis := strconv.FormatFloat(1000*times.List()[weight], 'f', 0, 64)
				seen = seen || millis != "0"
				return millis
			}))
		}
		if seen {
			t.add(row...)
		}
	}
	if len(t.rows) == 1 {
		return ""
	}
	t.rows = t.rows[:min(len(t.rows), 1+changesShown)]
	return t.String() + paragraph("", l.Say("diff.functions_mean"))
}
