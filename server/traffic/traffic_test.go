package traffic

import (
	"net"
	"testing"
	"testing/synctest"
	"time"
)

const mib = 1 << 20

// request admits a connection whose request holds so many bytes.
func request(t *testing.T, pool *Pool, presenter bool, bytes int64) *Conn {
	end, _ := net.Pipe()
	c := &Conn{Conn: end, pool: pool}
	Admit(t.Context(), c)
	t.Cleanup(func() { _ = c.Close() })
	c.BeginRequest(presenter)
	_ = c.Charge(bytes) // The tests ask who was dropped.
	return c
}

// stall writes to a client that never reads.
func stall(c *Conn) *Conn {
	go func() { _, _ = c.Write([]byte("x")) }()
	return c
}

func TestWhoGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(10 * mib)
		presenter := stall(request(t, pool, true, 2*mib))
		follower := request(t, pool, false, 0)
		follower.BecomeSocket()
		time.Sleep(time.Hour)
		computing := request(t, pool, false, 3*mib)
		time.Sleep(10 * time.Second)
		slow := stall(request(t, pool, false, 2*mib))
		time.Sleep(time.Second)

		prompt := request(t, pool, false, 4*mib)
		if slow.Dropped() == nil || computing.Dropped() != nil {
			t.Error("the slow client did not go first, and alone")
		}
		request(t, pool, false, 3*mib)
		if computing.Dropped() == nil {
			t.Error("the oldest request did not go next")
		}
		if request(t, pool, false, 6*mib).Dropped() == nil {
			t.Error("one visitor took more than half")
		}
		for name, c := range map[string]*Conn{"presenter": presenter, "follower": follower, "prompt request": prompt} {
			if c.Dropped() != nil {
				t.Errorf("the %s was dropped", name)
			}
		}
		if want := int64(9*mib + 4*ConnBytes); pool.Bytes() != want {
			t.Errorf("%d bytes are charged, want %d", pool.Bytes(), want)
		}
	})
}
