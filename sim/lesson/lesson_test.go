package lesson

import (
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim/challenge"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

func simulate(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
	return model.Run(ctx, e, model.Options{}, sink)
}

// maxEvents keeps a lesson quick to open, in a way that a busy machine cannot upset.
const maxEvents = 700_000

// TestClaimsHold runs each lesson once, for all that is asked of its runs. With -v it prints the captions.
func TestClaimsHold(t *testing.T) {
	for _, l := range All() {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			events, next := 0, 0
			opened, found, err := l.open(t.Context(), func(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
				if err := simulate(ctx, e, sink); err != nil {
					return err
				}
				run := sink.(*trace.Trace)
				events += len(run.Events)
				checkRun(t, l, &l.Variants[next], run)
				next++
				return run.Validate()
			})
			if err != nil {
				t.Fatal(err)
			}
			if events > maxEvents {
				t.Errorf("its variants make %d events", events)
			}
			t.Log(opened.Explanation)
			for _, claim := range l.claims {
				checkClaim(t, found, claim)
			}
			for i, beat := range opened.Beats {
				checkCited(t, l.Beats[i].Caption, beat.Caption, beat.Figures)
				checkSlide(t, beat.ID, beat.Caption, beat.Figures, beat.View)
			}
			for i, variant := range opened.Variants {
				checkCited(t, l.Variants[i].Headline, variant.Headline, variant.Figures)
				checkSlide(t, variant.ID, variant.Headline, variant.Figures, variant.View)
			}
			for _, text := range texts(opened) {
				if placeholder.MatchString(strings.Join(slices.Collect(maps.Values(text)), "")) {
					t.Errorf("a figure is missing from %v", text)
				}
			}
			for _, exercise := range l.Try {
				checkExercise(t, l, exercise, found)
			}
		})
	}
}

func checkClaim(t *testing.T, found *results, claim formula) {
	t.Helper()
	if holds, err := found.value(claim); err != nil || holds != 1 {
		t.Errorf("not so: %s (%v)", claim, err)
	}
}

// checkExercise does what an exercise asks, and sees that its answer holds.
func checkExercise(t *testing.T, l *Lesson, exercise Exercise, found *results) {
	t.Helper()
	if exercise.claim == "" {
		return
	}
	e, err := l.variant(exercise.Variant).Experiment.With(exercise.edits...)
	if err == nil {
		err = found.add("it", analysis.Summarize(spectest.Simulate(t, e, model.Options{})))
	}
	if err != nil {
		t.Fatalf("%s: %v", exercise.Text, err)
	}
	checkClaim(t, found, exercise.claim)
}

// checkRun sees that a variant's steps find what its program finds, and that its pictures name what is in its run.
func checkRun(t *testing.T, l *Lesson, v *Variant, run *trace.Trace) {
	t.Helper()
	if v.Steps != nil && v.Steps != v.Experiment {
		program, steps := findingsOf(run), findingsOf(spectest.Simulate(t, v.Steps, model.Options{}))
		if !slices.Equal(program, steps) {
			t.Errorf("%s finds %v as a program, and %v as steps", v.ID, program, steps)
		}
	}
	for path := range v.Lines {
		if !slices.ContainsFunc(run.Meta.Steps, func(step trace.StepInfo) bool { return step.Path == path }) {
			t.Errorf("%s has no step %s to mark", v.ID, path)
		}
	}
	shows := []*tile.Show{v.Show}
	for _, beat := range l.Beats {
		if beat.Variant == v.ID {
			shows = append(shows, beat.Show)
		}
	}
	for _, show := range shows {
		if err := show.Check(); err != nil {
			t.Errorf("%s: %v", v.ID, err)
		}
	}
}

