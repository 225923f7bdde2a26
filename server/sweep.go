package server

import (
	"cmp"
	"context"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/sweep"
)

// sweep sends each point of a sweep as it finishes.
func (s *Server) sweep(ctx context.Context, p *peer, request *wire.Request, rank sim.Rank) error {
	if request.Engine != "" && request.Engine != sim.Model {
		return wire.Problemf(wire.BadInput, "only the model runs sweeps")
	}
	if rank == sim.Visitor {
		if err := s.sweeps.take(); err != nil {
			return err
		}
		defer s.sweeps.give()
	}
	plan, err := s.planSweep(ctx, request.Sweep, rank)
	if err == nil && request.Resume != nil {
		err = p.send(wire.Reset{Reason: "a sweep starts again from its first point"})
	}
	if err != nil {
		return err
	}
	err = s.runs.Reserve(ctx, rank, plan.Bytes(), func(ctx context.Context) error {
		return plan.Run(ctx, s.runs.Options(rank), func(point sweep.Point) error {
			return p.send(wire.Swept{Point: point, Total: plan.Len()})
		})
	})
	if err != nil {
		return err
	}
	return p.send(wire.SweepDone{Notes: plan.Notes})
}

func (s *Server) planSweep(ctx context.Context, request *wire.SweepRequest, rank sim.Rank) (plan *sweep.Plan, err error) {
	experiment, err := parsing(ctx, s, rank, request.Experiment, experimentIn)
	if err != nil {
		return nil, err
	}
	err = s.runs.Do(ctx, rank, sweep.MaxBytes, func(*sim.Turn) (err error) {
		plan, err = sweep.NewPlan(experiment, request.Axes, cmp.Or(request.Seeds, 1))
		return err
	})
	return plan, err
}
