package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/sim/spec"
	"gilscope/trace/diagnosis"
)

type deriveFlags struct {
	output, thread, fix string
	from, to            string
	asJSON              bool
	costs               map[string]spec.Duration
}

func (a *app) deriveCommand() *cobra.Command {
	var flags deriveFlags
	command := &cobra.Command{
		Use:   "derive [flags] TRACE",
		Short: "Make an experiment from a recording, and list the fixes",
		Long: `Make an experiment from a recording, and list the fixes.

The experiment keeps each thread's own work and blocking, and leaves out the waits
that the GIL imposed. It is replayed to see how well it matches the recording. The
fixes follow from the verdict, as in gilscope report. A trace that is too short,
sampled or missing too many events is refused.`,
		Example: `  gilscope derive -o app.yaml app.gil
  gilscope derive --for worker app.gil
  gilscope derive --fix interval=1ms -o fixed.yaml app.gil`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return a.derive(command.Context(), args[0], flags) },
	}
	command.Flags().StringVarP(&flags.output, "output", "o", "", "write the experiment to `FILE`, or - for standard output")
	command.Flags().StringVar(&flags.thread, "for", "",
		"list the fixes for the `THREAD` of this name (default: the one that loses most)")
	command.Flags().StringVar(&flags.fix, "fix", "",
		"write the experiment with a `FIX` applied: its number in the list, or an id such as interval=1ms")
	command.Flags().StringVar(&flags.from, "from", "", "derive from this `time` in the run, such as 2s")
	command.Flags().StringVar(&flags.to, "to", "", "derive up to this `time` in the run")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the match and the fixes as JSON")
	a.languageFlag(command)
	a.profileFlag(command, func(costs map[string]spec.Duration) { flags.costs = costs })
	return command
}

func (a *app) derive(ctx context.Context, name string, flags deriveFlags) error {
	if flags.fix != "" && flags.output == "" {
		return badInput("cli.fix_needs_output")
	}
	examiner, observer, err := readers(flags.from, flags.to)
	if err != nil {
		return err
	}
	if _, err := a.readTrace(ctx, name, examiner, observer); err != nil {
		return words.Error("words.about", name, err)
	}
	var out *output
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
	subject, advice, err := advise(ctx, examiner.Finish(), observer, flags)
	if err != nil {
		return words.Error("words.about", name, err)
	}
	if out != nil {
		if err := writeDerived(out, subject, advice, flags.fix); err != nil {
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

func advise(
	ctx context.Context, found *diagnosis.Diagnosis, o *derive.Observer, flags deriveFlags,
) (*remedy.Subject, *remedy.Advice, error) {
	subject, err := remedy.Study(ctx, model.Run, found, o, flags.costs)
	if err != nil {
		return nil, nil, err
	}
	if subject.Refusal != nil {
		return nil, nil, sim.InputError{Err: subject.Refusal}
	}
	advice, err := subject.Advise(ctx, model.Run, flags.thread)
	if errors.Is(err, remedy.ErrNoThread) {
		err = sim.InputError{Err: err}
	}
	return subject, advice, err
}

func writeDerived(out *output, subject *remedy.Subject, advice *remedy.Advice, fix string) error {
	text := []byte(advice.YAML)
	if fix != "" {
		id, playable := fix, []string{}
		for i, f := range advice.Fixes {
			if fix == strconv.Itoa(i+1) {
				id = f.ID
			}
			if f.Experiment != nil {
				playable = append(playable, f.ID)
			}
		}
		fixed := subject.Variant(id)
		if fixed == nil {
			return badInput("cli.no_such_fix", id, strings.Join(append(playable, "interval=TIME", "process=THREAD", "threads=N:THREAD"), ", "))
		}
		text = append(fmt.Appendf(nil, "# With the fix %q.\n", id), fixed.YAMLWithCommentsOf(text)...)
	}
	return out.write(func(file io.Writer) error {
		_, err := file.Write(text)
		return err
	})
}
