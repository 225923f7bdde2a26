package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
	"gilscope/trace/listing"
)

// This file has the parts of a report's first screen.

const (
	handlersShown = 4
	nameWidth     = 36
)

// lineText names the line that is to blame. It quotes the line, unless recorded is zero.
func lineText(l words.Language, site *trace.Site, recorded time.Time) string {
	if site == nil {
		return ""
	}
	text := paragraph("", l.Say("report.line", diagnosis.Name(*site)))
	frame := site.Frame
	if frame.Library && site.Caller != (trace.Frame{}) {
		frame = site.Caller
	}
	if recorded.IsZero() {
		return text
	}
	excerpt := listing.Read(frame, 1, recorded)
	if excerpt == nil {
		return text
	}
	for i, line := range excerpt.Lines {
		mark := " "
		if excerpt.First+i == frame.Line {
			mark = ">"
		}
		if line != "" {
			text += runewidth.Truncate(printable(fmt.Sprintf("  %s %4d  %s", mark, excerpt.First+i, line)), proseWidth, "…") + "\n"
		}
	}
	if excerpt.Changed {
		text += paragraph("  ", l.Say("report.source_changed"))
	}
	return text
}

// slowestText lists the handlers with the slowest jobs, and divides the slowest job of each.
// Jobs that were never seen in the program's own code go by the name of their threads.
func slowestText(l words.Language, d *diagnosis.Diagnosis) string {
	handlers := d.Handlers
	if len(handlers) == 0 {
		return ""
	}
	t := newTable(1, l.Say("report.handler_columns"))
	for _, h := range handlers[:min(len(handlers), handlersShown)] {
		name := orElse(h.Threads.Text().In(l), h.Function, func(f trace.Frame) string { return functionName(f.Function, f.File) })
		length := h.Slowest.Range.End - h.Slowest.Range.Start
		t.add(name, words.FormatCount(h.Latency.Count), orElse(dash, h.Latency.P50, words.FormatSeconds), words.FormatSeconds(length),
			sharesText(l, h.Slowest.Split))
	}
	t.trailingText = true
	return t.String()
}

// functionName fits a column. It leaves out the functions that the function stands in.
func functionName(function, file string) string {
	const locals = "<locals>."
	if at := strings.LastIndex(function, locals); at >= 0 && !strings.HasPrefix(function[at+len(locals):], "<") {
		function = function[at+len(locals):]
	}
	return runewidth.Truncate(fmt.Sprintf("%s (%s)", function, file), nameWidth, "…")
}

// sharesText gives the largest parts of a split, down to a twentieth.
func sharesText(l words.Language, s diagnosis.Split) string {
	type part struct {
		name string
		time float64
	}
	parts := []part{
		{l.Say("report.part_running"), s.Running}, {l.Say("report.part_gil"), s.GIL},
		{l.Say("report.part_lock"), s.Lock}, {l.Say("report.part_blocked"), s.Blocked - s.Lock},
	}
	if s.Core != nil {
		parts = append(parts, part{l.Say("report.part_core"), *s.Core})
	}
	whole := 0.0
	for _, p := range parts {
		whole += p.time
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.time, a.time) })
	var texts []string
	for _, p := range parts[:3] {
		if p.time > whole/20 {
			texts = append(texts, diagnosis.Percent(p.time/whole)+" "+p.name)
		}
	}
	text := strings.Join(texts, l.Say("report.part_separator"))
	if s.Collector > whole/20 {
		text = l.Say("report.remark", text, l.Say("report.part_collector", diagnosis.Percent(min(s.Collector/whole, 1))))
	}
	return text
}

func uncheckedText(l words.Language, v diagnosis.Verdict) string {
	if len(v.Unchecked) == 0 {
		return ""
	}
	lines := []string{l.Say("report.unchecked") + "\n"}
	for _, each := range v.Unchecked {
		lines = append(lines, paragraph("  - ", each.In(l)))
	}
	return strings.Join(lines, "")
}

// sections puts an empty line between the texts that are not empty.
func sections(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
