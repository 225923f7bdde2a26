package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"gilscope/sim"
	"gilscope/sim/convert"
	"gilscope/sim/convert/slide"
	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/tile"
	"gilscope/sim/trace"
	"gilscope/static"
)

// spreadsheetRows is the most that Excel and LibreOffice open.
const spreadsheetRows = 1 << 20

type exportFlags struct {
	format, output string
	from, to       string
	edits          []string
	dirs           bool
	view           slide.View
	budget         sim.Budget
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:   "export [flags] -o OUT INPUT",
		Short: "Save a run as a web page, a slide, a Perfetto trace, a table or a program",
		Long: `Save a run in another format. INPUT is an experiment or a trace.

  html    one file that plays and zooms with no server or network
  svg     a view with its legend, for a slide
  chrome  tracks for Perfetto (.json)
  csv     every event, for a spreadsheet
  python  a program that does the experiment on a real interpreter (.py)

A picture of a lesson or a link shows the view that it opens on; --from 0 shows the whole run.`,
		Example: `  gilscope export -o thrashing.html thrashing
  gilscope export --format svg --from 20ms --to 60ms --title "The convoy" -o slide.svg convoy
  gilscope export --format chrome -o app.json app.gil`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			return a.export(command.Context(), args[0], &flags)
		},
	}
	set := command.Flags()
	set.StringVar(&flags.format, "format", "", "html, svg, chrome, csv or python; by default, the one that OUT's extension stands for")
	set.StringVarP(&flags.output, "output", "o", "", "the `file` to write, or - for standard output")
	set.StringVar(&flags.from, "from", "", "start at this `time` in the run, such as 20ms")
	set.StringVar(&flags.to, "to", "", "end at this `time` in the run")
	set.StringVar(&flags.view.Title, "title", "", "the title of html or svg")
	set.StringVar(&flags.view.Caption, "caption", "", "a sentence to go under the title")
	set.StringVar(&flags.view.Language, "language", "en", "en or zh")
	set.StringVar(&flags.view.Theme, "theme", "light", "light or dark")
	set.BoolVar(&flags.dirs, "dirs", false, "in html, name the directories of the functions that are blamed")
	a.editFlag(command, &flags.edits)
	budgetFlags(command, &flags.budget)
	return command
}

func (f *exportFlags) exporter() (convert.Exporter, error) {
	if f.output == "" {
		return convert.Exporter{}, badInput("give -o the file to write, or - for standard output")
	}
	extension := strings.ToLower(filepath.Ext(f.output))
	if strings.EqualFold(f.format, "png") || f.format == "" && extension == ".png" {
		return convert.Exporter{}, badInput("a PNG is drawn by the browser: export it from the page, or use --format svg")
	}
	all := convert.Exporters()
	if i := slices.IndexFunc(all, func(e convert.Exporter) bool { return e.Extension == extension }); f.format == "" && i >= 0 {
		return all[i], nil
	} else if f.format == "" {
		return convert.Exporter{}, badInput("give --format, since the name %q does not tell it", f.output)
	}
	exporter, err := convert.FindExporter(f.format)
	if err != nil {
		return exporter, sim.InputError{Err: err}
	}
	return exporter, nil
}

func (a *app) export(ctx context.Context, name string, flags *exportFlags) error {
	exporter, err := flags.exporter()
	if err != nil {
		return err
	}
	export := &convert.Export{Viewer: static.Files(), Dirs: flags.dirs, View: flags.view}
	if export.From, err = timeFlag("from", flags.from); err != nil {
		return err
	}
	if export.To, err = timeFlag("to", flags.to); err != nil {
		return err
	}
	job, done, inputErr := a.input(name)
	defer done()
	output, outputErr := a.output(flags.output)
	if err := cmp.Or(outputErr, inputErr); err != nil {
		return err
	}
	if len(flags.edits) > 0 {
		if job.Experiment == nil {
			return badInput("--set changes an experiment, and %s is a trace", name)
		}
		if job.Experiment, err = job.Experiment.With(flags.edits...); err != nil {
			return fmt.Errorf("--set: %w", err)
		}
	}

	if export.Experiment = job.Experiment; exporter.Format != convert.Python {
		if err := a.runForExport(ctx, job, flags.budget, exporter.Replays, export); err != nil {
			return err
		}
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		export.Title = cmp.Or(export.Title, info.Name())
	} else if exporter.Picture && len(flags.edits) == 0 {
		opening, err := openingView(ctx, name, strings.ToLower(export.Language) == "zh")
		if err != nil {
			return err
		}
		export.Title = cmp.Or(export.Title, opening.Title)
		if flags.from == "" && flags.to == "" && opening.From < export.Index.End() {
			export.From, export.To, export.Caption = opening.From, opening.To, cmp.Or(export.Caption, opening.Caption)
		}
	}
	if err := export.Settle(exporter.Format); err != nil {
		return sim.InputError{Err: err}
	}
	if exporter.Format == "csv" && export.To-export.From >= export.Index.End() && export.Summary.Events >= spreadsheetRows {
		a.warn("%d events are more rows than a spreadsheet opens; --from and --to choose a part", export.Summary.Events)
	}
	return output.write(func(file io.Writer) error {
		behind := &writeBehind{ctx: ctx, out: file}
		return cmp.Or(exporter.Write(behind, export), behind.wait())
	})
}

