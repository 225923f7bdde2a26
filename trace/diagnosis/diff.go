package diagnosis

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A Diff compares two diagnoses. Its names hold no process id and no line, since
// those change from one run or edit to the next. Each list has its largest changes first.
type Diff struct {
	Before    Side             `json:"before"`
	After     Side             `json:"after"`
	Functions []FunctionChange `json:"functions"`
	Handlers  []JobsChange     `json:"handlers"`
	Groups    []JobsChange     `json:"groups"`
}

// A Side is one of two compared traces.
type Side struct {
	Origin trace.Origin `json:"origin"`
	// Cause and Title are those of its verdict.
	Cause  Cause         `json:"cause"`
	Title  words.Message `json:"title"`
	Length float64       `json:"length_s"`
	// Waiting is the mean number of threads that waited for a GIL.
	Waiting float64 `json:"waiting"`
}

// A FunctionChange is a function of the program's own, with the libraries that it called. With no
// name, it is the stacks that have none. Its times are for each second of the trace, so traces of any length compare.
type FunctionChange struct {
	Function string `json:"function"`
	File     string `json:"file"`
	// A side is left out if the function took no time there.
	Before *Times `json:"before,omitempty"`
	After  *Times `json:"after,omitempty"`
}

// A JobsChange is the jobs of a handler or of a thread group, in all processes together.
type JobsChange struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	// A side is left out if it has no such jobs.
	Before *Jobs `json:"before,omitempty"`
	After  *Jobs `json:"after,omitempty"`
}

// Jobs sums up some jobs.
type Jobs struct {
	Threads int   `json:"threads"`
	Count   int64 `json:"count"`
	// Rate is the jobs in each second of the trace.
	Rate float64 `json:"rate"`
	Mean float64 `json:"mean_s"`
	// P99 is that of the process or group in which it is highest.
	P99 float64 `json:"p99_s"`
	// GIL is the share of their time in which they waited for the GIL.
	GIL float64 `json:"gil_share"`
}

// Compare says what changed from one diagnosis to another. Both need their Profile.
func Compare(before, after *Diagnosis) *Diff {
	return &Diff{
		Before: before.side(), After: after.side(),
		Functions: functionChanges(before.timesByFunction(), after.timesByFunction()),
		Handlers:  jobsChanges(before.jobsByHandler(), after.jobsByHandler()),
		Groups:    jobsChanges(before.jobsByGroup(), after.jobsByGroup()),
	}
}

func (d *Diagnosis) length() float64 { return d.Range.End - d.Range.Start }

func (d *Diagnosis) perSecond(amount float64) float64 { return ratio(amount, d.length()) }

func ratio(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

func (d *Diagnosis) side() Side {
	return Side{d.Origin, d.Verdict.Cause, d.Verdict.Title, d.length(), d.perSecond(d.Waited)}
}

// A subject is what one row of a Diff is about.
type subject struct{ name, file string }

// unnamedPart matches a lambda or a comprehension, which a sample may have caught without its caller.
var unnamedPart = regexp.MustCompile(`(\.<locals>\.<\w+>)+$`)

func (d *Diagnosis) timesByFunction() map[subject]*Times {
	times := map[subject]*Times{}
	for _, s := range d.Profile {
		own := trace.OwnFrame(slices.Values(s.Frames))
		key := subject{unnamedPart.ReplaceAllString(own.Function, ""), own.File}
		times[key] = cmp.Or(times[key], new(Times))
		times[key].add(Times{d.perSecond(s.Caused), d.perSecond(s.Waited), d.perSecond(s.Held), d.perSecond(s.Native), d.perSecond(s.Blocked)})
	}
	return times
}

func (d *Diagnosis) jobsByHandler() map[subject]*Jobs {
	jobs := map[subject]*Jobs{}
	for _, h := range d.Handlers {
		if h.Function != nil {
			d.addJobs(jobs, subject{h.Function.Function, h.Function.File}, Group{Party: h.Threads, Latency: h.Latency, Split: h.Split})
		}
	}
	return jobs
}

func (d *Diagnosis) jobsByGroup() map[subject]*Jobs {
	jobs := map[subject]*Jobs{}
	for _, g := range d.Groups {
		d.addJobs(jobs, subject{name: withoutProcessID(g.Kind)}, g)
	}
	return jobs
}

var (
	recordersID = regexp.MustCompile(` \[pid \d+\]|pid \d+, `)
	// Some libraries, such as dask, put the id in a thread's name themselves.
	longNumber = regexp.MustCompile(`\d{4,}`)
)

func withoutProcessID(name string) string {
	return longNumber.ReplaceAllString(recordersID.ReplaceAllString(name, ""), "N")
}

func (d *Diagnosis) addJobs(all map[subject]*Jobs, key subject, g Group) {
	if g.Latency.Count == 0 {
		return
	}
	all[key] = cmp.Or(all[key], new(Jobs))
	j := all[key]
	earlier := j.Mean * float64(j.Count)
	total := earlier + g.Latency.Total
	j.Threads += g.Threads
	j.Count += g.Latency.Count
	j.Rate, j.Mean, j.P99 = d.perSecond(float64(j.Count)), total/float64(j.Count), max(j.P99, *g.Latency.P99)
	j.GIL = min(ratio(j.GIL*earlier+g.Split.GIL, total), 1)
}

// byChange lists the subjects of both sides, by how much their values differ. A side that lacks one has zero.
func byChange[T any](before, after map[subject]*T, change func(before, after *T) float64) []subject {
	var all []subject
	for key := range before {
		all = append(all, key)
	}
	for key := range after {
		if before[key] == nil {
			all = append(all, key)
		}
	}
	slices.SortFunc(all, func(a, b subject) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.file, b.file)) })
	size := func(key subject) float64 { return change(cmp.Or(before[key], new(T)), cmp.Or(after[key], new(T))) }
	slices.SortStableFunc(all, func(a, b subject) int { return cmp.Compare(size(b), size(a)) })
	return all[:min(len(all), listedMax)]
}

func functionChanges(before, after map[subject]*Times) []FunctionChange {
	change := func(a, b *Times) (sum float64) {
		for i, time := range a.List() {
			sum += math.Abs(time - b.List()[i])
		}
		return sum
	}
	changes := []FunctionChange{}
	for _, key := range byChange(before, after, change) {
		changes = append(changes, FunctionChange{key.name, key.file, before[key], after[key]})
	}
	return changes
}

func jobsChanges(before, after map[subject]*Jobs) []JobsChange {
	changes := []JobsChange{}
	for _, key := range byChange(before, after, func(a, b *Jobs) float64 { return math.Abs(a.Mean*a.Rate - b.Mean*b.Rate) }) {
		changes = append(changes, JobsChange{key.name, key.file, before[key], after[key]})
	}
	return changes
}
