package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

type exploreFlags struct {
	json, check bool
	versions    []string
	edits       []string
	schedules   int
	base        string
}

// usualVersions each switch threads in their own way.
var usualVersions = []string{"2.7", "3.9", "3.13", "3.14t"}

func (a *app) exploreCommand() *cobra.Command {
	var flags exploreFlags
	command := &cobra.Command{
		Use:   "explore [flags] PROGRAM",
		Short: "Try every schedule of a Python program, and list how it can end",
		Long: `Try every schedule of a Python program, and list how it can end.

It compares the versions of Python, unless you choose one or give --json or --check.
With --check it exits with 3 if any schedule raises or deadlocks, and otherwise with 4
if not every schedule could be tried. The answer is the same on every machine.`,
		Example: `  gilscope explore bank.py
  gilscope explore --json --set python=3.9 bank.py
  gilscope explore --check --versions 3.13,3.14t homework.py`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			return a.explore(command.Context(), args[0], &flags)
		},
	}
	set := command.Flags()
	set.BoolVar(&flags.json, "json", false, "print the outcomes as JSON; with --versions, a list")
	set.BoolVar(&flags.check, "check", false, "exit with 3 if any schedule raises or deadlocks, and with 4 if the search is incomplete")
	set.StringSliceVar(&flags.versions, "versions", nil, "the `versions` of Python to set side by side, such as 3.9,3.13")
	set.IntVar(&flags.schedules, "max-schedules", explore.DefaultSchedules, "the budget for each version; a long schedule counts as several")
	publicURLFlag(command, &flags.base)
	a.editFlag(command, &flags.edits)
	a.languageFlag(command)
	return command
}

func (a *app) explore(ctx context.Context, name string, flags *exploreFlags) error {
	if flags.schedules < 1 {
		return badInput("search.bad_budget")
	}
	server, err := parsePageURL("--public-url", flags.base)
	if err != nil {
		return err
	}
	experiments, err := a.versionsOf(name, flags)
	if err != nil {
		return err
	}
	var reports []*explore.Report
	for _, e := range experiments {
		report, err := a.exploreVersion(ctx, e, flags)
		if report == nil || err != nil && ctx.Err() == nil {
			return err
		}
		for i := range report.Outcomes {
			if o := &report.Outcomes[i]; o.Link != "" {
				o.Link = fmt.Sprintf("%s#%s", server, o.Link)
			}
		}
		reports = append(reports, report)
		if err != nil { // Ctrl-C keeps what has been found.
			break
		}
	}
	err = a.printReports(reports, flags)
	switch {
	case err != nil || ctx.Err() != nil:
		return errors.Join(err, ctx.Err())
	case flags.check && slices.ContainsFunc(reports, (*explore.Report).Fails):
		return exitCode(exitCheckFailed)
	case flags.check && slices.ContainsFunc(reports, func(r *explore.Report) bool { return !r.Complete }):
		return exitCode(exitIncomplete)
	}
	return nil
}

// versionsOf returns the experiment on each version that is to be explored.
func (a *app) versionsOf(name string, flags *exploreFlags) (experiments []*spec.Experiment, err error) {
	e, err := a.experiment(name, flags.edits...)
	if err != nil {
		return nil, err
	}
	versions := flags.versions
	isChosen := slices.ContainsFunc(flags.edits, func(edit string) bool { return strings.HasPrefix(strings.ToLower(edit), "python") })
	switch {
	case versions != nil:
	case isChosen || flags.json || flags.check:
		return []*spec.Experiment{e}, nil
	case slices.Contains(usualVersions, e.Python):
		versions = usualVersions
	default:
		versions = append(slices.Clip(usualVersions), e.Python)
	}
	for _, version := range versions {
		other, err := e.With("python=" + strings.TrimSpace(version))
		if err != nil {
			return nil, err
		}
		experiments = append(experiments, other)
	}
	return experiments, nil
}

// exploreVersion tells a reader of the first outcomes as they are found. With an error it returns the last report, if there was one.
func (a *app) exploreVersion(ctx context.Context, e *spec.Experiment, flags *exploreFlags) (last *explore.Report, err error) {
	const mostTold = 5
	progress := a.startProgress("search.exploring")
	defer progress.stop()
	told := map[string]bool{}
	report, err := explore.Run(ctx, e, explore.Options{Schedules: flags.schedules}, func(sofar *explore.Report) {
		last = sofar
		progress.set(sofar.Spent)
		for i := range sofar.Outcomes {
			o := &sofar.Outcomes[i]
			if !told[o.Key] && (len(told) < mostTold || o.Fails() && len(told) < 2*mostTold) {
				told[o.Key] = true
				progress.say(a.language.Say("search.found", e.Python, outcomeTitle(a.language, o)))
			}
		}
	})
	return cmp.Or(report, last), err
}

// A reportJSON has its sentences in English.
type reportJSON struct {
	*explore.Report
	Extent   string        `json:"extent"`
	Outcomes []outcomeJSON `json:"outcomes"`
}

type outcomeJSON struct {
	explore.Outcome
	Story string `json:"story"`
}

func (a *app) printReports(reports []*explore.Report, flags *exploreFlags) error {
	if !flags.json {
		_, err := io.WriteString(a.stdout, reportsText(a.language, reports))
		return err
	}
	var list []reportJSON
	for _, report := range reports {
		each := reportJSON{Report: report, Extent: report.Extent.String()}
		for _, o := range report.Outcomes {
			each.Outcomes = append(each.Outcomes, outcomeJSON{o, o.Story.String()})
		}
		list = append(list, each)
	}
	if flags.versions == nil {
		return writeJSON(a.stdout, list[0])
	}
	return writeJSON(a.stdout, list)
}
