package recorder

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"gilscope/trace"
)

// A quota is the limit that a control group puts on processor time, as a container's does.
type quota struct {
	time, period trace.Time
	statFile     string
	// The counts, as last read.
	periods   int64
	throttled trace.Time
}

// findQuota returns the tightest quota among a process's control group and those above
// it, or nil. groups is the process's cgroup file, and root where the groups are mounted.
// In a container the group's own folder may be the root, so missing folders are passed over.
func findQuota(groups, root string) (tightest *quota) {
	for line := range strings.Lines(groups) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		mount := root
		if slices.Contains(strings.Split(fields[1], ","), "cpu") {
			mount = path.Join(root, "cpu")
		} else if fields[1] != "" {
			continue
		}
		for group, last := path.Clean("/"+fields[2]), ""; group != last; group, last = path.Dir(group), group {
			q := readQuota(path.Join(mount, group))
			if q != nil && (tightest == nil || q.cores() < tightest.cores()) {
				tightest = q
			}
		}
	}
	return tightest
}

func (q *quota) cores() float64 { return float64(q.time) / float64(q.period) }

// readQuota reads the files of cgroup v2 and of v1. A group has only one kind.
func readQuota(folder string) *quota {
	var text []byte
	for _, name := range []string{"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"} {
		part, _ := os.ReadFile(path.Join(folder, name))
		text = append(text, part...)
	}
	var time, period trace.Time
	_, err := fmt.Sscan(string(text), &time, &period) // no limit is "max", or -1
	if err != nil || time <= 0 || period <= 0 {
		return nil
	}
	q := &quota{time: time * trace.Microsecond, period: period * trace.Microsecond, statFile: path.Join(folder, "cpu.stat")}
	q.poll()
	return q
}

// poll says in how many more periods the quota has run out, and for how long.
// The kernel counts each when it lets the threads run again.
func (q *quota) poll() (periods int64, throttled trace.Time) {
	text, _ := os.ReadFile(q.statFile) // a group that is gone throttles nobody
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		n, _ := strconv.ParseInt(value, 10, 64)
		switch name {
		case "nr_throttled":
			periods = max(n-q.periods, 0)
		case "throttled_usec":
			throttled = max(trace.Time(n)*trace.Microsecond-q.throttled, 0)
		case "throttled_time":
			throttled = max(trace.Time(n)-q.throttled, 0)
		}
	}
	q.periods += periods
	q.throttled += throttled
	return periods, throttled
}

// watchQuota looks for the quota of the first Python.
func (d *decoder) watchQuota(p *process) {
	groups, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cgroup", p.id)) // one that has already ended needs none
	d.quota = findQuota(string(groups), "/sys/fs/cgroup")
	if d.quota != nil {
		d.meta.CPUQuota, d.meta.CPUPeriod = d.quota.time, d.quota.period
	}
}

func (d *decoder) sampleQuota(at int64) {
	if d.quota == nil {
		return
	}
	periods, throttled := d.quota.poll()
	if periods > 0 || throttled > 0 {
		d.observe(at, func() { d.emit(trace.NoThread, trace.Throttled, int32(periods), 0, int64(throttled)) })
	}
}
