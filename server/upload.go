package server

import (
	"context"
	"io"
	"net/http"
	"time"

	"gilscope/sim"
)

// upload opens a trace file. It is indexed as it arrives, and never stored.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	limit := s.config.Limits.UploadBytes
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	body := &patientReader{
		reader:   http.MaxBytesReader(w, r.Body, limit),
		control:  http.NewResponseController(w),
		patience: s.config.Limits.Patience,
	}
	rank, job := s.rank(r, ""), sim.Job{File: body}
	if rank == sim.Visitor {
		job.MaxExpanded = s.config.Limits.VisitorBytes
	}
	hold, err := s.runs.Open(job, rank)
	if err != nil {
		return err
	}
	defer hold.Release()
	// A run that has had to leave the cache must not stay in memory for a slow client.
	watched := context.AfterFunc(hold.Alive, func() { _ = body.control.SetReadDeadline(time.Now()) })
	// The run reads the request's body, so it must be over before this handler is.
	_, err = hold.Wait(context.WithoutCancel(r.Context()))
	watched()
	body.skipRest()
	if body.failure != nil && !sim.IsBusy(err) {
		// What arrived may look like a file that was cut off, but the file is not at fault.
		err = sim.InputError{Err: body.failure}
	}
	if err != nil {
		return err
	}
	return s.showRun(w, r, hold.Kept)
}

// A patientReader fails once a client has sent nothing for too long, however long the whole takes.
type patientReader struct {
	reader   io.Reader
	control  *http.ResponseController
	patience time.Duration
	failure  error
}

func (p *patientReader) Read(buffer []byte) (int, error) {
	_ = p.control.SetReadDeadline(time.Now().Add(p.patience))
	n, err := p.reader.Read(buffer)
	if err != nil && err != io.EOF {
		p.failure = err
	}
	return n, err
}

// skipRest reads on for a moment, because a browser that is cut off while it
// sends reports a network error in place of the answer.
func (p *patientReader) skipRest() {
	if p.failure == nil && p.control.SetReadDeadline(time.Now().Add(2*time.Second)) == nil {
		_, _ = io.Copy(io.Discard, p.reader)
	}
}
