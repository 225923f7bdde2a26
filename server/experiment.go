package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/model"
	"gilscope/sim/program"
	"gilscope/sim/spec"
)

func schema(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, "application/schema+json", spec.Schema())
}

// parseBody reads a request that is no larger than an experiment, and parses it in a slot.
func parseBody[T any](s *Server, w http.ResponseWriter, r *http.Request, parse func([]byte) (T, error)) (value T, err error) {
	body, err := readBody(w, r)
	if err != nil {
		return value, err
	}
	return parsing(r.Context(), s, s.rank(r, ""), body, parse)
}

// handleParse adapts a function that finds an experiment in a request's body.
func (s *Server) handleParse(parse func(body []byte) (*wire.Parsed, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		parsed, err := parseBody(s, w, r, parse)
		if err != nil {
			return err
		}
		return replyJSON(w, parsed)
	})
}

func parseText(body []byte) (*wire.Parsed, error) {
	experiment, err := spec.Parse(body)
	if err != nil {
		return nil, err
	}
	if fault := programFault(experiment); fault != nil {
		return nil, fault
	}
	return formsOf(experiment), nil
}

// programFault compiles an experiment's program, so that an editor can keep its last run while a
// line is half typed. A link is not checked: it must open, so that its program can be mended.
func programFault(experiment *spec.Experiment) *spec.Error {
	if experiment.Program == "" {
		return nil
	}
	_, err := program.Compile(experiment)
	fault, _ := errors.AsType[*spec.Error](err)
	return fault
}

func (s *Server) openLink(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r)
	if err != nil {
		return err
	}
	bytes, err := parsing(r.Context(), s, s.rank(r, ""), body, func(body []byte) (int64, error) {
		return max(parsingBytes(body), parsingBytes(spec.LinkText(string(body)))), nil
	})
	if err != nil {
		return err
	}
	return s.answer(w, r, bytes, func(*runs.Slot) (any, error) {
		link, err := spec.ParseLink(string(body))
		if err != nil {
			return nil, err
		}
		parsed := formsOf(link.Experiment)
		parsed.OtherModel = link.Model != model.Version
		return parsed, nil
	})
}

// parseForm reads the editor's form. Its YAML keeps the comments of the text that the user had before.
func parseForm(body []byte) (*wire.Parsed, error) {
	var form struct {
		Experiment json.RawMessage `json:"experiment"`
		Earlier    string          `json:"earlier"`
	}
	if err := json.Unmarshal(body, &form); err != nil {
		return nil, sim.InputError{Err: words.Error("server.bad_yaml_request", err)}
	}
	experiment, text, err := spec.Rewrite(form.Experiment, []byte(form.Earlier))
	if err != nil {
		return nil, err
	}
	if fault := programFault(experiment); fault != nil {
		fault.YAML = string(text)
		return nil, fault
	}
	parsed := formsOf(experiment)
	parsed.YAML = string(text)
	return parsed, nil
}

func formsOf(experiment *spec.Experiment) *wire.Parsed {
	// An experiment that is too long for a link can still be run.
	fragment, _ := spec.Link{Experiment: experiment, Model: model.Version}.Fragment()
	return &wire.Parsed{Experiment: experiment, YAML: string(experiment.YAML()), Fragment: fragment, Constants: experiment.Program.Constants()}
}

func (s *Server) python(w http.ResponseWriter, r *http.Request) error {
	source, err := parseBody(s, w, r, func(body []byte) (string, error) {
		experiment, err := spec.Parse(body)
		if err != nil {
			return "", err
		}
		return script.Generate(experiment).Source, nil
	})
	if err != nil {
		return err
	}
	return reply(w, "text/plain; charset=utf-8", []byte(source))
}
