// Package traffic shares out memory among connections.
//
// A connection is charged for itself, and for each request, message and answer
// while the server holds it. No client can keep that memory from others by
// being slow, and none has to wait for it: when the pool is full, the
// connection that has cost the most is dropped. The cost is bytes times time,
// and time spent waiting for the client counts for most. So stalled and idle
// connections go first, and a prompt request last. A websocket that holds
// nothing is never dropped.
package traffic

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"gilscope/server/wire"
)

const (
	// ConnBytes is about what a connection takes in buffers and stacks.
	ConnBytes = 48 << 10
	// headerFactor is about the most memory that a byte of a request's header takes once it is parsed.
	headerFactor = 24
	// waitWeight is how much more the time spent waiting for a client costs than other time.
	waitWeight = 100
	// socketAge is the most that a websocket's silence counts for, since a follower may rightly be idle for an hour.
	socketAge = time.Second
	// lastWrite is how long a dropped connection may take to send the reason.
	lastWrite = 100 * time.Millisecond
)

// A Pool is the memory of all connections.
type Pool struct {
	limit int64
	full  error

	mu    sync.Mutex // guards every Conn too
	bytes int64
	conns map[*Conn]bool
}

// NewPool returns a pool of so many bytes.
func NewPool(limit int64) *Pool {
	full := wire.NewProblem(wire.Busy,
		"server.connection_memory", limit>>20)
	return &Pool{limit: limit, full: full, conns: map[*Conn]bool{}}
}

// Bytes is what the connections are charged now.
func (p *Pool) Bytes() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.bytes
}

// makeRoom drops connections until the rest fit. It needs the lock.
func (p *Pool) makeRoom() {
	for now := time.Now(); p.bytes > p.limit; {
		var victim *Conn
		highest := 0.0
		for c := range p.conns {
			cost := c.cost(now)
			if cost > highest {
				victim, highest = c, cost
			}
		}
		if victim == nil {
			return
		}
		victim.drop(p.full)
	}
}

// Listen returns a listener whose connections draw on the pool. The http.Server
// that takes them must have Admit as its ConnContext.
func (p *Pool) Listen(inner net.Listener) net.Listener { return listener{inner, p} }

type listener struct {
	net.Listener
	pool *Pool
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &Conn{Conn: conn, pool: l.pool}, nil
}

type connKey struct{}

// Admit begins to charge a connection, and returns a context that ends if it is dropped.
func Admit(ctx context.Context, conn net.Conn) context.Context {
	c := conn.(*Conn)
	c.ctx, c.end = context.WithCancelCause(context.WithValue(ctx, connKey{}, c))
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns[c] = true
	p.bytes += ConnBytes
	c.restart()
	p.makeRoom()
	return c.ctx
}

// AdmitLocal is Admit for a client within this process. The Conn must be closed, and carries no bytes.
func (p *Pool) AdmitLocal(ctx context.Context) context.Context {
	unused, _ := net.Pipe()
	return Admit(ctx, &Conn{Conn: unused, pool: p})
}

// ConnOf returns the connection of a request's context.
func ConnOf(ctx context.Context) *Conn { return ctx.Value(connKey{}).(*Conn) }

type phase int

const (
	betweenRequests phase = iota
	visitorsRequest
	presentersRequest
	websocket
)

// A Conn is a connection that is charged for its memory.
type Conn struct {
	net.Conn
	pool *Pool
	ctx  context.Context
	end  context.CancelCauseFunc

	phase phase
	held  int64 // beyond ConnBytes
	// The clock of its cost runs from since. Of that time, waited has gone on
	// the client, as has all since waitBegan if there are waiters.
	since, waitBegan time.Time
	waited           time.Duration
	waiters          int
	dropped          error
}

func (c *Conn) restart() {
	c.since = time.Now()
	c.waitBegan, c.waited = c.since, 0
}

