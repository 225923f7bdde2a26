package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/replay"
	"gilscope/sim/spec"
	"gilscope/static"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
	"gilscope/trace/export"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

// spreadsheetRows is the most that Excel and LibreOffice open.
const spreadsheetRows = 1 << 20

type exportFlags struct {
	format, output string
	from, to       string
	weight, show   string
	edits, names   []string
	dirs           bool
	view           slide.View
	budget         sim.Budget
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:   "export [flags] -o OUT INPUT...",
		Short: "Save a run as a web page, a slide, a Perfetto trace, a table, a profile or a program",
		Long: `Save a run in another format. INPUT is an experiment or a trace.

  html       one file that plays and zooms with no server or network
  svg        a view with its legend, for a slide
  chrome     tracks for Perfetto (.json)
  csv        every event, for a spreadsheet
  pprof      time by stack, for go tool pprof
  collapsed  the same by one --weight, for flame graph tools (.folded)
  python     a program that does the experiment on a real interpreter (.py)

The html of a lesson is the whole lesson: its question, code, slides, explanation and variants.
Any other picture of a lesson or a link shows the view that it opens on; --from 0 shows the whole run.
Up to four inputs, or the link of a comparison, go on one time axis in html or svg.`,
		Example: `  gilscope export -o thrashing.html thrashing
  gilscope export --format svg --from 20ms --to 60ms --title "The convoy" -o slide.svg convoy
  gilscope export -o both.svg --name Before --name After before.gil after.gil
  gilscope export --format chrome -o app.json app.gil`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			return a.export(command.Context(), args, &flags)
		},
	}
	set := command.Flags()
	set.StringVar(&flags.format, "format", "",
		"html, svg, chrome, csv, pprof, collapsed or python; by default, the one that OUT's extension stands for")
	set.StringVarP(&flags.output, "output", "o", "", "the `file` to write, or - for standard output")
	set.StringVar(&flags.from, "from", "", "start at this `time` in the run, such as 20ms")
	set.StringVar(&flags.to, "to", "", "end at this `time` in the run")
	set.StringVar(&flags.view.Title, "title", "", "the title of html or svg")
	set.StringVar(&flags.view.Caption, "caption", "", "a sentence to go under the title")
	set.StringArrayVar(&flags.names, "name", nil, "the `name` of a compared run; repeat it for each, in order")
	a.languageFlag(command)
	set.StringVar(&flags.view.Theme, "theme", "light", "light or dark")
	set.StringVar(&flags.show, "show", "", "the lanes and marks of html or svg, in `YAML`: {lanes: [gil, threads], marks: [handoff]}")
	set.StringVar(&flags.weight, "weight", "caused", "what stacks count: the waiting caused or waited, or the time held, native or blocked")
	set.BoolVar(&flags.dirs, "dirs", false, "in html, name the directories of the functions that are blamed")
	a.editFlag(command, &flags.edits)
	budgetFlags(command, &flags.budget)
	return command
}

func (f *exportFlags) exporter() (export.Exporter, error) {
	if f.output == "" {
		return export.Exporter{}, badInput("cli.no_output")
	}
	extension := strings.ToLower(filepath.Ext(f.output))
	if kind := strings.ToUpper(cmp.Or(f.format, strings.TrimPrefix(extension, "."))); kind == "PNG" || kind == "GIF" {
		return export.Exporter{}, badInput("cli.drawn_by_browser", kind)
	}
	all := export.Exporters()
	i := slices.IndexFunc(all, func(e export.Exporter) bool { return e.Extension == extension })
	if f.format == "" && i >= 0 {
		return all[i], nil
	} else if f.format == "" {
		return export.Exporter{}, badInput("cli.no_format", f.output)
	}
	exporter, err := export.FindExporter(f.format)
	if err != nil {
		return exporter, sim.InputError{Err: err}
	}
	return exporter, nil
}

