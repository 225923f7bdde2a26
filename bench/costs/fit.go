package main

import (
	_ "embed" // for the programs
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
	"gilscope/python/pythontest"
	"gilscope/python/vm"
)

var (
	//go:embed operations.txt
	operations string
	//go:embed setup.py
	setup string
	//go:embed measure.py
	measure string
)

const tablePath = "python/cost/table.txt"

var configs = map[string]vm.Config{
	"2.7": {Dialect: compile.Python27}, "3.9": {Dialect: compile.Python39}, "3.13": {Dialect: compile.Python313},
	"3.14t": {Dialect: compile.Python314, FreeThreaded: true},
}

// standIns have the names of native functions that need a simulated machine, and do nothing.
var standIns = func() map[string]func() *object.Module {
	nothing := func(*object.Thread, []object.Value) object.Value { return object.None }
	thread := object.NewModule("threading")
	for function, name := range map[string]string{"Lock": "lock", "RLock": "RLock"} {
		class := object.NewType(name)
		for _, method := range []string{"acquire", "release", "__enter__", "__exit__"} {
			class.Define(method+"(self, /, *args)", nothing)
		}
		thread.Define(function+"()", func(*object.Thread, []object.Value) object.Value { return object.Of(&standIn{class}) })
	}
	return map[string]func() *object.Module{"threading": func() *object.Module { return thread }}
}()

type standIn struct{ class *object.Type }

func (s *standIn) Type() *object.Type { return s.class }
func (*standIn) Walk(*object.Walker)  {}

// A sample is one statement of operations.txt, in its loop.
type sample struct {
	statement, loop string
	isTop           bool
	weight          float64
	real            float64   // picoseconds of a turn
	counts          []float64 // of each class in a turn
}

func indent(text string) string { return " " + strings.ReplaceAll(text, "\n", "\n ") }

func readSamples() (samples []sample, natives []string) {
	// Every cost is scaled by the countdown, so it must fit best.
	samples = []sample{{statement: "the countdown", loop: "n += 1000\nwhile n > 1000: n -= 1", weight: 100}}
	for line := range strings.Lines(operations) {
		line = strings.TrimSpace(line)
		if native, rest, ok := strings.Cut(line, " | "); ok && !strings.Contains(native, " ") {
			line = rest
			if !slices.Contains(natives, native) {
				natives = append(natives, native)
			}
		}
		if line[0] == '#' {
			continue
		}
		body, isTop := strings.CutPrefix(strings.ReplaceAll(line, `\n`, "\n"), "top ")
		body, isMixed := strings.CutPrefix(body, "mixed ")
		s := sample{statement: line, loop: "for i in range(1000, 1000 + n):\n" + indent(body), isTop: isTop, weight: 1}
		if isMixed {
			s.weight = 10
		}
		samples = append(samples, s)
	}
	return samples, natives
}

// program defines work(n), or for the top of a module the text TOP.
func (s *sample) program(version string) string {
	prelude := setup
	if version == "2.7" {
		prelude, _, _ = strings.Cut(setup, "# Python 3 only")
	}
	if s.isTop {
		return fmt.Sprintf("%s\nTOP = %q\n", prelude, s.loop)
	}
	locals := strings.Split(setup, `"""`)[1]
	return prelude + "\ndef work(n):" + indent(locals+s.loop) + "\n"
}

// count finds how often a turn of the loop meets each class, by simulating it with one class costing anything at a time.
func (s *sample) count(version string) error {
	const turns, unit = 4, 1_000_000
	start := &pythontest.Run{Config: configs[version]}
	start.Config.Natives = standIns
	err := start.Start(s.program(""))
	if err != nil {
		return err
	}
	var codes [2]*compile.Code
	for i := range codes {
		source := fmt.Sprintf("work(%d)", i*turns)
		if s.isTop {
			source = fmt.Sprintf("n = %d\n%s", i*turns, s.loop)
		}
		codes[i], err = compile.Compile("main.py", source, start.Config.Dialect)
		if err != nil {
			return err
		}
	}
	// costOf returns the count of some classes together, so that most can be ruled out at once.
	costOf := func(from, to int) float64 {
		config := start.Config
		config.Costs = make(cost.Table, len(cost.Names))
		for class := from; class < to; class++ {
			config.Costs[class] = unit
		}
		var times [2]int64
		for i, code := range codes {
			t := start.Machine.Clone(config).NewThread()
			t.Grant(object.Unlimited, object.Unlimited)
			if failure := t.RunMain(code); failure != nil {
				err = failure
			}
			times[i], _ = t.Used()
		}
		return float64(times[1]-times[0]) * 1000 / unit / turns
	}
	s.counts = make([]float64, len(cost.Names))
	floor := costOf(0, 0) // each op takes at least a picosecond
	var search func(from, to int)
	search = func(from, to int) {
		n := costOf(from, to) - floor
		if n > 0.1 && to-from == 1 {
			s.counts[from] = n
		} else if n > 0.1 {
			search(from, (from+to)/2)
			search((from+to)/2, to)
		}
	}
	search(0, len(s.counts))
	return err
}

