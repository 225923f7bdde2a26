package server

import (
	"sync"
	"time"

	"gilscope/internal/load"
	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/server/wire"
)

const hostLoadPeriod = 500 * time.Millisecond

// hostLoad samples this machine once for all sockets, and not at all while there are none.
type hostLoad struct {
	mu   sync.Mutex
	next *hostSample // the one being taken, if any
}

type hostSample struct {
	taken chan struct{}
	wire.HostLoad
}

func (s *Server) nextHostSample() *hostSample {
	h := &s.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.next == nil {
		sample := &hostSample{taken: make(chan struct{})}
		h.next = sample
		s.work.Go(func() {
			err := panics.Catch(func() (err error) {
				sample.Cores, err = load.Host(s.closing, hostLoadPeriod)
				return err
			})
			if err != nil {
				sample.HostLoad = wire.HostLoad{Cores: []float64{}, Unavailable: err.Error(), UnavailableTexts: words.Plain(err)}
			}
			h.mu.Lock()
			defer h.mu.Unlock()
			h.next = nil
			close(sample.taken)
		})
	}
	return h.next
}

func (s *Server) sendHostLoad(p *peer) {
	// The pause lets a resuming client's request set the sequence number first.
	select {
	case <-time.After(hostLoadPeriod / 2):
	case <-p.ctx.Done():
	}
	for p.ctx.Err() == nil {
		sample := s.nextHostSample()
		select {
		case <-sample.taken:
			if s.closing.Err() == nil {
				_ = p.send(sample.HostLoad) // A failure ends p.ctx.
			}
		case <-p.ctx.Done():
		}
	}
}
