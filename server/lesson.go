package server

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"gilscope/internal/panics"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// firstLesson is the one that the page opens on.
const firstLesson = "thrashing"

func listLessons(w http.ResponseWriter, _ *http.Request) error {
	var entries []wire.LessonEntry
	for _, l := range lesson.All() {
		entries = append(entries, wire.LessonEntry{ID: l.ID, Chapter: l.Chapter, Title: l.Title, Look: l.Look})
	}
	return replyJSON(w, entries)
}

func (s *Server) showLesson(w http.ResponseWriter, r *http.Request) error {
	opened, err := s.openLesson(chi.URLParam(r, "lesson"))
	if err != nil {
		return err
	}
	return replyJSON(w, opened)
}

// openLesson runs a lesson's variants once in the server's life. They are known to be
// short, so they take no slots.
func (s *Server) openLesson(id string) (*lesson.Lesson, error) {
	closed, found := lesson.Find(id)
	if !found {
		return nil, noLesson(id)
	}
	opened, _ := s.lessons.LoadOrStore(closed.ID, new(memo[lesson.Lesson]))
	return opened.(*memo[lesson.Lesson]).get(runs.Visitor, func() (*lesson.Lesson, error) {
		return closed.Open(s.closing, func(ctx context.Context, e *spec.Experiment, sink trace.Sink) error {
			return model.Run(ctx, e, model.Options{}, sink)
		})
	})
}

func noLesson(id string) error {
	if near, found := spec.Nearest(id, lesson.IDs()); found {
		return wire.NewProblem(wire.NotFound, "server.no_such_lesson_near", id, near)
	}
	return wire.NewProblem(wire.NotFound, "server.no_such_lesson", id)
}

// Prepare starts on what the page asks for first, while the user is still
// reaching for the browser. A failure will show when the page does ask.
func (s *Server) Prepare() { s.work.Go(func() { panics.Contain(s.prepareFirstPicture) }) }

func (s *Server) prepareFirstPicture() {
	opened, err := s.openLesson(firstLesson)
	if err != nil {
		return
	}
	if hold, err := s.runs.Open(sim.Job{Experiment: opened.Experiment()}, runs.Visitor); err == nil {
		defer hold.Release()
		_, _ = hold.Wait(s.closing)
	}
}