func (s *sample) predict(costs []float64) (time float64) {
	for class, n := range s.counts {
		time += n * costs[class]
	}
	return time
}

// least keeps each cost above 0, so that all work uses up a budget.
func least(class cost.Class) float64 {
	if class == cost.Byte {
		return 10
	}
	return 200
}

// solve returns the costs, none negative, with the least squares of relative errors.
// A class that no sample meets keeps its cost in fallback.
func solve(samples []sample, fallback cost.Table) []float64 {
	const ridge = 0.005
	costs := make([]float64, len(cost.Names))
	predicted := make([]float64, len(samples))
	for range 3000 {
		for class := range costs {
			var slope, curve float64
			for i, s := range samples {
				share := s.counts[class] / s.real
				slope += s.weight * share * (1 - predicted[i]/s.real)
				curve += s.weight * share * share
			}
			if cost.Class(class) >= cost.Classes { // functions that are timed only together share their time
				slope, curve = slope-ridge*curve*costs[class], curve+ridge*curve
			}
			next := float64(fallback[class])
			if curve > 0 && cost.Class(class) != cost.Nanosecond {
				next = costs[class] + slope/curve
			}
			next = max(next, least(cost.Class(class)))
			for i, s := range samples {
				predicted[i] += s.counts[class] * (next - costs[class])
			}
			costs[class] = next
		}
	}
	return costs
}

func fit(pythons []interpreter) error {
	samples, natives := readSamples()
	tables := map[string]cost.Table{}
	for _, version := range cost.Versions {
		tables[version] = cost.Measured(version)
	}
	if !slices.Equal(natives, cost.Names[cost.Classes:]) {
		fmt.Println("The native functions have changed. The table now has their rows: run this again.")
		return write(slices.Concat(cost.Names[:cost.Classes], natives), tables)
	}
	for _, python := range pythons {
		if tables[python.version] == nil {
			return fmt.Errorf("the table has only the versions %s", strings.Join(cost.Versions, ", "))
		}
		table, err := fitOne(python, samples, tables["3.9"])
		if err != nil {
			return err
		}
		tables[python.version] = table
	}
	return write(cost.Names, tables)
}

func fitOne(python interpreter, samples []sample, fallback cost.Table) (cost.Table, error) {
	var programs []string
	for _, s := range samples {
		programs = append(programs, s.program(python.version))
	}
	var nanoseconds []float64
	err := python.ask(measure, programs, &nanoseconds)
	if err != nil {
		return nil, err
	}
	var measured []sample
	for i, s := range samples {
		if nanoseconds[i] <= 0 {
			continue
		}
		s.real = nanoseconds[i] * 1000
		if err := s.count(python.version); err != nil {
			return nil, fmt.Errorf("%s: %w", s.statement, err)
		}
		measured = append(measured, s)
	}
	costs := solve(measured, fallback)
	var total float64
	for _, s := range measured {
		miss := s.predict(costs)/s.real - 1
		total += math.Abs(miss)
		if math.Abs(miss) > 0.25 {
			fmt.Printf("%+5.0f%% of %7.0f ns  %s\n", 100*miss, s.real/1000, s.statement)
		}
	}
	fmt.Printf("%s: %d statements, mean error %.1f%%; the countdown takes %.1f ns\n",
		python.version, len(measured), 100*total/float64(len(measured)), nanoseconds[0])
	table := make(cost.Table, len(costs))
	for class, picoseconds := range costs {
		table[class] = int64(math.Round(picoseconds/10) * 10)
	}
	return table, nil
}

func write(names []string, tables map[string]cost.Table) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%-20s", "picoseconds")
	for _, version := range cost.Versions {
		fmt.Fprintf(&text, "%8s", version)
	}
	for _, name := range names {
		fmt.Fprintf(&text, "\n%-20s", name)
		class := slices.Index(cost.Names, name)
		if class < 0 {
			class = int(cost.Native)
		}
		for _, version := range cost.Versions {
			fmt.Fprintf(&text, " %7d", tables[version][class])
		}
	}
	return os.WriteFile(tablePath, []byte(text.String()+"\n"), 0o644)
}
