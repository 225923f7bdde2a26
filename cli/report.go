package cli

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

type reportFlags struct {
	json, dirs, detail bool
	from, to           string
	failIf             []string
}

func (a *app) reportCommand() *cobra.Command {
	var flags reportFlags
	command := &cobra.Command{
		Use:   "report [flags] TRACE",
		Short: "Say whether the GIL slows a recorded program, and who is to blame",
		Long: `Print a trace's verdict, the line that is to blame, the slowest jobs, and what to try.

TRACE (- for standard input) comes from gilscope record or run -o, gilscope export
--format chrome, gvl-tracing, per4m, or python -m profiling.sampling --gecko. It
may be gzipped. Of a file that is cut off, the intact part is reported.

The verdict is one of these causes:
  gil-contention  threads queue for the GIL
  long-hold       one call keeps the GIL for long
  collector       the cycle collector stops the program
  cores           threads are ready, but have no core
  cpu-quota       a container's quota stops them
  lock            threads queue at a lock or a semaphore
  full-pool       work waits for a pool of threads or of connections
  stalled-loop    long jobs stall an event loop
  sharing         without a GIL, threads use the same object
  deadlock        threads wait for one another, for ever
  nothing-wrong   no thread is held up
  cannot-tell     the trace shows too little

For a report to share, use gilscope export -o report.html TRACE.`,
		Example: `  gilscope report app.gil
  gilscope report --detail app.gil
  gilscope report --from 2s --to 3.5s app.gil
  gilscope report --json app.gil`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.report(command.Context(), args[0], &flags)
		},
	}
	set := command.Flags()
	set.BoolVar(&flags.json, "json", false, "print the report as JSON")
	set.BoolVar(&flags.detail, "detail", false, "add who waited for whom, each thread's figures, and the findings")
	set.BoolVar(&flags.dirs, "dirs", false, "in JSON, name the directories of the functions that are blamed")
	set.StringVar(&flags.from, "from", "", "judge from this `time` in the run, such as 2s; the summary stays that of the whole run")
	set.StringVar(&flags.to, "to", "", "judge up to this `time` in the run")
	set.StringArrayVar(&flags.failIf, "fail-if", nil, "exit with 3 on this `condition`: a cause, any, or such as 'job_p99>50ms'; repeatable")
	a.languageFlag(command)
	return command
}

// readers returns the sinks that judge the range of --from and --to.
func readers(fromFlag, toFlag string) (*diagnosis.Examiner, *derive.Observer, error) {
	from, err := timeFlag("from", fromFlag)
	if err != nil {
		return nil, nil, err
	}
	to, err := timeFlag("to", toFlag)
	switch {
	case err != nil:
		return nil, nil, err
	case toFlag != "" && to <= from:
		return nil, nil, badInput("cli.empty_range")
	}
	return diagnosis.New(from, to), derive.NewRangeObserver(from, to), nil
}

func (a *app) report(ctx context.Context, name string, flags *reportFlags) error {
	examiner, observer, err := readers(flags.from, flags.to)
	if err != nil {
		return err
	}
	conditions, err := parseConditions(flags.failIf)
	if err != nil {
		return err
	}
	result, err := a.readTrace(ctx, name, examiner, observer)
	if err != nil {
		return words.Error("words.about", name, err)
	}
	found := examiner.Finish()
	blamed := found.Verdict.Site // with its directory
	start, end := found.Range.Start, result.Summary.Wall
	if start > 0 && start >= end {
		return badInput("cli.range_after_end", words.FormatSeconds(start), words.FormatSeconds(end))
	}
	advice, fixes, err := whatIf(ctx, observer, found, a.language)
	if err != nil {
		return err
	}
	if !flags.dirs {
		found = found.WithoutDirs()
	}
	defer a.warnOf(result.Notes)
	if flags.json {
		err = writeJSON(a.stdout, struct {
			Diagnosis *diagnosis.Diagnosis `json:"diagnosis"`
			resultJSON
			WhatIf *remedy.Advice `json:"what_if,omitempty"`
		}{found, resultJSON{result.Summary, words.English.Each(result.Notes)}, advice})
		return cmp.Or(err, a.enforce(conditions, found))
	}
	l := a.language
	parts := []string{
		verdictText(l, found, flags.from != "" || flags.to != ""), lineText(l, blamed, recordedAt(name)),
		slowestText(l, found), uncheckedText(l, found.Verdict), fixes,
	}
	findings := result.Summary.Findings
	if flags.detail {
		parts = append(parts, blameText(l, found), summaryText(l, result.Summary))
	}
	// Plain contention is no finding, so "No findings" would seem to deny the verdict. The verdict
	// is only about speed, so one that names no problem must not hide a finding, such as a race.
	if len(findings) > 0 && (flags.detail || !slices.Contains(diagnosis.Problems, found.Verdict.Cause)) {
		parts = append(parts, findingsText(l, findings))
	}
	if !flags.detail {
		parts = append(parts, l.Say("report.more")+"\n")
	}
	_, err = io.WriteString(a.stdout, sections(parts...))
	return cmp.Or(err, a.enforce(conditions, found))
}

func (a *app) readTrace(ctx context.Context, name string, sinks ...trace.Sink) (*sim.Result, error) {
	in, err := a.open(name)
	if err != nil {
		return nil, sim.InputError{Err: withoutPath(err)}
	}
	defer in.Close()
	if in.info != nil && in.info.IsDir() {
		return nil, badInput("cli.directory")
	}
	return sim.Run(ctx, sim.Job{File: in}, sim.Options{Sinks: sinks})
}
