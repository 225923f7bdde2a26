package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/sim/spec"
)

type deriveFlags struct {
	output, thread, fix string
	asJSON              bool
	costs               map[string]spec.Duration
}

func (a *app) deriveCommand() *cobra.Command {
	var flags deriveFlags
	command := &cobra.Command{
		Use:   "derive [flags] TRACE",
		Short: "Make an experiment from a recording, and rank the fixes",
		Long: `Make an experiment from a recording, and rank the fixes.

The experiment keeps each thread's own work and blocking, and leaves out the waits
that the GIL imposed. It is replayed to see how well it matches the recording, and
then once for each fix. A trace that is too short, sampled or missing too many
events is refused.`,
		Example: `  gilscope derive -o app.yaml app.gil
  gilscope derive --for worker app.gil
  gilscope derive --fix interval=1ms -o fixed.yaml app.gil`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return a.derive(command.Context(), args[0], flags) },
	}
	command.Flags().StringVarP(&flags.output, "output", "o", "", "write the experiment to `FILE`, or - for standard output")
	command.Flags().StringVar(&flags.thread, "for", "",
		"rank the fixes for the `THREAD` of this name (default: the one that the GIL holds up most)")
	command.Flags().StringVar(&flags.fix, "fix", "",
		"write the experiment with a `FIX` applied: its number in the list, or an id such as interval=1ms")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the match and the fixes as JSON")
	a.languageFlag(command)
	a.profileFlag(command, func(costs map[string]spec.Duration) { flags.costs = costs })
	return command
}

func (a *app) derive(ctx context.Context, name string, flags deriveFlags) error {
	if flags.fix != "" && flags.output == "" {
		return badInput("cli.fix_needs_output")
	}
	observer := derive.NewObserver()
	if _, err := a.readTrace(ctx, name, observer); err != nil {
		return words.Error("words.about", name, err)
	}
	var out *output
	var err error
	if flags.output != "" {
		out, err = a.output(flags.output)
		if err != nil {
			return err
		}
	}
	takesStdout := out != nil && out.is(1, a.stdout)
	if flags.asJSON && takesStdout {
		return badInput("cli.json_and_output", flags.output)
	}
	advice, err := advise(ctx, observer, flags)
	if err != nil {
		return words.Error("words.about", name, err)
	}
	if out != nil {
		if err := writeDerived(out, advice, flags.fix); err != nil {
			return err
		}
	}
	switch {
	case flags.asJSON:
		return writeJSON(a.stdout, advice)
	case takesStdout:
		return nil
	}
	_, err = fmt.Fprint(a.stdout, printable(matchText(a.language, advice)+"\n"+fixesText(a.language, advice, true)))
	return err
}

func advise(ctx context.Context, observer *derive.Observer, flags deriveFlags) (*remedy.Advice, error) {
	derived, err := observer.Derive(ctx, model.Run, flags.costs)
	var advice *remedy.Advice
	if err == nil {
		advice, err = remedy.Advise(ctx, model.Run, derived, flags.thread)
	}
	if errors.As(err, new(derive.Refusal)) || errors.Is(err, remedy.ErrNoThread) {
		err = sim.InputError{Err: err}
	}
	return advice, err
}

func writeDerived(out *output, advice *remedy.Advice, fix string) error {
	text := []byte(advice.YAML)
	if fix != "" {
		var ids []string
		for _, f := range advice.Fixes {
			ids = append(ids, f.ID)
		}
		i := slices.IndexFunc(ids, func(id string) bool { return strings.EqualFold(id, fix) })
		if n, err := strconv.Atoi(fix); err == nil && n <= len(ids) {
			i = n - 1
		}
		if i < 0 {
			return badInput("cli.no_such_fix", fix, strings.Join(ids, ", "))
		}
		text = append([]byte("# With the fix: "+advice.Fixes[i].Title.String()+".\n"),
			advice.Fixes[i].Experiment.YAMLWithCommentsOf(text)...)
	}
	return out.write(func(file io.Writer) error {
		_, err := file.Write(text)
		return err
	})
}
