// Package cli is the command line. Each command has a file, and a line in commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/sim"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitCheckFailed = 3
	exitIncomplete  = 4
)

// An app holds the streams of one invocation.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// inputs are the files that it has opened, which no output may overwrite.
	inputs []*source
	// callsFile is the value of --calls.
	callsFile string
	// language is the value of --language, for the commands that have it.
	language words.Language
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.serveCommand(),
		a.runCommand(),
		a.exploreCommand(),
		a.lessonsCommand(),
		a.linkCommand(),
		a.sweepCommand(),
		a.exportCommand(),
		a.deriveCommand(),
		a.templateCommand(),
		a.verifyCommand(),
		a.calibrateCommand(),
		a.recordCommand(),
		a.reportCommand(),
		a.diffCommand(),
		a.childCommand(),
	}
}

// exitCode is an error that ends the program with that code, and prints nothing.
type exitCode int

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

// badInput returns an error that ends the program with exit code 2.
func badInput(id words.ID, values ...any) error {
	return sim.InputError{Err: words.Error(id, values...)}
}

// Main runs one command, until it ends or ctx is done, and returns the exit code.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{language: words.English, stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.AddCommand(a.commands()...)
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever fails before a command has begun is a fault of usage.
	begun := false
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		run := command.RunE
		command.RunE = func(command *cobra.Command, args []string) error {
			begun = true
			return run(command, args)
		}
	}
	command, err := root.ExecuteContextC(ctx)
	if code, is := errors.AsType[exitCode](err); is {
		return int(code)
	}
	switch {
	case err == nil:
		return exitDone
	case !begun:
		a.warn("cli.usage", err, command.UseLine(), command.CommandPath())
		return exitBadInput
	case ctx.Err() != nil:
		a.warn("cli.interrupted")
		return exitFailed
	}
	a.warn("words.plain", err)
	if sim.IsBadInput(err) {
		return exitBadInput
	}
	return exitFailed
}

// rootCommand is serve, without its argument: a mistyped command must not be taken for a file.
func (a *app) rootCommand() *cobra.Command {
	root := a.serveCommand()
	root.Use, root.Args, root.ValidArgsFunction = "gilscope", nil, nil
	root.Short = "See how Python's threads share the GIL"
	root.Long = `gilscope simulates Python's GIL, records the real one, and shows both on a
timeline in your browser. With no command it serves the page.

An EXPERIMENT is a YAML or .py file, a lesson's id or a link. An INPUT may also be a trace.
The exit code is 0 when done, 1 on failure, 2 for bad input or usage, 3 if
a check that was asked for fails, and 4 if it could not be completed.`
	root.Example = `  gilscope                                serve the page on http://localhost:8080
  gilscope run thrashing                  print a lesson's figures and findings
  gilscope run thrashing --set cores=1    the same on one core`
	root.Version = version()
	root.SetVersionTemplate("gilscope {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	return root
}

// warn writes a line to standard error.
func (a *app) warn(id words.ID, values ...any) {
	fmt.Fprintf(a.stderr, "gilscope: %s\n", printable(a.language.Say(id, values...)))
}
