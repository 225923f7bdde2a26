package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"gilscope/cpython"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/trace"
)

type runFlags struct {
	json              bool
	engine, pythonBin string
	output            string
	edits             []string
	budget            sim.Budget
}

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run [flags] EXPERIMENT",
		Short: "Run an experiment, and print its figures and findings",
		Long: `Run an experiment, and print its figures and findings.

EXPERIMENT is a Python program (a .py file), a YAML file (- for standard input),
a link, a lesson's id, or a lesson's id and a variant's, as in thrashing/one-core.`,
		Example: `  gilscope run convoy
  gilscope run --set python=2.7 countdown.py
  gilscope run --set THREADS=4 countdown
  gilscope run --json --set python=3.14t my.yaml
  gilscope run --engine cpython -o real.gil thrashing`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			return a.run(command.Context(), args[0], &flags)
		},
	}
	set := command.Flags()
	set.BoolVar(&flags.json, "json", false, "print the summary as JSON")
	set.StringVar(&flags.engine, "engine", sim.Model, "model to simulate, host for real OS threads, or cpython for a real interpreter")
	set.StringVar(&flags.pythonBin, "python-bin", "", "the interpreter for the cpython engine, by default one of the experiment's version")
	set.StringVarP(&flags.output, "output", "o", "", "also save the trace to this `file`")
	a.editFlag(command, &flags.edits)
	budgetFlags(command, &flags.budget)
	return command
}

// budgetFlags adds the flags that limit each run of a command.
func budgetFlags(command *cobra.Command, budget *sim.Budget) {
	command.Flags().DurationVar(&budget.Time, "max-time", 2*time.Minute, "cut a run short after this much real time; 0 for no limit")
	command.Flags().Int64Var(&budget.Steps, "max-steps", 1_000_000_000, "cut a run short after this many steps of the model; 0 for no limit")
	command.PreRunE = func(*cobra.Command, []string) error {
		if budget.Time < 0 || budget.Steps < 0 {
			return badInput("cli.negative_budget")
		}
		return nil
	}
}

func (a *app) run(ctx context.Context, name string, flags *runFlags) error {
	experiment, err := a.experiment(name)
	if err != nil {
		return err
	}
	engine, err := sim.AllEngines(flags.pythonBin).Find(flags.engine)
	switch {
	case err != nil:
		return err
	case flags.pythonBin != "" && engine.Name != cpython.Name:
		return badInput("cli.python_bin_needs_engine")
	}

	if engine.Name == sim.Host {
		experiment = lesson.AsSteps(experiment)
	}
	given := experiment.Program
	experiment, err = edited(experiment, flags.edits)
	if err != nil {
		return err
	}
	job := engine.Job(experiment)
	var program *realProgram
	if engine.Name == cpython.Name {
		program, err = a.useRealProgram(&job, name, given, flags)
	}
	if err != nil {
		return err
	}

	var result *sim.Result
	run := func(sinks ...trace.Sink) (err error) {
		options := sim.Options{Budget: flags.budget, Sinks: sinks}
		if program == nil { // which would have the terminal to itself
			progress := a.startProgress("cli.running")
			defer progress.stop()
			options.Progress = progress.set
		}
		result, err = sim.Run(ctx, job, options)
		return err
	}
	if flags.output == "" {
		err = run()
	} else {
		err = a.saveTrace(flags.output, run)
	}
	if err != nil {
		return err
	}
	if program != nil {
		program.addTo(result.Summary)
	}
	return a.printResult(result, flags.json)
}

func (a *app) saveTrace(name string, run func(...trace.Sink) error) error {
	output, err := a.traceOutput(name)
	if err != nil {
		return err
	}
	return output.write(func(file io.Writer) error { return run(trace.NewWriter(file)) })
}
