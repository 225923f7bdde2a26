package lesson

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

func simulate(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
	return model.Run(ctx, e, model.Options{}, sink)
}

// maxEvents keeps a lesson quick to open, in a way that a busy machine cannot upset.
const maxEvents = 700_000

func TestClaimsHold(t *testing.T) {
	for _, l := range All() {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			events := 0
			opened, found, err := l.open(t.Context(), func(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
				if err := simulate(ctx, e, sink); err != nil {
					return err
				}
				events += len(sink.(*trace.Trace).Events)
				return sink.(*trace.Trace).Validate()
			})
			if err != nil {
				t.Fatal(err)
			}
			if events > maxEvents {
				t.Errorf("its variants make %d events", events)
			}
			for _, claim := range l.claims {
				if holds, err := found.value(claim); err != nil || holds != 1 {
					t.Errorf("not so: %s (%v)\n%s", claim, err, opened.Explanation.String())
				}
			}
			for _, beat := range opened.Beats {
				t.Logf("%s, %v: %s", beat.ID, beat.View, beat.Caption)
				checkView(t, beat.Caption.String(), beat.View)
			}
			for _, variant := range opened.Variants {
				t.Logf("%s: %s", variant.ID, variant.Headline)
				checkView(t, variant.ID, variant.View)
			}
			for _, text := range texts(opened) {
				if strings.ContainsAny(strings.Join(slices.Collect(maps.Values(text)), ""), "{}") {
					t.Errorf("a figure is missing from %v", text)
				}
			}
		})
	}
}

func checkView(t *testing.T, of string, view View) {
	t.Helper()
	if view.From < 0 || view.To <= view.From || view.Speed <= 0 {
		t.Errorf("%s has the view %+v", of, view)
	}
}

func texts(l *Lesson) []words.Text {
	all := []words.Text{l.Chapter, l.Title, l.Look, l.Question.Text, l.Explanation}
	for _, choice := range l.Question.Choices {
		all = append(all, choice.Text)
	}
	for _, variant := range l.Variants {
		all = append(all, variant.Label)
	}
	for _, beat := range l.Beats {
		all = append(all, beat.Caption)
	}
	return all
}

func TestLessonsAreComplete(t *testing.T) {
	const slideColumns = 60
	lessons := All()
	if files, _ := fs.Glob(data, "data/*.yaml"); len(files) != len(lessons)+1 {
		t.Errorf("the course has %d lessons, in %d files", len(lessons), len(files))
	}
	for _, l := range lessons {
		if len(l.Variants) < 2 || len(l.Beats) < 2 || len(l.claims) == 0 || l.Question.Answer >= len(l.Question.Choices) {
			t.Errorf("%s lacks its code, variants, beats, claims or answer", l.ID)
		}
		for _, variant := range l.Variants {
			if notes := variant.Experiment.Notes(); len(notes) > 0 {
				t.Errorf("%s, variant %s: %s", l.ID, variant.ID, notes)
			}
		}
		for line := range strings.Lines(l.Variants[0].Listing.String()) {
			if len(line) > slideColumns {
				t.Errorf("%s: %q is too wide for a slide", l.ID, line)
			}
		}
		for _, text := range texts(l) {
			for _, language := range words.Languages {
				translated := language == words.English || text[language] != text.String() || len(text.String()) < 15
				if text[language] == "" || !translated || !slices.Equal(figuresIn(text.String()), figuresIn(text[language])) {
					t.Errorf("%s: %s does not match the English in %q", l.ID, language, text)
				}
			}
		}
	}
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
