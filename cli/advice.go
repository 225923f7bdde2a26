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

func matchText(l words.Language, advice *remedy.Advice) string {
	rate := words.FormatNumber
	mean := func(m derive.Likeness) string { return fmt.Sprintf("%.2f → %.2f", m.Recorded, m.Replayed) }
	threads := newTable(2, l.Say("report.replay_columns"))
	for _, t := range advice.Match.Threads {
		name := t.Name
		if t.Count > 1 {
			name += fmt.Sprint(" ×", t.Count)
		}
		threads.add(name, translate(l, "report.pace.", t.Pace), rate(t.Rate.Recorded)+" → "+rate(t.Rate.Replayed),
			mean(t.Holding), mean(t.Waiting), fmt.Sprintf("%.0f%%", 100*t.Error))
	}
	return l.Of(advice.Verdict) + "\n\n" + threads.String() + strings.Join(append(l.Each(advice.Notes), ""), "\n")
}

// fixesText lists the fixes that help, in full or only the best few.
func fixesText(l words.Language, advice *remedy.Advice, full bool) string {
	const few = 3
	var text strings.Builder
	helpful := slices.IndexFunc(append(slices.Clone(advice.Fixes), remedy.Fix{}), func(f remedy.Fix) bool { return !f.Helps })
	if helpful == 0 {
		fmt.Fprintln(&text, l.Say("report.no_fix", advice.For))
	} else {
		fmt.Fprintln(&text, l.Say("report.fixes", advice.For))
	}
	for i, f := range advice.Fixes[:helpful] {
		if !full && i == few {
			fmt.Fprintf(&text, "\n%s\n", l.Say("report.more_fixes"))
			break
		}
		fmt.Fprintf(&text, "\n%d. %s  %s\n   %s\n", i+1, f.Times, l.Of(f.Title), l.Of(f.Gain.Then(f.Cost)))
		if full {
			fmt.Fprintf(&text, "   %s\n", l.Of(f.Change))
		}
		fmt.Fprintf(&text, "     %s\n", f.Code)
	}
	rest := advice.Fixes[helpful:]
	if full && len(rest) > 0 {
		fmt.Fprintf(&text, "\n%s\n", l.Say("report.no_help"))
		for _, f := range rest {
			fmt.Fprintf(&text, "   %s  %s\n", f.Times, l.Of(f.Title))
		}
	}
	return text.String()
}

// whatIf is the end of a report: the best fixes, or why there are none to give.
func whatIf(ctx context.Context, observer *derive.Observer, l words.Language) (advice *remedy.Advice, text string, err error) {
	advice, err = advise(ctx, observer, deriveFlags{})
	if refusal, is := errors.AsType[derive.Refusal](err); is {
		return nil, l.Of(refusal) + "\n", nil
	}
	if err != nil { // which is no reason to withhold the rest of the report
		return nil, printable(l.Say("report.no_prediction", err)) + "\n", ctx.Err()
	}
	return advice, printable(l.Of(advice.Verdict) + "\n" + fixesText(l, advice, false)), nil
}
