package spec_test

import (
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func TestAnMThatCouldMeanTwoThingsIsRefused(t *testing.T) {
	const alone = "\nthreads: [steps: [io: 1ms]]"
	for _, text := range []string{
		"threads: [steps: [python: 5m]]",
		"threads: [steps: [sleep: 5 M]]",
		"threads: [steps: [io: ５ｍ]]",
		"threads: [steps: [io: uniform 1ms 5m]]",
		"threads: [steps: [io: exponential 0.5m]]",
		"threads: [steps: [{repeat: 2, every: 1m}]]",
		"duration: 5m" + alone,
		"switch_interval: 5m" + alone,
		"costs: {wake_latency: 0.001m}" + alone,
	} {
		_, err := spec.Parse([]byte(text))
		wantFault(t, text, err, "is ambiguous")
	}
	spectest.Parse(t, "threads: [steps: [countdown: 5m, {repeat: 5m, steps: [io: 5 MIN]}]]")
}

func TestLongDurationsAreWrittenInSeconds(t *testing.T) {
	e := spectest.Parse(t, "{duration: 2h, threads: [steps: [sleep: 5min]]}")
	if text := string(e.YAML()); !strings.Contains(text, "duration: 7200s") || !strings.Contains(text, "sleep: 300s") {
		t.Error(text)
	}
}
