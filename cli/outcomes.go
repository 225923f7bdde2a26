package cli

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/explore"
)

// mostOutcomes keeps a program that can print in any order within a few screens.
const mostOutcomes = 12

// An example is an outcome, on the first version to have it.
type example struct {
	*explore.Outcome
	python string
}

// reportsText has each outcome with its example, and then a table of the versions on which it can happen.
func reportsText(l words.Language, reports []*explore.Report) string {
	examples, more := examplesOf(reports)
	var text strings.Builder
	headings := []string{l.Say("search.outcome")}
	for _, report := range reports {
		headings = append(headings, report.Python)
	}
	grid := newTable(1, strings.Join(headings, "|"))
	for i, each := range examples {
		title := fmt.Sprintf("%d. %s", i+1, outcomeTitle(l, each.Outcome))
		fmt.Fprintf(&text, "%s\n%s\n", printable(title), each.text(l))
		row := []string{title}
		for _, report := range reports {
			row = append(row, l.Say(presence(report, each.Key)))
		}
		grid.add(row...)
	}
	if len(reports) > 1 {
		text.WriteString(grid.String() + "\n")
	}
	if more {
		text.WriteString(l.Say("search.more") + "\n")
	}
	for _, report := range reports {
		text.WriteString(l.Say("search.on_version", report.Python, report.Extent) + "\n")
	}
	return text.String()
}

// examplesOf takes from each version in turn, so that none is left out, and reports whether there are more.
func examplesOf(reports []*explore.Report) (examples []example, more bool) {
	for i, left := 0, true; left; i++ {
		left = false
		for _, report := range reports {
			more = more || report.Unlisted > 0
			if i >= len(report.Outcomes) {
				continue
			}
			left = true
			o := &report.Outcomes[i]
			if !slices.ContainsFunc(examples, func(other example) bool { return other.Key == o.Key }) {
				examples = append(examples, example{o, report.Python})
			}
		}
	}
	failing := slices.DeleteFunc(slices.Clone(examples), func(each example) bool { return !each.Fails() })
	examples = slices.Concat(failing, slices.DeleteFunc(examples, example.Fails))
	return examples[:min(len(examples), mostOutcomes)], more || len(examples) > mostOutcomes
}

// presence says "no" only where a complete search has shown it.
func presence(report *explore.Report, key string) words.ID {
	switch {
	case slices.ContainsFunc(report.Outcomes, func(o explore.Outcome) bool { return o.Key == key }):
		return "search.yes"
	case report.Complete && report.Unlisted == 0:
		return "search.no"
	}
	return "search.unseen"
}

func outcomeTitle(l words.Language, o *explore.Outcome) string {
	const longest = 48
	lines := linesOf(o)
	title := l.Say("search.prints_nothing")
	switch {
	case o.Ending == explore.Raised:
		title = l.Say("search.raises", o.Exception)
	case o.Ending == explore.Deadlock:
		title = l.Say("search.ending_deadlock")
	case o.Ending == explore.Limit:
		title = l.Say("search.ending_limit")
	case len(lines) > 0:
		title = l.Say("search.prints", strings.Join(lines, " / "))
	}
	if letters := []rune(title); len(letters) > longest {
		return string(letters[:longest/2]) + "…" + string(letters[len(letters)-longest/2:])
	}
	return title
}

func linesOf(o *explore.Outcome) (lines []string) {
	for line := range strings.Lines(o.Stdout + o.Stderr) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func (e example) text(l words.Language) string {
	const mostLines = 8
	lines := linesOf(e.Outcome)
	if len(lines) > mostLines {
		lines = slices.Concat(lines[:mostLines/2], []string{"…"}, lines[len(lines)-mostLines/2:])
	}
	if e.Exception != "" {
		lines = append(lines, e.Exception)
	}
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "   | %s\n", printable(line))
	}
	fmt.Fprintf(&text, "   %s\n   %s\n", printable(e.Story.In(l)), l.Say("search.example", e.Switches, e.python))
	if e.Link != "" {
		fmt.Fprintf(&text, "   %s\n", e.Link)
	}
	return text.String()
}