func findingsOf(run *trace.Trace) (kinds []analysis.FindingKind) {
	for _, finding := range analysis.Summarize(run).Findings {
		kinds = append(kinds, finding.Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// checkCited sees that a caption comes out the same if it is filled in from the figures on the screen.
func checkCited(t *testing.T, written, caption words.Text, figures []Reading) {
	t.Helper()
	for language, text := range written {
		for _, figure := range figures {
			text = strings.ReplaceAll(text, "{"+figure.Name+"}", figure.Text)
		}
		if text != caption[language] {
			t.Errorf("%q stands beside the figures %v", caption[language], figures)
		}
	}
}

// measurement is a time or a share with three digits or more, as no setting is written.
var measurement = regexp.MustCompile(`\b(\d\.\d[1-9]|\d\d\.\d|\d\d[1-9]) ?(ns|µs|ms|s\b|%|纳秒|微秒|毫秒|秒)`)

// checkSlide sees that a slide has a view, and that each figure of its caption is one on the screen.
func checkSlide(t *testing.T, id string, caption words.Text, figures []Reading, view View) {
	t.Helper()
	const mostFigures = 4
	t.Logf("%s, %v: %s", id, view, caption)
	if view.From < 0 || view.To <= view.From || view.Speed <= 0 {
		t.Errorf("%s has the view %+v", id, view)
	}
	if len(figures) > mostFigures {
		t.Errorf("%s shows %d figures", id, len(figures))
	}
	for _, text := range caption {
		for _, said := range measurement.FindAllString(text, -1) {
			if !slices.ContainsFunc(figures, func(f Reading) bool { return strings.HasSuffix(f.Text, said) }) {
				t.Errorf("%s says %s, which is not among its figures %v", id, said, figures)
			}
		}
	}
}

func texts(l *Lesson) []words.Text {
	all := []words.Text{l.Chapter, l.Title, l.Look, l.Question.Text, l.Explanation}
	for _, choice := range l.Question.Choices {
		all = append(all, choice.Text, choice.Why)
	}
	for _, variant := range l.Variants {
		all = append(all, variant.Label, variant.Headline)
	}
	for _, beat := range l.Beats {
		all = append(all, beat.Caption)
	}
	for _, exercise := range l.Try {
		all = append(all, exercise.Text, exercise.Answer)
	}
	return all
}

func TestLessonsAreComplete(t *testing.T) {
	if files, _ := fs.Glob(data, "data/*.yaml"); len(files) != len(IDs())+1 {
		t.Errorf("the course has %d lessons, in %d files", len(IDs()), len(files))
	}
	for _, l := range All() {
		if len(l.Variants) < 2 || len(l.Beats) < 2 || len(l.claims) == 0 || len(l.Try) == 0 || l.Question.Answer >= len(l.Question.Choices) {
			t.Errorf("%s lacks its variants, beats, claims, exercises or answer", l.ID)
		}
		for _, variant := range l.Variants {
			if notes := variant.Experiment.Notes(); len(notes) > 0 {
				t.Errorf("%s, variant %s: %s", l.ID, variant.ID, notes)
			}
		}
		for _, id := range l.Challenges {
			if !slices.Contains(challenge.IDs(), id) {
				t.Errorf("%s: there is no challenge %s", l.ID, id)
			}
		}
		all := texts(l)
		for _, text := range captions(l) {
			for _, name := range namesIn(text.String()) {
				all = append(all, l.figures[name].Label)
			}
		}
		for _, text := range all {
			for _, language := range words.Languages {
				translated := language == words.English || text[language] != text.String() || len(text.String()) < 15
				if text[language] == "" || !translated || !slices.Equal(figuresIn(text.String()), figuresIn(text[language])) {
					t.Errorf("%s: a text or a figure's label is missing, or its %s does not match the English: %q", l.ID, language, text)
				}
			}
		}
	}
}

// captions are the texts that stand beside a picture.
func captions(l *Lesson) (all []words.Text) {
	for _, beat := range l.Beats {
		all = append(all, beat.Caption)
	}
	for _, variant := range l.Variants {
		all = append(all, variant.Headline)
	}
	return all
}

func figuresIn(text string) []string {
	return slices.Sorted(slices.Values(placeholder.FindAllString(text, -1)))
}

func TestFind(t *testing.T) {
	if l, found := Find("Convoy"); !found || l.ID != "convoy" || !slices.Contains(IDs(), l.ID) || l.Experiment() != l.Variants[0].Experiment {
		t.Errorf("got %v", l)
	}
	for _, id := range []string{"", "course", "../data/convoy"} {
		if _, found := Find(id); found {
			t.Errorf("found %q", id)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, l := range All() {
		b.Run(l.ID, func(b *testing.B) {
			for b.Loop() {
				if _, err := l.Open(b.Context(), simulate); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkAll(b *testing.B) {
	for b.Loop() {
		All()
	}
}
