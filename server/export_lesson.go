package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/static"
	"gilscope/trace"
	"gilscope/trace/export"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

const (
	// lessonPartsMax bounds an exported lesson's variants, and its slides.
	lessonPartsMax = 30
	// The variants of a lesson share lessonNumbers for their tiles.
	lessonNumbers = 600_000
)

// A lessonOutline is what decides the runs and views that a lesson's file holds.
type lessonOutline struct {
	Title    words.Text
	Variants []struct {
		ID         string
		Experiment json.RawMessage
		View       lesson.View
		Show       *tile.Show
	}
	Beats []struct {
		Variant, Beside string
		View            lesson.View
		Show            *tile.Show
	}
}

func parseOutline(body []byte) (*lessonOutline, error) {
	var outline lessonOutline
	if json.Unmarshal(body, &outline) != nil || len(outline.Variants) == 0 {
		return nil, wire.NewProblem(wire.BadInput, "export.bad_lesson")
	}
	if max(len(outline.Variants), len(outline.Beats)) > lessonPartsMax {
		return nil, wire.NewProblem(wire.TooLarge, "export.long_lesson", lessonPartsMax)
	}
	for i := range outline.Variants {
		for _, view := range outline.viewsOf(i) {
			if err := view.Show.Check(); err != nil {
				return nil, sim.InputError{Err: err}
			}
		}
	}
	return &outline, nil
}

// viewsOf lists the views of the slides that show a variant, and then its own.
func (o *lessonOutline) viewsOf(i int) (views []slide.View) {
	add := func(view lesson.View, show *tile.Show) {
		views = append(views, slide.View{From: trace.Time(view.From), To: trace.Time(view.To), Show: cmp.Or(show, new(tile.Show))})
	}
	variant := o.Variants[i]
	for _, beat := range o.Beats {
		if slices.Contains([]string{beat.Variant, beat.Beside}, variant.ID) {
			add(beat.View, beat.Show)
		}
	}
	add(variant.View, cmp.Or(variant.Show, o.Variants[0].Show))
	return views
}

// exportLesson writes a lesson as one page. The request holds the lesson, since a lecturer's own is only in the browser.
func (s *Server) exportLesson(w http.ResponseWriter, r *http.Request) error {
	language, err := words.ParseLanguage(cmp.Or(r.URL.Query().Get("language"), string(words.English)))
	if err != nil {
		return sim.InputError{Err: err}
	}
	body, err := readBody(w, r)
	if err != nil {
		return err
	}
	rank := s.rank(r, "")
	outline, err := parsing(r.Context(), s, rank, body, parseOutline)
	if err != nil {
		return err
	}
	return s.exports.pass(r.Context(), rank, func() error {
		file := wire.LessonFile{Lesson: body}
		for i := range outline.Variants {
			kept, err := s.keepVariant(r, outline, i)
			if err != nil {
				return err
			}
			file.Runs = append(file.Runs, kept)
		}
		return s.runs.Do(r.Context(), rank, pictureBytes, func(*runs.Slot) error {
			attach(w, export.HTML())
			return export.WritePage(w, static.Files(), outline.Title.In(language), file)
		})
	})
}

func (s *Server) keepVariant(r *http.Request, outline *lessonOutline, i int) (kept wire.KeptRun, err error) {
	from := s.callerOf(r, "")
	parsed, err := parsing(r.Context(), s, from.rank, outline.Variants[i].Experiment, parseText)
	if err != nil {
		return kept, err
	}
	hold, err := s.start(parsed.Experiment, "", from)
	if err != nil {
		return kept, err
	}
	defer hold.Release()
	state, err := hold.Wait(r.Context())
	if err != nil {
		return kept, err
	}
	err = s.runs.Do(r.Context(), from.rank, pictureBytes+replayBytes+hold.PeakBacklog(), func(slot *runs.Slot) (err error) {
		kept, err = keepRun(slot, hold.Run, outline.viewsOf(i), lessonNumbers/len(outline.Variants))
		return err
	})
	kept.Parsed = parsed
	kept.Done = wire.Done{Summary: state.Result.Summary, Notes: wire.NotesOf(state.Result.Notes)}
	return kept, err
}
