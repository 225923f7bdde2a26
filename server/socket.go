package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"

	"gilscope/internal/panics"
	"gilscope/server/runs"
	"gilscope/server/stream"
	"gilscope/server/wire"
	"gilscope/sim/spec"
)

const (
	tagBytes  = 256
	pixelsMax = 1 << 14
)

// runSocket answers each request until the next one comes that is more than a change to its subscription.
func (s *Server) runSocket(w http.ResponseWriter, r *http.Request) error {
	return s.serveSocket(w, r, func(p *peer) error {
		if !s.local {
			p.spawn(func() { s.sendHostLoad(p) })
		}
		stopLast := func() {}
		defer func() { stopLast() }()
		var subscription *stream.Subscription
		var requestBytes int64
		for {
			message, err := p.receive()
			if err != nil {
				return err
			}
			var request wire.Request
			var answer answer
			err = decodeRequest(message, &request)
			if err == nil && subscription != nil && changesSubscription(&request) {
				subscription.Change(&request)
				p.keep(requestBytes + subscription.Bytes())
				continue
			}
			subscription, requestBytes = nil, 0
			if err == nil {
				subscription, requestBytes = subscriptionOf(&request), decodedBytes(message)
				// The new run is taken hold of before the old is let go, as they may be the same.
				answer, err = s.prepare(p.ctx, &request, subscription, s.callerOf(r, request.Secret))
			}
			if err != nil {
				answer = func(context.Context, *peer) error { return err }
			}
			stopLast()
			p.keep(requestBytes + subscription.Bytes())
			p.begin(&request)
			stopLast = s.launch(p, answer)
		}
	})
}

func asksForRun(request *wire.Request) bool { return request.Run != nil || request.Open != "" }

func changesSubscription(request *wire.Request) bool {
	return (request.Subscribe != nil || request.Credit > 0) && !asksForRun(request) && request.Sweep == nil && request.Explore == nil
}

func subscriptionOf(request *wire.Request) *stream.Subscription {
	if request.Subscribe == nil || !asksForRun(request) {
		return nil
	}
	return stream.Subscribe(request)
}

// An answer sends the messages that a request asks for, until ctx is done. It must be called.
type answer func(ctx context.Context, p *peer) error

// launch starts an answer, and returns a function that stops it and waits.
func (s *Server) launch(p *peer, answer answer) func() {
	ctx, stop := context.WithCancel(p.ctx)
	var running sync.WaitGroup
	running.Go(func() {
		err := panics.Catch(func() error { return answer(ctx, p) })
		if err != nil && ctx.Err() == nil {
			_ = p.send(s.problem(err))
		}
	})
	return func() {
		stop()
		running.Wait()
	}
}

func decodeRequest(message []byte, request *wire.Request) error {
	if err := decode(message, request); err != nil {
		return err
	}
	asked := 0
	for _, given := range []bool{request.Run != nil, request.Open != "", request.Sweep != nil, request.Explore != nil} {
		if given {
			asked++
		}
	}
	view, resume := request.View, request.Resume
	switch {
	case len(request.Tag) > tagBytes:
		request.Tag = ""
		return wire.NewProblem(wire.TooLarge, "server.long_tag", tagBytes)
	case resume != nil && (resume.Seq < 0 || resume.Seq > spec.MaxInteger):
		request.Resume = nil
		return wire.NewProblem(wire.BadInput, "server.bad_resume")
	case asked > 1:
		return wire.NewProblem(wire.BadInput, "server.many_requests")
	case request.Credit < 0:
		return wire.NewProblem(wire.BadInput, "server.bad_credit")
	case view != nil && *view != wire.Window{} &&
		(view.From < 0 || view.To <= view.From || view.To > spec.MaxInteger || view.Pixels < 1 || view.Pixels > pixelsMax):
		return wire.NewProblem(wire.BadInput, "server.bad_view", pixelsMax)
	}
	return nil
}

func (s *Server) prepare(
	ctx context.Context, request *wire.Request, subscription *stream.Subscription, from caller,
) (answer, error) {
	switch {
	case subscription == nil && (request.Subscribe != nil || request.Credit > 0):
		return nil, wire.NewProblem(wire.BadInput, "server.no_subscription")
	case request.Sweep != nil:
		return func(ctx context.Context, p *peer) error { return s.sweep(ctx, p, request, from.rank) }, nil
	case request.Explore != nil:
		return func(ctx context.Context, p *peer) error { return s.explore(ctx, p, request, from.rank) }, nil
	case !asksForRun(request):
		return func(context.Context, *peer) error { return nil }, nil
	}
	hold, err := s.holdFor(ctx, request, from)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, p *peer) error {
		defer func() {
			if errors.Is(context.Cause(p.ctx), errLost) {
				hold.Lose()
			}
			hold.Release()
		}()
		// A run that has left the cache must not stay in memory for a client that has stalled.
		defer context.AfterFunc(hold.Alive, p.shortenWriteDeadline)()
		return stream.Follow(ctx, hold, stream.Options{
			Client: clientOf(p), Request: request, Subscription: subscription,
			NewAccount: func() *runs.Account { return s.runs.Account(from.rank) },
		})
	}, nil
}

func clientOf(p *peer) stream.Client {
	return func(cursor string, body wire.Body) error {
		if err := p.sendWith(func(h *wire.Header) { h.Cursor = cursor }, body); err != nil {
			return err
		}
		// A client with a long backlog is alive, although it has not yet come to the last ping.
		return p.extendDeadline()
	}
}

func (s *Server) holdFor(ctx context.Context, request *wire.Request, from caller) (*runs.Hold, error) {
	if request.Open != "" {
		return s.find(request.Open)
	}
	experiment, err := parsing(ctx, s, from.rank, request.Run, experimentIn)
	if err != nil {
		return nil, err
	}
	engine, _ := s.config.Engines.Find(request.Engine)
	if engine.Real != nil && request.Resume != nil {
		// A reconnecting page must never start a real run by itself.
		return s.find(stream.RunOf(request.Resume.Cursor))
	}
	return s.start(experiment, request.Engine, from)
}

// experimentIn reads an experiment that is an object, or YAML in a string.
func experimentIn(value []byte) (*spec.Experiment, error) {
	var text string
	if json.Unmarshal(value, &text) == nil {
		value = []byte(text)
	}
	return spec.Parse(value)
}
