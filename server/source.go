package server

import (
	"net/http"
	"strconv"
	"time"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/listing"
)

const linesAround = 2

// AllowSource lets the presenter read the lines that the shown recording names. It was made at the time given.
// Call it before Serve, and only for a recording that the user named.
func (s *Server) AllowSource(recorded time.Time) { s.recorded = recorded }

// showSource gives the lines at a frame. An uploaded trace can name any path, so it never has any.
func (s *Server) showSource(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	if s.rank(r, "") != runs.Presenter {
		return onlyPresenter("server.read_source")
	}
	input, query := s.input.Load(), r.URL.Query()
	if s.recorded.IsZero() || input == nil || input.Run != run.ID {
		return wire.NewProblem(wire.Forbidden, "server.source_not_named")
	}
	line, _ := strconv.Atoi(query.Get("line")) // No file has a line 0.
	frame := trace.Frame{Function: query.Get("function"), File: query.Get("file"), Line: line}
	state, err := passed(r, run, 0)
	if err != nil {
		return err
	}
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) {
		var excerpt *listing.Excerpt
		if located, found := listing.Locate(state.Meta, frame); found {
			excerpt = listing.Read(located, linesAround, s.recorded)
		}
		if excerpt == nil {
			return nil, wire.NewProblem(wire.NotFound, "server.no_source")
		}
		return excerpt, nil
	})
}
