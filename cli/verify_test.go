package cli

import (
	"strings"
	"testing"
)

const smallSurvey = `
calibration:
  cases:
    - {name: count, figure: wall_s, real: 0.01, pins: countdown_3.13, experiment: {threads: [steps: [countdown: 1M]]}}
lessons:
  cases:
    - {name: longer, figure: wall_s, real: 0.05, experiment: {threads: [steps: [countdown: 5M]]}}
`

func TestStoredMeasurementsCalibrateAndVerify(t *testing.T) {
	survey := fileWith(t, "survey.yaml", smallSurvey)
	calibrated := gilscope(t, "calibrate", "--from", survey)
	if calibrated.code != exitDone {
		t.Fatalf("%+v", calibrated)
	}
	profile := fileWith(t, "costs.yaml", calibrated.stdout)
	if got := gilscope(t, "verify", "--from", survey, "--profile", profile); !strings.Contains(got.stdout, "worst 0%") {
		t.Errorf("calibrated: %+v", got)
	}
	if got := gilscope(t, "verify", "--from", survey); !strings.Contains(got.stdout, "1 past") {
		t.Errorf("uncalibrated: %+v", got)
	}
	got := gilscope(t, "verify", "--from", profile)
	if got.code != exitBadInput || !strings.Contains(got.stderr, "no calibration") {
		t.Errorf("from a profile: %+v", got)
	}
}
