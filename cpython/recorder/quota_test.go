package recorder

import (
	"os"
	"path/filepath"
	"testing"

	"gilscope/trace"
)

func TestTheTightestQuotaIsFoundAndFollowed(t *testing.T) {
	for name, c := range map[string]struct {
		groups, stat, later string
		files               map[string]string
	}{
		"v2, on a group above": {
			"0::/pod/app\n", "pod/cpu.stat", "nr_throttled 7\nthrottled_usec 30000\n",
			map[string]string{
				"cpu.max": "max 100000\n", "pod/cpu.max": "50000 100000\n", "pod/app/cpu.max": "200000 100000\n",
				"pod/cpu.stat": "nr_throttled 5\nthrottled_usec 10000\n",
			},
		},
		"v1, in a container": {
			"4:cpuset:/other\n3:cpu,cpuacct:/docker/abc\n0::/\n", "cpu/cpu.stat", "nr_throttled 2\nthrottled_time 20000000\n",
			map[string]string{"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n", "other/cpu.max": "1000 100000\n"},
		},
		"none": {groups: "3:cpu:/\n", files: map[string]string{"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}},
	} {
		root := t.TempDir()
		write := func(file, text string) {
			path := filepath.Join(root, file)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
				t.Fatal("cannot write", path)
			}
		}
		for file, text := range c.files {
			write(file, text)
		}
		q := findQuota(c.groups, filepath.ToSlash(root))
		if (q == nil) != (c.stat == "") || q != nil && q.cores() != 0.5 {
			t.Fatalf("%s: got %+v", name, q)
		}
		if q == nil {
			continue
		}
		write(c.stat, c.later)
		periods, throttled := q.poll()
		again, _ := q.poll()
		if periods != 2 || throttled != 20*trace.Millisecond || again != 0 {
			t.Errorf("%s: %d periods for %d ns, and then %d", name, periods, throttled, again)
		}
	}
}
