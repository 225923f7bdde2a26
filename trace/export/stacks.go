package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/google/pprof/profile"

	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

// diagnose judges the part of the run that the export holds.
func (e *Export) diagnose() (*diagnosis.Diagnosis, error) {
	examiner := diagnosis.New(e.From, e.To)
	if err := e.Replay(examiner); err != nil {
		return nil, err
	}
	return examiner.Finish(), nil
}

// exportPprof writes every weight. The export's own is the one that pprof opens on.
func exportPprof(w io.Writer, e *Export) error {
	found, err := e.diagnose()
	if err != nil {
		return err
	}
	p := &profile.Profile{
		DefaultSampleType: string(e.Weight), DurationNanos: int64(e.To - e.From), Comments: []string{"gilscope: " + string(found.Origin)},
	}
	if found.FunctionsSampled {
		p.Comments = append(p.Comments, "caused and held are shared out by samples")
	}
	if text := caveatOf(e.Index.Layout().Meta); text != "" {
		p.Comments = append(p.Comments, text)
	}
	for _, weight := range diagnosis.Weights {
		p.SampleType = append(p.SampleType, &profile.ValueType{Type: string(weight), Unit: "nanoseconds"})
	}
	table := locations{profile: p, functions: map[trace.Frame]*profile.Function{}, lines: map[trace.Frame]*profile.Location{}}
	for _, stack := range found.Profile {
		sample := new(profile.Sample)
		for _, frame := range stack.Frames {
			sample.Location = append(sample.Location, table.of(frame))
		}
		for _, time := range stack.Times().List() {
			sample.Value = append(sample.Value, int64(math.Round(time*1e9)))
		}
		p.Sample = append(p.Sample, sample)
	}
	// The library does not report a write that fails as it closes its compressor, but a buffer remembers one.
	out := bufio.NewWriter(w)
	return cmp.Or(p.Write(out), out.Flush())
}

// locations adds each function and each line to a profile once.
type locations struct {
	profile   *profile.Profile
	functions map[trace.Frame]*profile.Function
	lines     map[trace.Frame]*profile.Location
}

func (l locations) of(frame trace.Frame) *profile.Location {
	p, whole := l.profile, trace.Frame{Function: frame.Function, File: frame.File}
	if l.functions[whole] == nil {
		// With no SystemName, pprof does not take <module> or <locals> for a C++ template, and cut it out.
		l.functions[whole] = &profile.Function{ID: uint64(len(p.Function) + 1), Name: frame.Function, Filename: frame.File}
		p.Function = append(p.Function, l.functions[whole])
	}
	if l.lines[frame] == nil {
		line := profile.Line{Function: l.functions[whole], Line: int64(frame.Line)}
		l.lines[frame] = &profile.Location{ID: uint64(len(p.Location) + 1), Line: []profile.Line{line}}
		p.Location = append(p.Location, l.lines[frame])
	}
	return l.lines[frame]
}

// exportCollapsed writes a line for each stack: its frames from the outermost, and its microseconds by one weight.
func exportCollapsed(w io.Writer, e *Export) error {
	found, err := e.diagnose()
	if err != nil {
		return err
	}
	weight, times := slices.Index(diagnosis.Weights, e.Weight), map[string]float64{}
	root := fmt.Sprintf("%s (%s)", e.Weight, originOf(e.Index.Layout().Meta))
	for _, stack := range found.Profile {
		names := []string{strings.Map(withoutSeparator, root)}
		for _, frame := range slices.Backward(stack.Frames) {
			names = append(names, strings.Map(withoutSeparator, diagnosis.Name(trace.Site{Frame: frame})))
		}
		times[strings.Join(names, ";")] += stack.Times().List()[weight]
	}
	out := bufio.NewWriter(w)
	for _, stack := range slices.Sorted(maps.Keys(times)) {
		if micros := math.Round(times[stack] * 1e6); micros > 0 {
			fmt.Fprintf(out, "%s %.0f\n", stack, micros)
		}
	}
	return out.Flush()
}

func withoutSeparator(r rune) rune {
	if r == ';' || unicode.IsControl(r) {
		return '_'
	}
	return r
}
