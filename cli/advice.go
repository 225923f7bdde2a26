package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
)

func matchText(advice *remedy.Advice, p languageFlag) string {
	rate := words.FormatNumber
	mean := func(l derive.Likeness) string { return fmt.Sprintf("%.2f → %.2f", l.Recorded, l.Replayed) }
	threads := &table{words: 2}
	threads.add(strings.Split(p.Say("report.replay_columns"), "|")...)
	for _, t := range advice.Match.Threads {
		name := t.Name
		if t.Count > 1 {
			name += fmt.Sprint(" ×", t.Count)
		}
		threads.add(name, string(t.Pace), rate(t.Rate.Recorded)+" → "+rate(t.Rate.Replayed),
			mean(t.Holding), mean(t.Waiting), fmt.Sprintf("%.0f%%", 100*t.Error))
	}
	parts := []string{p.Of(advice.Verdict) + "\n\n", threads.String()}
	for _, note := range advice.Notes {
		parts = append(parts, p.Of(note)+"\n")
	}
	return strings.Join(parts, "")
}

// fixesText lists the fixes that help, in full or only the best few.
func fixesText(advice *remedy.Advice, p languageFlag, full bool) string {
	const few = 3
	var text strings.Builder
	helpful := slices.IndexFunc(append(slices.Clone(advice.Fixes), remedy.Fix{}), func(f remedy.Fix) bool { return !f.Helps })
	if helpful == 0 {
		fmt.Fprintln(&text, p.Say("report.no_fix", advice.For))
	} else {
		fmt.Fprintln(&text, p.Say("report.fixes", advice.For))
	}
	for i, f := range advice.Fixes[:helpful] {
		if !full && i == few {
			fmt.Fprintf(&text, "\n%s\n", p.Say("report.more_fixes"))
			break
		}
		fmt.Fprintf(&text, "\n%d. %s  %s\n   %s\n", i+1, f.Times, p.Of(f.Title), p.Of(f.Gain.Then(f.Cost)))
		if full {
			fmt.Fprintf(&text, "   %s\n", p.Of(f.Change))
		}
		fmt.Fprintf(&text, "     %s\n", f.Code)
	}
	rest := advice.Fixes[helpful:]
	if full && len(rest) > 0 {
		fmt.Fprintf(&text, "\n%s\n", p.Say("report.no_help"))
		for _, f := range rest {
			fmt.Fprintf(&text, "   %s  %s\n", f.Times, p.Of(f.Title))
		}
	}
	return text.String()
}

// whatIf is the end of a report: the best fixes, or why there are none to give.
func whatIf(ctx context.Context, observer *derive.Observer, p languageFlag) (advice *remedy.Advice, text string, err error) {
	advice, err = advise(ctx, observer, deriveFlags{})
	if refusal, is := errors.AsType[derive.Refusal](err); is {
		return nil, p.Of(refusal) + "\n", nil
	}
	if err != nil { // which is no reason to withhold the rest of the report
		return nil, printable(p.Say("report.no_prediction", err.Error())) + "\n", ctx.Err()
	}
	return advice, printable(p.Of(advice.Verdict) + "\n" + fixesText(advice, p, false)), nil
}