func timeFlag(name, text string) (trace.Time, error) {
	if text == "" || text == "0" {
		return 0, nil
	}
	time, err := spec.ParseDuration(text)
	if err != nil {
		return 0, badInput("--%s: %w", name, err)
	}
	return trace.Time(time), nil
}

// runForExport keeps the run's events only if they are to be replayed.
func (a *app) runForExport(ctx context.Context, job sim.Job, budget sim.Budget, replays bool, export *convert.Export) (err error) {
	progress := a.startProgress("running")
	options := sim.Options{Budget: budget, Progress: progress.set}
	var result *sim.Result
	if replays {
		var run *sim.Kept
		run, err = sim.Keep(ctx, job, options)
		result, export.Index, export.Replay = run.State().Result, run.Index, run.Replay
	} else {
		export.Index = tile.NewIndex()
		options.Sinks = []trace.Sink{export.Index}
		result, err = sim.Run(ctx, job, options)
	}
	progress.stop()
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.warn("%s", note)
	}
	export.Summary = result.Summary
	return nil
}

// openingView is how the page would open a lesson or a link.
func openingView(ctx context.Context, name string, chinese bool) (slide.View, error) {
	view, err := lessonView(ctx, name, chinese)
	fields := spec.LinkFields(name)
	view.Title, view.Caption = cmp.Or(fields.Get("title"), view.Title), cmp.Or(fields.Get("caption"), view.Caption)
	var from, to float64
	if _, err := fmt.Sscanf(fields.Get("view"), "%f-%f", &from, &to); err == nil && 0 <= from && from < to && to < 1<<62 {
		view.From, view.To = trace.Time(from), trace.Time(math.Ceil(to))
	}
	return view, err
}

// lessonView is empty if the name is no lesson's.
func lessonView(ctx context.Context, name string, chinese bool) (slide.View, error) {
	id, variant := lessonNamed(name)
	l, found := lesson.Find(id)
	if !found {
		return slide.View{}, nil
	}
	l, err := l.Open(ctx, func(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
		return model.Run(ctx, e, model.Options{}, sink)
	})
	if err != nil {
		return slide.View{}, err
	}
	i := max(slices.IndexFunc(l.Variants, func(v lesson.Variant) bool { return strings.EqualFold(v.ID, variant) }), 0)
	caption := l.Look
	if i > 0 {
		caption = l.Variants[i].Label
	}
	view := slide.View{From: trace.Time(l.Variants[i].View.From), To: trace.Time(l.Variants[i].View.To), Title: l.Title.EN, Caption: caption.EN}
	if chinese {
		view.Title, view.Caption = l.Title.ZH, caption.ZH
	}
	return view, nil
}

// A writeBehind writes each piece while the next is made, since the system takes about
// as long to store a large export as gilscope to make it. It fails once its
// context is done, so that Ctrl-C ends a long export and leaves no file.
type writeBehind struct {
	ctx     context.Context
	out     io.Writer
	piece   []byte
	writing sync.WaitGroup
	err     error
}

func (w *writeBehind) Write(p []byte) (int, error) {
	if err := cmp.Or(w.wait(), w.ctx.Err()); err != nil {
		return 0, err
	}
	w.piece = append(w.piece[:0], p...)
	w.writing.Go(func() { _, w.err = w.out.Write(w.piece) })
	return len(p), nil
}

// wait must follow the last Write, and returns its error.
func (w *writeBehind) wait() error {
	w.writing.Wait()
	return w.err
}
