package stream

import (
	"math"
	"sync"

	"gilscope/server/wire"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/tile"
)

const (
	// stripsMax bounds the memory of a subscription. It is about four screens of 4K, full of lanes.
	stripsMax = 8192
	laneBytes = 32
	// lanesPerMessage keeps a message near 150 KB, so that a newer view soon gets its turn.
	lanesPerMessage = 32

	unlimited = math.MaxInt32
	// These stand for the round of a strip that will never change: one that was sent, and one that the client lists.
	final = math.MaxInt - 1
	held  = math.MaxInt
)

// A strip is one lane of one tile.
type strip struct {
	key  tile.Key
	lane string
}

// A Subscription is what a client draws, and how much of that it has. Only the
// latest is kept, so views that the client has left are never served. It may be
// changed while a stream reads it, and changing it never waits for the client.
type Subscription struct {
	changed chan struct{}

	mu    sync.Mutex
	tiles []wire.Strips
	// sent has the round in which each strip of the tiles was last sent, or 0.
	sent map[strip]int
	// The tiles before this position have nothing more to send in this round.
	position, round int
	credit          int
	fault           error // in the last change, until the client has been told
}

// Subscribe returns the subscription that a request for a run starts with.
func Subscribe(request *wire.Request) *Subscription {
	s := &Subscription{changed: make(chan struct{}, 1)}
	if request.Credit == 0 {
		s.credit = unlimited
	}
	s.Change(request)
	return s
}

// Change takes a request's views and credit. If the views are wrong, the stream says so and the earlier ones stay.
func (s *Subscription) Change(request *wire.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.credit += min(request.Credit, unlimited-max(s.credit, 0))
	if request.Subscribe != nil {
		s.fault = s.replace(request.Subscribe)
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Bytes is about the subscription's memory. A nil one has none.
func (s *Subscription) Bytes() int64 {
	const stripBytes = 128
	if s == nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return int64(len(s.sent)+len(s.tiles)) * stripBytes
}

func (s *Subscription) replace(next *wire.Subscription) error {
	if err := check(next.Views); err != nil {
		return err
	}
	var tiles []wire.Strips
	sent := map[strip]int{}
	for _, view := range next.Views {
		first, last := indexesOf(view)
		for index := first; index <= last; index++ {
			wanted := wire.Strips{Key: tile.Key{Level: view.Level, Index: index}}
			for _, lane := range view.Lanes {
				id := strip{wanted.Key, lane}
				if _, listed := sent[id]; !listed {
					sent[id] = s.inFlight(id)
					wanted.Lanes = append(wanted.Lanes, lane)
				}
			}
			tiles = append(tiles, wanted)
		}
	}
	s.tiles, s.sent, s.position = tiles, sent, 0
	for _, strips := range next.Held {
		for _, lane := range strips.Lanes {
			s.mark(strip{strips.Key, lane}, held)
		}
	}
	return nil
}

// inFlight returns the round in which a strip was sent, unless the client has since listed it:
// from then on, only the client's word counts. It needs the lock.
func (s *Subscription) inFlight(id strip) int {
	if s.sent[id] == held {
		return 0
	}
	return s.sent[id]
}

func check(views []wire.Viewport) error {
	var strips int64
	for _, view := range views {
		if view.From < 0 || view.To <= view.From || view.To > spec.MaxInteger {
			return wire.NewProblem(wire.BadInput, "server.bad_subscribed_range")
		}
		if view.Level < 0 || view.Level > tile.LevelMax || len(view.Lanes) == 0 {
			return wire.NewProblem(wire.BadInput, "server.bad_subscribed_level", tile.LevelMax)
		}
		for _, lane := range view.Lanes {
			if len(lane) > laneBytes {
				return wire.NewProblem(wire.BadInput, "server.bad_subscribed_lane", lane)
			}
		}
		first, last := indexesOf(view)
		strips += min(last-first+1, stripsMax+1) * int64(len(view.Lanes))
		if strips > stripsMax {
			return wire.NewProblem(wire.TooLarge, "server.too_many_tiles", stripsMax)
		}
	}
	return nil
}

// indexesOf returns the first and last tiles that a view touches.
func indexesOf(view wire.Viewport) (first, last int64) {
	return int64(view.From>>view.Level) / tile.Bins, int64((view.To-1)>>view.Level) / tile.Bins
}

// mark notes that the client has a strip as of a round. It needs the lock.
func (s *Subscription) mark(id strip, round int) {
	if before, wanted := s.sent[id]; wanted {
		s.sent[id] = max(before, round)
	}
}

// next returns the most urgent strips up to a time that were not sent in this round, if there are any.
func (s *Subscription) next(round int, end trace.Time) (due wire.Strips, hasCredit bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if round != s.round {
		s.position, s.round = 0, round
	}
	for ; s.position < len(s.tiles); s.position++ {
		wanted := s.tiles[s.position]
		if wanted.Key.Start() > end {
			continue
		}
		for _, lane := range wanted.Lanes {
			if len(due.Lanes) < lanesPerMessage && s.sent[strip{wanted.Key, lane}] < round {
				due.Lanes = append(due.Lanes, lane)
			}
		}
		if due.Lanes != nil {
			due.Key = wanted.Key
			break
		}
	}
	return due, s.credit > 0
}

// deliver notes that a tile is being sent in a round, for one credit.
func (s *Subscription) deliver(cut tile.Tile, round int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.credit != unlimited {
		s.credit--
	}
	for _, sent := range cut.Lanes {
		if sent.Growing {
			s.mark(strip{cut.Key, sent.Lane}, round)
		} else {
			s.mark(strip{cut.Key, sent.Lane}, final)
		}
	}
}

// cancel drops the views, which cannot be served.
func (s *Subscription) cancel() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tiles, s.sent = nil, nil
}

// takeFault returns what was wrong with the last change, once.
func (s *Subscription) takeFault() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	fault := s.fault
	s.fault = nil
	return fault
}