func (a *app) export(ctx context.Context, args []string, flags *exportFlags) error {
	exporter, err := flags.exporter()
	if err != nil {
		return err
	}
	if l, whole := flags.wholeLesson(args); whole && exporter.Format == export.HTML().Format {
		return a.exportLesson(ctx, l, flags.output)
	}
	out := &export.Export{Viewer: static.Files(), Dirs: flags.dirs, Weight: diagnosis.Weight(flags.weight), View: flags.view}
	out.Language = a.language
	out.From, err = timeFlag("from", flags.from)
	if err != nil {
		return err
	}
	out.To, err = timeFlag("to", flags.to)
	if err != nil {
		return err
	}
	out.Show, err = tile.ParseShow(flags.show)
	if err != nil {
		return badInput("cli.bad_flag", "show", err)
	}
	inputs := a.exportInputs(args, exporter)
	if l, beat := slideNamed(args[0]); beat != nil && len(inputs) == 1 && exporter.Picture {
		out.Show = cmp.Or(out.Show, beat.Show)
		if beat.Beside != "" {
			inputs = append(inputs, l.ID+"/"+beat.Beside)
			flags.names = append(flags.names, labelsOf(l, a.language, beat.Variant, beat.Beside)[min(len(flags.names), 2):]...)
		}
	}
	plots := out.Show != nil && len(out.Show.Variables) > 0
	if err := exporter.Holds(len(inputs)); err != nil {
		return sim.InputError{Err: err}
	}
	if len(flags.names) > len(inputs) {
		return badInput("cli.too_many_names")
	}
	jobs, done, inputErr := a.exportJobs(inputs, flags.edits)
	defer done()
	output, outputErr := a.output(flags.output)
	if err := cmp.Or(outputErr, inputErr); err != nil {
		return err
	}

	compared := make([]export.Run, len(jobs))
	for i, job := range jobs {
		compared[i] = export.Run{Settings: job.Experiment, Name: flags.runName(i, inputs[i])}
		if exporter.Format == export.Python {
			e := job.Experiment
			if e != nil {
				out.Script, out.Python = script.Generate(e).Source, e.Python
			}
			continue
		}
		if err := a.runForExport(ctx, job, flags.budget, exporter.Replays || plots, &compared[i]); err != nil {
			return err
		}
	}
	out.Run, out.Others = compared[0], compared[1:]
	if len(args) == 1 {
		if err := flags.applyPageDefaults(ctx, args[0], exporter, out); err != nil {
			return err
		}
	}
	if err := out.Settle(exporter.Format); err != nil {
		return sim.InputError{Err: err}
	}
	if exporter.Format == "csv" && out.To-out.From >= out.Index.End() && out.Summary.Events >= spreadsheetRows {
		a.warn("cli.too_many_rows", out.Summary.Events)
	}
	return output.write(func(file io.Writer) error {
		behind := &writeBehind{ctx: ctx, out: file}
		return cmp.Or(exporter.Write(behind, out), behind.wait())
	})
}

// exportInputs follows each link with a link for each run that it is compared with.
func (a *app) exportInputs(args []string, exporter export.Exporter) (inputs []string) {
	for _, arg := range args {
		inputs = append(inputs, arg)
		fields := spec.LinkFields(arg)
		for _, token := range fields["c"] {
			switch {
			case !exporter.Picture:
				a.warn("cli.one_run", exporter.Format)
			case strings.HasPrefix(token, "run:"):
				a.warn("cli.real_run_left_out")
			default:
				inputs = append(inputs, "#"+url.Values{"f": fields["f"], "x": {token}}.Encode())
			}
		}
	}
	return inputs
}

// exportJobs reads the inputs, and edits each. Call done once the jobs have run.
func (a *app) exportJobs(inputs, edits []string) (jobs []sim.Job, done func(), err error) {
	var closers []func()
	done = func() {
		for _, closer := range closers {
			closer()
		}
	}
	for _, input := range inputs {
		job, closer, err := a.input(input)
		closers = append(closers, closer)
		switch {
		case err != nil:
			return nil, done, err
		case len(edits) == 0:
		case job.Experiment == nil:
			return nil, done, badInput("cli.set_on_trace", input)
		default:
			job.Experiment, err = job.Experiment.With(edits...)
			if err != nil {
				return nil, done, words.Error("cli.bad_set", err)
			}
		}
		jobs = append(jobs, job)
	}
	return jobs, done, nil
}

