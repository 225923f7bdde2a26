// Command predict checks gilscope's advice against real programs. It records each
// in bench/programs several times, really applies the fixes, and compares the gains.
// Run it from the top of the repository, on an idle machine.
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

	"gilscope/sim/predict/remedy"
)

// A program prints one figure: a rate, or a mean delay. Its fixes are kinds of fix, as their ids begin.
type program struct {
	name  string
	fixes []string
}

var programs = []program{
	{"hash_pipeline", []string{"process", "interval"}},
	{"heartbeat", []string{"cheaper", "process"}},
	{"http_server", []string{"offload", "interval"}},
	{"async_executor", []string{"process"}},
	{"queue_consumers", []string{"process", "interval"}},
	{"many_loggers", []string{"fewer-releases", "threads"}},
	{"dask_apply", []string{"process", "cheaper"}},
	{"thumbnails", []string{"process", "cheaper"}},
	{"data_loader", []string{"process"}},
	{"connection_pool", []string{"connections"}},
	{"phases", []string{"threads"}},
	{"tiny_tasks", []string{"batch"}},
	{"release_per_row", []string{"fewer-releases", "threads"}},
	{"busy_poll", []string{"stop-polling"}},
	{"stalled_loop", []string{"off-loop"}},
	{"large_heap", []string{"gc-freeze"}},
	{"slow_lock", []string{"shorter-lock"}},
}

type bench struct {
	gilscope, python, dir string
	seconds               float64
	runs, recordings      int

	table strings.Builder
	// errors has one entry for each number given, and spreads one for each fix that got several.
	errors, spreads []float64
	// firsts has the measured gain of each recording's first fix, or zero if it was not applied.
	firsts []float64
}

