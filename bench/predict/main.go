// Command predict checks gilscope's predictions against real programs. For each
// in bench/programs it records a run, predicts two fixes, applies them and
// measures. Run it from the top of the repository, on an idle machine.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/predict/remedy"
)

// A program prints one figure about one thread: its rate, or its mean delay.
type program struct {
	name, thread string
	fixes        [2]fix
}

// A fix has an id in gilscope's advice, or the start of one, and an argument that makes the program apply it.
type fix struct{ id, argument string }

func programs() []program {
	interval := fix{"interval=1ms", "interval=0.001"}
	process := func(thread string) fix { return fix{"process=" + thread, "process"} }
	return []program{
		{"http_server", "Thread (process_request_thread)", [2]fix{interval, {"offload", "offload"}}},
		{"async_executor", "MainThread", [2]fix{interval, process("executor")}},
		{"queue_consumers", "consumer", [2]fix{interval, process("indexer")}},
		{"hash_pipeline", "packer", [2]fix{interval, process("parser")}},
		{"many_loggers", "worker", [2]fix{{"threads=1", "threads=1"}, {"pin", "pin"}}},
		{"heartbeat", "heartbeat", [2]fix{interval, process("loader")}},
	}
}

type bench struct {
	gilscope, python, dir string
	seconds               float64
	runs                  int

	table  strings.Builder
	errors []float64
	ranked int
}

func main() {
	var b bench
	flag.StringVar(&b.gilscope, "gilscope", "./gilscope", "the `program` to test")
	flag.StringVar(&b.python, "python", "python3", "the `interpreter`: 3.10 or later, with a GIL")
	flag.Float64Var(&b.seconds, "seconds", 1, "the length of each measured run; a recording is twice that")
	flag.IntVar(&b.runs, "runs", 3, "the runs of each fix, whose median counts")
	flag.StringVar(&b.dir, "keep", "", "keep the recordings in this `directory`")
	page := flag.String("page", "docs/evidence/predictions.md", "the `file` whose table is replaced, or nothing")
	flag.Parse()
	if err := b.run(*page); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(page string) (err error) {
	if b.dir == "" {
		b.dir, err = os.MkdirTemp("", "predict")
		if err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	b.table.WriteString("| Program | Recorded | Replay's error | Fix | Predicted | Measured (range) | Error | Better fix first |\n" +
		"|---|---|---|---|---|---|---|---|\n")
	for _, p := range programs() {
		if err := b.check(p); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	fmt.Fprintf(&b.table, "\nThe median error is %.0f%% and the worst %.0f%%. The better fix came first for %d of %d programs.\n",
		100*median(b.errors), 100*slices.Max(b.errors), b.ranked, len(programs()))
	fmt.Print(b.table.String())
	if page == "" {
		return nil
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	const begin, end = "<!-- bench/predict -->\n", "<!-- end -->"
	text = regexp.MustCompile(`(?s)`+begin+`.*?`+end).ReplaceAllLiteral(text, []byte(begin+b.table.String()+end))
	return os.WriteFile(page, text, 0o644)
}

// A figure is what a program prints. It sets one of the two.
type figure struct {
	Rate  float64 `json:"rate"`
	Delay float64 `json:"delay_s"`
}

func (f figure) write(value float64) string {
	if f.Delay > 0 {
		return words.FormatSeconds(value)
	}
	return words.FormatNumber(value) + "/s"
}

func (b *bench) check(p program) error {
	script, recording := filepath.Join("bench", "programs", p.name+".py"), filepath.Join(b.dir, p.name+".gil")
	var recorded figure
	var advice remedy.Advice
	err := output(&recorded, b.gilscope, "record", "-o", recording, "--", b.python, script, "--seconds", fmt.Sprint(2*b.seconds))
	if err != nil {
		return err
	}
	if err := output(&advice, b.gilscope, "derive", "--json", "--for", p.thread, recording); err != nil {
		return err
	}
	match := fmt.Sprintf("%.0f%%", 100*advice.Match.Error)
	if !advice.Match.Good {
		match += ", weak"
	}

	var rows [2]string
	var ranks [2]int
	var measured [2][]float64
	for i, f := range p.fixes {
		ranks[i] = slices.IndexFunc(advice.Fixes, func(offered remedy.Fix) bool { return strings.HasPrefix(offered.ID, f.id) })
		if ranks[i] < 0 {
			return fmt.Errorf("the fix %s was not offered", f.id)
		}
		predicted, err := predict(&advice, advice.Fixes[ranks[i]].Effects[0], recorded)
		if err != nil {
			return err
		}
		for range b.runs {
			var run figure
			if err := output(&run, b.python, script, "--seconds", fmt.Sprint(b.seconds), "--fix", f.argument); err != nil {
				return err
			}
			measured[i] = append(measured[i], run.Rate+run.Delay)
		}
		miss := predicted/median(measured[i]) - 1
		b.errors = append(b.errors, math.Abs(miss))
		rows[i] = fmt.Sprintf("`%s` | %s | %s (%s to %s) | %+.0f%%", f.id, recorded.write(predicted), recorded.write(median(measured[i])),
			recorded.write(slices.Min(measured[i])), recorded.write(slices.Max(measured[i])), 100*miss)
	}
	order := "no"
	firstIsBetter := median(measured[0]) > median(measured[1]) == (recorded.Rate > 0)
	if firstIsBetter == (ranks[0] < ranks[1]) {
		order = "yes"
		b.ranked++
	}
	fmt.Fprintf(&b.table, "| `%s` | %s | %s | %s | %s |\n| | | | %s | |\n",
		p.name, recorded.write(recorded.Rate+recorded.Delay), match, rows[0], order, rows[1])
	return nil
}

// predict gives an effect in the program's own terms. A turn need not be what
// the program counts, so the recorded run, which has both, converts a rate.
func predict(advice *remedy.Advice, effect remedy.Effect, recorded figure) (float64, error) {
	for _, t := range advice.Match.Threads {
		switch {
		case t.Name != effect.Thread:
		case effect.Measure == remedy.Delay && recorded.Delay > 0:
			return effect.After, nil
		case effect.Measure == remedy.Rate && recorded.Rate > 0:
			return effect.After * recorded.Rate / t.Rate.Recorded, nil
		case effect.Measure == remedy.Delay && recorded.Rate > 0:
			// Threads that wait only at a lock are judged by their delay, which is then their whole turn.
			return recorded.Rate * effect.Before / effect.After, nil
		}
	}
	return 0, fmt.Errorf("gilscope predicts the %s of %s, which the program does not print", effect.Measure, effect.Thread)
}

// output runs a command, and decodes what it prints.
func output(into any, name string, args ...string) error {
	var complaints bytes.Buffer
	command := exec.Command(name, args...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, &complaints)
	}
	return json.Unmarshal(printed, into)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
