package load

import (
	"sync"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"
)

// A Sampler tells the load of this machine's cores up to any moment, such as the end of a run.
type Sampler struct {
	mu       sync.Mutex
	readings []reading
	err      error // of the latest reading
}

type reading struct {
	at    time.Time
	cores []cpu.TimesStat
}

// NewSampler takes the first reading.
func NewSampler() *Sampler {
	s := &Sampler{}
	s.Sample()
	return s
}

// Sample returns each core's busy share since the latest call that is at least
// ShortestPeriod ago. It returns nil if there was none, or the load cannot be read.
func (s *Sampler) Sample() (shares []float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var cores []cpu.TimesStat
	cores, s.err = cpu.Times(true)
	if s.err != nil {
		return nil
	}
	// A ticker's calls may come a little less than its period apart.
	const shortest = ShortestPeriod * 9 / 10
	s.readings = append(s.readings, reading{time.Now(), cores})
	for len(s.readings) > 1 && time.Since(s.readings[1].at) >= shortest {
		s.readings = s.readings[1:]
	}
	since := s.readings[0]
	if time.Since(since.at) < shortest || len(since.cores) != len(cores) {
		return nil
	}
	for i, core := range cores {
		busy, idle := split(core)
		busyBefore, idleBefore := split(since.cores[i])
		busy, idle = max(busy-busyBefore, 0), max(idle-idleBefore, 0)
		if busy+idle == 0 {
			return nil
		}
		shares = append(shares, busy/(busy+idle))
	}
	return shares
}

func split(t cpu.TimesStat) (busy, idle float64) {
	return t.User + t.Nice + t.System + t.Irq + t.Softirq + t.Steal, t.Idle + t.Iowait
}
