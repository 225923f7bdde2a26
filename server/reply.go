package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/spec"
)

// handle adapts a handler that returns an error, which it must do before it has written anything.
func (s *Server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			s.refuse(w, err)
		}
	}
}

func (s *Server) refuse(w http.ResponseWriter, err error) {
	problem := s.problem(err)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Del("Content-Disposition")
	w.WriteHeader(statusOf(problem.Code))
	_ = json.NewEncoder(w).Encode(problem) // The client may have gone.
}

// problem puts an error in the form that clients get, and logs it if it is the server's fault.
func (s *Server) problem(err error) wire.Problem {
	if problem, is := errors.AsType[wire.Problem](err); is {
		return problem
	}
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		return wire.NewProblem(wire.TooLarge, "server.request_too_large", tooLarge.Limit)
	}
	problem := wire.NewProblem(wire.Failed, "words.plain", err)
	if fault, is := errors.AsType[*spec.Error](err); is {
		problem.Cause, problem.Line, problem.Column, problem.Path = fault.Cause.String(), fault.Line, fault.Column, fault.Path
		problem.CauseTexts, problem.YAML = fault.Cause, fault.YAML
		problem.InProgram, problem.Call = fault.InProgram, fault.Call
	}
	switch {
	case errors.As(err, new(sim.LimitError)):
		problem.Code = wire.TooLarge
	case sim.IsBadInput(err):
		problem.Code = wire.BadInput
	case runs.IsBusy(err) || errors.Is(err, context.Canceled):
		problem.Code = wire.Busy
	default:
		s.config.Log.Error("request failed", "error", err)
	}
	return problem
}

func statusOf(code wire.Code) int {
	switch code {
	case wire.BadInput:
		return http.StatusBadRequest
	case wire.TooLarge:
		return http.StatusRequestEntityTooLarge
	case wire.NotFound:
		return http.StatusNotFound
	case wire.Forbidden:
		return http.StatusForbidden
	case wire.Busy:
		return http.StatusTooManyRequests
	default:
		return http.StatusInternalServerError
	}
}

func replyJSON(w http.ResponseWriter, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return reply(w, "application/json", append(body, '\n'))
}

// reply writes a whole body, without waiting for the client. It returns nil so that
// a handler can end with it: the exchange reports a failure.
func reply(w http.ResponseWriter, contentType string, body []byte) error {
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(body)
	return nil
}

// readBody reads a request that is no larger than an experiment.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, _, err := readCharged(http.MaxBytesReader(w, r.Body, spec.MaxBytes), exchangeOf(r).conn)
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	return body, nil
}
