package replay_test

import (
	"fmt"
	"testing"

	"gilscope/trace"
)

func countdown(turns int) string {
	return fmt.Sprintf(`import threading
def count(n):
    while n > 0:
        n -= 1
for _ in range(2):
    threading.Thread(target=count, args=(%d,)).start()
`, turns/2)
}

// BenchmarkAMoment asks, with nothing kept, about the middle of a run.
func BenchmarkAMoment(b *testing.B) {
	for _, c := range []struct{ name, text string }{{"race", race}, {"1M", countdown(1_000_000)}, {"100M", countdown(100_000_000)}} {
		r, _ := run(b, "3.13", c.text)
		b.Run(c.name+"/variables", func(b *testing.B) {
			for b.Loop() {
				must(r.Variables(b.Context(), r.End/2, []trace.ThreadID{0, 1, 2}))
			}
		})
		b.Run(c.name+"/step", func(b *testing.B) {
			for b.Loop() {
				if _, _, err := r.Step(b.Context(), nil, r.End/2, true, everywhere); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
