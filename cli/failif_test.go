package cli

import (
	"strings"
	"testing"
)

func TestFailIf(t *testing.T) {
	t.Parallel()
	const recordings = "../trace/diagnosis/testdata/recordings/"
	const healthy, unsure = recordings + "roomy_pool-3.13.gil.gz", recordings + "two_hogs-3.14t.gil.gz"
	for _, c := range []struct {
		trace, condition string
		code             int
		says             string
	}{
		{convoyRecording, "GIL-Contention", 3, "has the cause gil-contention"},
		{convoyRecording, "any", 3, "has the cause"},
		{convoyRecording, "lock", 0, ""},
		{convoyRecording, "worst_wait > 1 ms", 3, "which is over 1 ms"},
		{convoyRecording, "worst-wait>1s", 0, ""},
		{convoyRecording, "gil_wait>10%", 3, "which is over 10%"},
		{convoyRecording, "job_p99>1s", 3, "has no job_p99"},
		{healthy, "any", 0, ""},
		{healthy, "job_p50>10ms", 3, "job_p50 is 20"},
		{healthy, "job_max>1s", 0, ""},
		{unsure, "lock", 3, "cannot tell"},
		{healthy, "slow", 2, "is no cause"},
		{healthy, "speed>1ms", 2, "is no figure"},
		{healthy, "gil_wait>0.1", 2, "such as 10%"},
		{healthy, "job_p99>5", 2, "--fail-if"},
	} {
		got := gilscope(t, "report", "--json", "--fail-if", c.condition, c.trace)
		if got.code != c.code || !strings.Contains(got.stderr, c.says) || (got.stdout == "") != (c.code == 2) {
			t.Errorf("%s on %s: exit code %d, %s", c.condition, c.trace, got.code, got.stderr)
		}
	}
}
