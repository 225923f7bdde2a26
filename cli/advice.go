package cli

import (
	"context"
	"fmt"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/trace/diagnosis"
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

// fixesText lists the fixes, in full or only the first few.
func fixesText(l words.Language, advice *remedy.Advice, full bool) string {
	const few = 3
	if len(advice.Fixes) == 0 {
		return l.Say("report.no_fix") + "\n"
	}
	var text strings.Builder
	var others []words.Message
	fmt.Fprintln(&text, l.Say("report.fixes"))
	for i, f := range advice.Fixes {
		if !full && i >= few {
			others = append(others, f.Title)
			continue
		}
		fmt.Fprintf(&text, "%d. %s\n", i+1, strings.TrimSpace(l.Of(f.Title)+"  "+f.Times))
		if full || i == 0 {
			text.WriteString(paragraph("   ", l.Of(f.Change)))
		}
		if f.Code != "" {
			fmt.Fprintf(&text, "     %s\n", f.Code)
		}
		if f.Times != "" || i == 0 {
			text.WriteString(paragraph("   ", l.Of(f.Gain)))
		}
	}
	if len(others) > 0 {
		text.WriteString(paragraph("", l.Say("report.more_fixes", words.List(others))))
	}
	return text.String()
}

// whatIf is what a report says to try. found must still have its profile.
func whatIf(ctx context.Context, observer *derive.Observer, found *diagnosis.Diagnosis, l words.Language) (*remedy.Advice, string, error) {
	var advice *remedy.Advice
	subject, err := remedy.Study(ctx, model.Run, found, observer, nil)
	if err == nil {
		advice, err = subject.Advise(ctx, model.Run, "")
	}
	switch {
	case err != nil: // which is no reason to withhold the rest of the report
		return nil, printable(l.Say("report.no_prediction", err)) + "\n", ctx.Err()
	case len(advice.Fixes) == 0:
		return advice, "", nil
	}
	return advice, printable(fixesText(l, advice, false)), nil
}
