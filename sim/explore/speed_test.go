package explore

import (
	"fmt"
	"testing"

	"gilscope/python/compile"
	"gilscope/sim/schedule"
)

func lockedAdders(threads string, times int) string {
	const source = "class Counter:\n    value = 0\ncounter, lock = Counter(), threading.Lock()\n" +
		"def add():\n    for _ in range(%d):\n        with lock:\n            counter.value += 1"
	return threaded(fmt.Sprintf(source, times), threads, "print(counter.value)")
}

func BenchmarkSearch(b *testing.B) {
	for name, source := range map[string]string{
		"2x2": lockedAdders("add, add", 2), "3x3": lockedAdders("add, add, add", 3), "million": counter(1_000_000),
	} {
		b.Run(name, func(b *testing.B) {
			schedules := 0
			for b.Loop() {
				schedules += explored(b, "3.9", source).Schedules
			}
			b.ReportMetric(float64(schedules)/b.Elapsed().Seconds(), "schedules/s")
		})
	}
}

// BenchmarkSchedule leaves out the start of a search: it repeats the few schedules of a small program, on every core.
func BenchmarkSchedule(b *testing.B) {
	p, err := load(experiment(b, "3.13", lockedAdders("add, add", 2)))
	if err != nil {
		b.Fatal(err)
	}
	b.RunParallel(func(more *testing.PB) {
		s := &search{
			program: p, racy: map[*compile.Instruction]bool{}, turns: map[uint64]int{}, outcomes: map[string]*Outcome{},
		}
		w := &worker{search: s, machine: schedule.NewMachine(p, nil)}
		defer w.machine.Close()
		for more.Next() {
			if s.agenda.size == 0 {
				s.agenda.add(task{}, 0)
			}
			tasks := s.agenda.take(1)
			s.merge(tasks, []result{w.try(tasks[0])})
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "schedules/s")
}
