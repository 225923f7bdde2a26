package spec_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"gilscope/sim/spec"
)

func TestTheManualGivesEveryCostAsItIs(t *testing.T) {
	manual, err := os.ReadFile("../../docs/evidence/model.md")
	if err != nil {
		t.Fatal(err)
	}
	linux, mac := (&spec.Experiment{Machine: "linux"}).MachineProfile(), (&spec.Experiment{Machine: "mac-2009"}).MachineProfile()
	// A row ends with the cost on each machine or, if it is a version's, with that on each version.
	rows := map[string]string{}
	for i, cost := range linux.Costs() {
		onMac := *mac.Costs()[i].Value
		if name := regexp.MustCompile(`_\d.*`).ReplaceAllString(cost.Name, ""); name != cost.Name {
			rows[name] += fmt.Sprintf(" %v |", *cost.Value)
			if name == "countdown" {
				rows["countdown` on `mac-2009"] += fmt.Sprintf(" %v |", onMac)
			}
		} else {
			rows[name] = fmt.Sprintf(" %v | %v |", *cost.Value, onMac)
		}
	}
	for name, values := range rows {
		if !regexp.MustCompile("(?m)^\\| `" + name + "` .*\\|" + regexp.QuoteMeta(values) + "$").Match(manual) {
			t.Errorf("docs/evidence/model.md lacks a row for %s that ends |%s", name, values)
		}
	}
}

func TestOperationsFollowTheCountdownUnlessTheyAreSet(t *testing.T) {
	speedWith := func(costs map[string]spec.Duration) spec.Speed {
		return (&spec.Experiment{Machine: "linux", Costs: costs}).MachineProfile().Python313
	}
	usual := speedWith(nil)
	slow := speedWith(map[string]spec.Duration{"countdown_3.13": 2 * usual.Countdown, "lock_3.13": 0})
	if task := spec.TaskOperation; slow.Operations[task] != 2*usual.Operations[task] || usual.Operations[task] == 0 {
		t.Errorf("a task costs %v, and %v at half the speed", usual.Operations[task], slow.Operations[task])
	}
	if lock := slow.Operations[spec.LockOperation]; lock != 0 {
		t.Errorf("a lock that was set to cost nothing costs %v", lock)
	}
}

func TestParseCosts(t *testing.T) {
	costs, err := spec.ParseCosts([]byte("\ufeffCosts:\r\n  Wake_Call: 2 µs\r\n"))
	if err != nil || len(costs) != 1 || costs["wake_call"] != 2000 {
		t.Errorf("costs = %v, error = %v", costs, err)
	}
	for _, bad := range []string{
		"", "cores: 2", "costs: {}", "costs: {wake_cal: 2us}", "costs: {wake_call: 2}", "costs: {wake_call: 2us}\nseed: 3",
	} {
		if costs, err := spec.ParseCosts([]byte(bad)); err == nil {
			t.Errorf("%q gave %v", bad, costs)
		}
	}
}
