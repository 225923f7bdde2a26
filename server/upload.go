package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"gilscope/server/runs"
	"gilscope/sim"
)

// upload opens a trace file. It is indexed as it arrives, and never stored.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	limit := s.config.Limits.UploadBytes
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	body, conn := &watchedReader{reader: http.MaxBytesReader(w, r.Body, limit)}, exchangeOf(r).conn
	rank, job := s.rank(r, ""), sim.Job{File: body}
	if rank == runs.Visitor {
		job.MaxExpanded = s.config.Limits.VisitorBytes
	}
	hold, err := s.runs.Open(job, rank)
	if err != nil {
		return err
	}
	defer hold.Release()
	// A run that has had to leave the cache must not stay in memory for a slow client.
	watched := context.AfterFunc(hold.Alive, func() { conn.Drop(context.Cause(hold.Alive)) })
	// The run reads the request's body, so it must be over before this handler is.
	_, err = hold.Wait(context.WithoutCancel(r.Context()))
	watched()
	if body.failure != nil && !runs.IsBusy(err) {
		// What arrived may look like a file that was cut off, but the file is not at fault.
		err = sim.InputError{Err: body.failure}
	}
	if tooLarge, ok := errors.AsType[sim.LimitError](err); ok && tooLarge.ByRank && rank == runs.Visitor {
		err = overVisitorsLimit(err)
	}
	if err == nil {
		err = s.showRun(w, r, hold.Run)
	}
	hold.Release()
	skipRest(body, exchangeOf(r))
	return err
}

// A watchedReader remembers why it could not read.
type watchedReader struct {
	reader  io.Reader
	failure error
}

func (w *watchedReader) Read(buffer []byte) (int, error) {
	n, err := w.reader.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}

// skipRest reads on for a moment, because a browser that is cut off while it
// sends reports a network error in place of the answer.
func skipRest(body io.Reader, x *exchange) {
	x.readUntil = time.Now().Add(2 * time.Second)
	_, _ = io.Copy(io.Discard, body)
}
