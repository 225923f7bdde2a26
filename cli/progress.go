package cli

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"gilscope/internal/words"
)

// A progress shows on a terminal that long work is going on. Short work ends before it appears.
type progress struct {
	share atomic.Uint64 // the bits of a float64
	// stop erases the line. say writes one above it, and nothing if there is no terminal.
	stop func()
	say  func(line string)
}

func (a *app) startProgress(doing words.ID) *progress {
	p := &progress{stop: func() {}, say: func(string) {}}
	if file, is := a.stderr.(*os.File); !is || !term.IsTerminal(int(file.Fd())) {
		return p
	}
	p.say = func(line string) { fmt.Fprintf(a.stderr, "\r%-60s\n", printable(line)) }
	var drawing sync.WaitGroup
	stopped := make(chan struct{})
	drawing.Go(func() {
		start, width := time.Now(), 0
		for pause := time.Second; ; pause = time.Second / 5 {
			select {
			case <-time.After(pause):
				line := p.line(a.language.Say(doing), time.Since(start))
				width = max(width, len(line))
				fmt.Fprintf(a.stderr, "\r%-*s", width, line)
			case <-stopped:
				if width > 0 {
					fmt.Fprintf(a.stderr, "\r%*s\r", width, "")
				}
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

// set takes the share done, from 0 to 1.
func (p *progress) set(share float64) { p.share.Store(math.Float64bits(min(share, 1))) }

func (p *progress) line(doing string, elapsed time.Duration) string {
	const cells = 30
	share, clock := math.Float64frombits(p.share.Load()), elapsed.Truncate(time.Second)
	if share <= 0 {
		return fmt.Sprintf("%s %v", doing, clock)
	}
	return fmt.Sprintf("%s [%-*s] %3.0f%% %v", doing, cells, strings.Repeat("=", int(share*cells)), 100*share, clock)
}