// runName is empty for a link, whose run is named by its settings.
func (f *exportFlags) runName(i int, input string) string {
	if i < len(f.names) {
		return f.names[i]
	}
	if info, err := os.Stat(input); err == nil {
		return info.Name()
	}
	if strings.Contains(input, "=") {
		return ""
	}
	return input
}

// applyPageDefaults fills in the words and the view that the flags leave out.
func (f *exportFlags) applyPageDefaults(
	ctx context.Context, input string, exporter export.Exporter, out *export.Export,
) error {
	if isFile(input) {
		out.Title = cmp.Or(out.Title, filepath.Base(input))
		return nil
	}
	if !exporter.Picture || len(f.edits) > 0 {
		return nil
	}
	opening, err := openingView(ctx, input, out.Language)
	if err != nil {
		return err
	}
	out.Title = cmp.Or(out.Title, opening.Title)
	if f.from == "" && f.to == "" && opening.From < out.End() {
		out.From, out.To, out.Caption = opening.From, opening.To, cmp.Or(out.Caption, opening.Caption)
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func timeFlag(name, text string) (trace.Time, error) {
	if text == "" || text == "0" {
		return 0, nil
	}
	time, err := spec.ParseDuration(text)
	if err != nil {
		return 0, badInput("cli.bad_flag", name, err)
	}
	return trace.Time(time), nil
}

// runForExport keeps the run's events only if they are to be replayed.
func (a *app) runForExport(
	ctx context.Context, job sim.Job, budget sim.Budget, replays bool, into *export.Run,
) (err error) {
	progress := a.startProgress("cli.running")
	options := sim.Options{Budget: budget, Progress: progress.set}
	var result *sim.Result
	if replays {
		var run *runs.Run
		run, err = runs.Keep(ctx, job, options)
		result, into.Index, into.Replay = run.State().Result, run.Index, run.Replay
	} else {
		into.Index = tile.NewIndex()
		options.Sinks = []trace.Sink{into.Index}
		result, err = sim.Run(ctx, job, options)
	}
	progress.stop()
	if err != nil {
		return err
	}
	a.warnOf(result.Notes)
	into.Summary = result.Summary
	if meta := into.Index.Layout().Meta; meta.Console != nil && job.Experiment != nil {
		again := replay.Run{Experiment: job.Experiment, End: into.Index.End(), Simulate: model.Run, Meta: meta}
		into.Plot = again.Plotter(ctx)
	}
	return nil
}

// slideNamed returns the slide that a link opens on, or nil.
func slideNamed(link string) (*lesson.Lesson, *lesson.Beat) {
	id, _ := lessonNamed(link)
	l, found := lesson.Find(id)
	if !found {
		return nil, nil
	}
	if beat, found := beatNamed(l, link); found {
		return l, beat
	}
	return nil, nil
}

func labelsOf(l *lesson.Lesson, language words.Language, ids ...string) (labels []string) {
	for _, id := range ids {
		i := slices.IndexFunc(l.Variants, func(v lesson.Variant) bool { return v.ID == id })
		labels = append(labels, l.Variants[i].Label.In(language))
	}
	return labels
}

// openingView is how the page would open a lesson or a link.
func openingView(ctx context.Context, name string, language words.Language) (slide.View, error) {
	view, err := lessonView(ctx, name, language)
	fields := spec.LinkFields(name)
	view.Title, view.Caption = cmp.Or(fields.Get("title"), view.Title), cmp.Or(fields.Get("caption"), view.Caption)
	var from, to float64
	if _, err := fmt.Sscanf(fields.Get("view"), "%f-%f", &from, &to); err == nil && 0 <= from && from < to && to < 1<<62 {
		view.From, view.To = trace.Time(from), trace.Time(math.Ceil(to))
	}
	return view, err
}

// lessonView is empty if the name is no lesson's.
func lessonView(ctx context.Context, name string, language words.Language) (slide.View, error) {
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
	span := l.Variants[i].View
	if beat, found := beatNamed(l, name); found {
		span, caption = beat.View, beat.Caption
	}
	plain := strings.ReplaceAll(caption.In(language), "`", "") // A picture has no markup for code.
	return slide.View{From: trace.Time(span.From), To: trace.Time(span.To), Title: l.Title.In(language), Caption: plain}, nil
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