func (c *Conn) cost(now time.Time) float64 {
	bytes, age, waited := ConnBytes+c.held, now.Sub(c.since), c.waited
	if c.waiters > 0 || c.phase == betweenRequests {
		waited += now.Sub(c.waitBegan)
	}
	switch c.phase {
	case websocket:
		bytes, age = c.held, min(age, socketAge)
	case presentersRequest:
		bytes = 0
	case betweenRequests, visitorsRequest:
	}
	return float64(bytes) * float64(1+age+waitWeight*waited)
}

// BeginRequest must be followed by EndRequest. The presenter's request is never dropped for room.
func (c *Conn) BeginRequest(presenter bool) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.phase = visitorsRequest
	if presenter {
		c.phase = presentersRequest
	}
	c.restart()
}

// EndRequest gives back all that the request was charged.
func (c *Conn) EndRequest() {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.phase = betweenRequests
	c.charge(-c.held)
	c.restart()
}

// BecomeSocket makes a request a websocket. Its header stays in memory, but ConnBytes allows for a usual one.
func (c *Conn) BecomeSocket() {
	const usualHeader = 1 << 10 * headerFactor
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.phase = websocket
	c.charge(-min(c.held, usualHeader))
}

// Charge adds bytes to what the connection holds, or gives them back if they are
// negative. It fails if the connection has been dropped, now or before.
func (c *Conn) Charge(bytes int64) error {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.charge(bytes)
	return c.dropped
}

func (c *Conn) charge(bytes int64) {
	p := c.pool
	if !p.conns[c] {
		return
	}
	if c.phase == websocket && c.waiters == 0 {
		c.restart() // Only the current message counts.
	}
	c.held += bytes
	p.bytes += bytes
	switch {
	case bytes <= 0:
	case c.held > p.limit/2 && c.phase != presentersRequest:
		c.drop(p.full) // A newcomer has cost nothing yet, and would push out all the others.
	default:
		p.makeRoom()
	}
}

// Await does something that waits for the client.
func (c *Conn) Await(wait func()) {
	c.countWaiter(1)
	defer c.countWaiter(-1)
	wait()
}

func (c *Conn) countWaiter(change int) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	now := time.Now()
	if c.waiters > 0 {
		c.waited += now.Sub(c.waitBegan)
	}
	c.waiters += change
	c.waitBegan = now
}

// Drop ends the connection's context, and frees whoever waits on it. Its memory
// then counts as free. Reads fail from now on, but a short answer can still be written.
func (c *Conn) Drop(why error) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.drop(why)
}

func (c *Conn) drop(why error) {
	p := c.pool
	if p.conns[c] {
		delete(p.conns, c)
		p.bytes -= ConnBytes + c.held
		c.dropped = why
		c.end(why)
		_ = c.SetDeadline(time.Now()) // It may have been closed.
	}
}

// Dropped returns why the connection was dropped or closed, or else nil.
func (c *Conn) Dropped() error { return c.Charge(0) }

// Read implements net.Conn. What comes between requests is the next one's header.
func (c *Conn) Read(buffer []byte) (n int, err error) {
	if c.Dropped() == nil {
		n, err = c.Conn.Read(buffer)
	}
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	if c.phase == betweenRequests {
		c.charge(int64(n) * headerFactor)
	}
	if c.dropped != nil {
		// net/http takes an error of any other type for a malformed request.
		return 0, &net.OpError{Op: "read", Net: "tcp", Err: c.dropped}
	}
	return n, err
}

// Write implements net.Conn.
func (c *Conn) Write(data []byte) (n int, err error) {
	if c.Dropped() != nil {
		_ = c.SetWriteDeadline(time.Now().Add(lastWrite))
	}
	c.Await(func() { n, err = c.Conn.Write(data) })
	return n, err
}

// CloseWrite lets net/http end an answer cleanly while the client still sends.
func (c *Conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return errors.ErrUnsupported
}

// Close implements net.Conn.
func (c *Conn) Close() error {
	c.Drop(context.Canceled)
	return c.Conn.Close()
}
