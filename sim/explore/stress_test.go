package explore

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
)

// GILSCOPE_STRESS asks for more runs of each program than the usual few.
func TestRealInterpretersGiveNoOtherOutcome(t *testing.T) {
	type job struct {
		Source string `json:"source"`
		// CanHang spares a long wait to be sure of a deadlock.
		CanHang bool `json:"can_hang"`
	}
	type ending struct{ Stdout, Exception, Ending string }
	runs := cmp.Or(os.Getenv("GILSCOPE_STRESS"), "10")
	generated, _ := strconv.Atoi(cmp.Or(os.Getenv("GILSCOPE_PROGRAMS"), "10"))
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		var sources []string
		for _, c := range classics(t) {
			if version != "2.7" || !strings.Contains(c.broken, "Barrier") && !strings.Contains(c.broken, "concurrent") {
				sources = append(sources, c.broken, c.mended)
			}
		}
		for seed := 0; seed < generated && version != "2.7"; seed++ {
			source := randomProgram(rand.New(rand.NewPCG(uint64(seed), 4)))
			shorter := strings.NewReplacer("sleep(1)", "sleep(1e-5)", "wait(1)", "wait(1e-5)", "timeout=1", "timeout=1e-5")
			sources = append(sources, shorter.Replace(source))
		}
		var jobs []job
		var reports []*Report
		for _, source := range sources {
			report := explored(t, version, source)
			if report.Complete && report.Unlisted == 0 {
				hangs := slices.ContainsFunc(report.Outcomes, func(o Outcome) bool { return o.Ending != Finished })
				jobs, reports = append(jobs, job{source, hangs}), append(reports, report)
			}
		}
		input, _ := json.Marshal(jobs)
		command := exec.CommandContext(t.Context(), python, "testdata/stress/stress.py", runs)
		command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
		output, err := command.Output()
		var endings [][]ending
		if err = cmp.Or(err, json.Unmarshal(output, &endings)); err != nil || len(endings) != len(jobs) {
			t.Fatal(err, len(endings))
		}
		seen, possible := 0, 0
		for i, report := range reports {
			seen, possible = seen+len(endings[i]), possible+len(report.Outcomes)
			for _, e := range endings[i] {
				isIt := func(o Outcome) bool {
					if e.Ending == string(Deadlock) { // or only slow
						return o.Ending != Finished
					}
					return o.Stdout == e.Stdout && strings.HasPrefix(o.Exception, e.Exception) && string(o.Ending) == e.Ending
				}
				if !slices.ContainsFunc(report.Outcomes, isIt) {
					t.Errorf("real Python gave %+v, which is none of %q\n%s", e, outputs(report), strings.TrimPrefix(jobs[i].Source, prelude))
				}
			}
		}
		t.Logf("%d programs: %d real outcomes, of %d that are possible", len(jobs), seen, possible)
	}, versions...)
}
