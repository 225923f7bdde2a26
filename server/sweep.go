package server

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"gilscope/internal/panics"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/sweep"
)

// sweep sends each point of a sweep as it finishes. The sweep never waits for the
// client, so it gives back its place and its memory however slowly its points are read.
func (s *Server) sweep(ctx context.Context, p *peer, request *wire.Request, rank runs.Rank) error {
	if request.Engine != "" && request.Engine != sim.Model {
		return wire.NewProblem(wire.BadInput, "sweep.only_model")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// There is room for every point, and for what comes before and after them.
	unsent := make(chan unsentBody, sweep.MaxPoints+2)
	queue := func(body wire.Body, bytes int64) error {
		err := p.memory.Charge(bytes)
		unsent <- unsentBody{body, bytes}
		return err
	}
	var computing errgroup.Group
	computing.Go(func() error {
		defer close(unsent)
		return panics.Catch(func() error { return s.computeSweep(ctx, request, rank, queue) })
	})
	for next := range unsent {
		if ctx.Err() == nil && p.send(next.body) != nil {
			stop()
		}
		_ = p.memory.Charge(-next.bytes) // If the socket has been dropped, ctx ends.
	}
	return computing.Wait()
}

// An unsentBody is a message that waits for its client, and the memory that it is charged.
type unsentBody struct {
	body  wire.Body
	bytes int64
}

func (s *Server) computeSweep(
	ctx context.Context, request *wire.Request, rank runs.Rank, send func(body wire.Body, bytes int64) error,
) error {
	if rank == runs.Visitor {
		if err := s.sweeps.take(); err != nil {
			return err
		}
		defer s.sweeps.give()
	}
	plan, err := s.planSweep(ctx, request.Sweep, rank)
	if err == nil && request.Resume != nil {
		err = send(wire.Reset{Reason: "a sweep starts again from its first point"}, 0)
	}
	if err != nil {
		return err
	}
	err = s.runs.Reserve(ctx, rank, plan.Bytes(), func(ctx context.Context) error {
		axes := plan.Axes
		return plan.Run(ctx, s.runs.Runner(rank), func(point sweep.Point) error {
			swept := wire.Swept{Point: point, Total: plan.Len(), Axes: axes}
			axes = nil
			return send(swept, plan.Bytes()/int64(plan.Len()))
		})
	})
	if err != nil {
		return err
	}
	return send(wire.SweepDone{Notes: wire.NotesOf(plan.Notes)}, 0)
}

func (s *Server) planSweep(ctx context.Context, request *wire.SweepRequest, rank runs.Rank) (plan *sweep.Plan, err error) {
	experiment, err := parsing(ctx, s, rank, request.Experiment, experimentIn)
	if err != nil {
		return nil, err
	}
	err = s.runs.Do(ctx, rank, sweep.MaxBytes, func(*runs.Slot) (err error) {
		plan, err = sweep.NewPlan(lesson.FormFor(experiment, sweep.Settings(request.Axes)...), request.Axes, cmp.Or(request.Seeds, 1))
		return err
	})
	return plan, err
}