func main() {
	var b bench
	flag.StringVar(&b.gilscope, "gilscope", "./gilscope", "the `program` to test")
	flag.StringVar(&b.python, "python", "python3", "the `interpreter`: 3.10 or later, with a GIL, dask, pandas, Pillow and SQLAlchemy")
	flag.Float64Var(&b.seconds, "seconds", 1, "the length of each run")
	flag.IntVar(&b.runs, "runs", 3, "the runs of each fix, whose median counts")
	flag.IntVar(&b.recordings, "recordings", 5, "the recordings of each program")
	flag.StringVar(&b.dir, "keep", "", "keep recordings and measurements in this `directory`, and use those that are there")
	page := flag.String("page", "docs/evidence/predictions.md", "the `file` whose table is replaced, unless programs are named")
	flag.Parse()
	if err := b.run(*page, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(page string, only []string) (err error) {
	if b.dir == "" {
		b.dir, err = os.MkdirTemp("", "predict")
		if err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	b.table.WriteString("| Program | Fix | Offered | First | Numbered | Predicted gain | Measured gain (range) | Worst error |\n" +
		"|---|---|---|---|---|---|---|---|\n")
	for _, p := range programs {
		if len(only) > 0 && !slices.Contains(only, p.name) {
			continue
		}
		if err := b.check(p); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	if len(only) > 0 {
		fmt.Print(b.table.String())
		return nil
	}
	b.sumUp()
	fmt.Print(b.table.String())
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	const begin, end = "<!-- bench/predict -->\n", "<!-- end -->"
	text = regexp.MustCompile(`(?s)`+begin+`.*?`+end).ReplaceAllLiteral(text, []byte(begin+b.table.String()+end))
	return os.WriteFile(page, text, 0o644)
}

func (b *bench) sumUp() {
	var helped, harmed, untried int
	for _, gain := range b.firsts {
		switch {
		case gain == 0:
			untried++
		case gain > 1.05:
			helped++
		case gain < 0.95:
			harmed++
		}
	}
	fmt.Fprintf(&b.table, "\nOf %d recordings, the first fix helped by over 5%% in %d and did harm in %d; in %d it was none of those above.\n",
		len(b.firsts), helped, harmed, untried)
	if len(b.spreads) > 0 {
		fmt.Fprintf(&b.table, "The %d numbers have a median error of %.0f%%, and the worst is %.0f%%. ",
			len(b.errors), 100*median(b.errors), 100*slices.Max(b.errors))
		fmt.Fprintf(&b.table, "Those for one fix differ by at most %.0f%%.\n", 100*slices.Max(b.spreads))
	}
}

func (b *bench) check(p program) error {
	var lists [][]remedy.Fix
	for i := range b.recordings {
		fixes, err := b.advise(p, i)
		if err != nil {
			return err
		}
		lists = append(lists, fixes)
	}
	gains, err := b.measure(p)
	if err != nil {
		return err
	}
	for _, fixes := range lists {
		first := 0.0
		if len(fixes) > 0 && gains[kindOf(fixes[0])] != nil {
			first = median(gains[kindOf(fixes[0])])
		}
		b.firsts = append(b.firsts, first)
	}
	for _, kind := range p.fixes {
		b.row(p, kind, lists, gains[kind])
	}
	return nil
}

func kindOf(f remedy.Fix) string {
	kind, _, _ := strings.Cut(f.ID, "=")
	return kind
}

func (b *bench) row(p program, kind string, lists [][]remedy.Fix, measured []float64) {
	var offered, first int
	var predicted []float64
	worst := 0.0
	for _, fixes := range lists {
		i := slices.IndexFunc(fixes, func(f remedy.Fix) bool { return kindOf(f) == kind })
		if i < 0 {
			continue
		}
		offered++
		if i == 0 {
			first++
		}
		if len(fixes[i].Effects) > 0 {
			gain := fixes[i].Effects[0].Gain
			miss := math.Abs(gain/median(measured) - 1)
			predicted, b.errors, worst = append(predicted, gain), append(b.errors, miss), max(worst, miss)
		}
	}
	prediction, miss := "", ""
	if len(predicted) > 0 {
		prediction, miss = span(predicted), fmt.Sprintf("%.0f%%", 100*worst)
		b.spreads = append(b.spreads, slices.Max(predicted)/slices.Min(predicted)-1)
	}
	fmt.Fprintf(&b.table, "| `%s` | `%s` | %d | %d | %d | %s | %.3g (%s) | %s |\n",
		p.name, kind, offered, first, len(predicted), prediction, median(measured), span(measured), miss)
}

func span(values []float64) string {
	return fmt.Sprintf("%.3g to %.3g", slices.Min(values), slices.Max(values))
}

// advise returns the fixes for one recording of a program.
func (b *bench) advise(p program, number int) ([]remedy.Fix, error) {
	recording := filepath.Join(b.dir, fmt.Sprintf("%s-%d.gil", p.name, number))
	if _, err := os.Stat(recording); err != nil {
		_, err = output(b.gilscope, append([]string{"record", "-o", recording, "--", b.python}, b.arguments(p, "")...)...)
		if err != nil {
			return nil, err
		}
	}
	var report struct {
		WhatIf remedy.Advice `json:"what_if"`
	}
	printed, err := output(b.gilscope, "report", "--json", recording)
	if err == nil {
		err = json.Unmarshal(printed, &report)
	}
	return report.WhatIf.Fixes, err
}

func (b *bench) arguments(p program, fix string) []string {
	return []string{filepath.Join("bench", "programs", p.name+".py"), "--seconds", fmt.Sprint(b.seconds), "--fix", fix}
}

// measure returns each fix's gains over the program as it is. Their runs alternate, without the recorder.
func (b *bench) measure(p program) (map[string][]float64, error) {
	gains := map[string][]float64{}
	for run := range b.runs {
		before, err := b.speed(p, "", run)
		if err != nil {
			return nil, err
		}
		for _, fix := range p.fixes {
			after, err := b.speed(p, fix, run)
			if err != nil {
				return nil, err
			}
			gains[fix] = append(gains[fix], after/before)
		}
	}
	return gains, nil
}

// speed is a run's rate, or one over its delay.
func (b *bench) speed(p program, fix string, run int) (float64, error) {
	kept := filepath.Join(b.dir, fmt.Sprintf("%s-%s-%d.json", p.name, fix, run))
	printed, err := os.ReadFile(kept)
	if err != nil {
		printed, err = output(b.python, b.arguments(p, fix)...)
		if err == nil {
			err = os.WriteFile(kept, printed, 0o644)
		}
	}
	var figure struct {
		Rate  float64 `json:"rate"`
		Delay float64 `json:"delay_s"`
	}
	if err == nil {
		err = json.Unmarshal(printed, &figure)
	}
	if figure.Delay > 0 {
		return 1 / figure.Delay, err
	}
	return figure.Rate, err
}

func output(name string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	command := exec.Command(name, args...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &complaints)
	}
	return printed, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
