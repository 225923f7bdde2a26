package spec_test

import (
	"strings"
	"testing"

	"gilscope/sim/spec"
)

func TestAQuotaIsReadAsContainersWriteIt(t *testing.T) {
	parse := func(quota string) (*spec.Experiment, error) {
		return spec.Parse([]byte("cpu_quota: " + quota + "\nthreads: [steps: [python: 1ms]]"))
	}
	for _, half := range []string{"0.5", ".5", `"0.5"`, "500m", "500 M", "50%", "50 %", "0.5 cores", "5e-1"} {
		e, err := parse(half)
		if err != nil || e.CPUQuota != 500 || !strings.Contains(string(e.YAML()), "cpu_quota: 0.5\n") {
			t.Errorf("%s gave %+v, %v", half, e, err)
		}
	}
	for quota, cause := range map[string]string{
		"0,5": "comma", "1,500": "comma", "50ms": "not a number of cores", "half": "not a number of cores",
		"0": "at least 0.01", "-1": "negative", "500": "the limit is 256", "1e99": "the limit is 256",
	} {
		if _, err := parse(quota); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want %q", quota, err, cause)
		}
	}
}
