package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/trace/analysis"
)

func matchText(advice *remedy.Advice, p phrasebook) string {
	rate := analysis.FormatNumber
	mean := func(l derive.Likeness) string { return fmt.Sprintf("%.2f → %.2f", l.Recorded, l.Replayed) }
	threads := &table{words: 2}
	threads.add(strings.Split(p.say("Recorded → replayed|Loop|Turns/s|Holding GIL|Waiting for it|Error", "录制 → 重放|循环|每秒轮数|持有 GIL|等待 GIL|误差"), "|")...)
	for _, t := range advice.Match.Threads {
		name := t.Name
		if t.Count > 1 {
			name += fmt.Sprint(" ×", t.Count)
		}
		threads.add(name, string(t.Pace), rate(t.Rate.Recorded)+" → "+rate(t.Rate.Replayed), mean(t.Holding), mean(t.Waiting), fmt.Sprintf("%.0f%%", 100*t.Error))
	}
	parts := []string{p.of(advice.Verdict) + "\n\n", threads.String()}
	for _, note := range advice.Notes {
		parts = append(parts, p.of(note)+"\n")
	}
	return strings.Join(parts, "")
}

// fixesText lists the fixes that help, in full or only the best few.
func fixesText(advice *remedy.Advice, p phrasebook, full bool) string {
	const few = 3
	var text strings.Builder
	helpful := slices.IndexFunc(append(slices.Clone(advice.Fixes), remedy.Fix{}), func(f remedy.Fix) bool { return !f.Helps })
	if helpful == 0 {
		fmt.Fprintln(&text, p.say("No fix would help {1} (simulated).", "没有哪种修复对 {1} 有帮助（模拟）。", advice.For))
	} else {
		fmt.Fprintln(&text, p.say("Fixes for {1}, best first (simulated):", "针对 {1} 的修复，按效果排序（模拟）：", advice.For))
	}
	for i, f := range advice.Fixes[:helpful] {
		if !full && i == few {
			fmt.Fprintf(&text, "\n%s\n", p.say("gilscope derive lists them all.", "gilscope derive 会列出全部修复。"))
			break
		}
		fmt.Fprintf(&text, "\n%d. %s  %s\n   %s\n", i+1, f.Times, p.of(f.Title), p.of(f.Gain.Then(f.Cost)))
		if full {
			fmt.Fprintf(&text, "   %s\n", p.of(f.Change))
		}
		fmt.Fprintf(&text, "     %s\n", f.Code)
	}
	if rest := advice.Fixes[helpful:]; full && len(rest) > 0 {
		fmt.Fprintf(&text, "\n%s\n", p.say("No help:", "没有帮助："))
		for _, f := range rest {
			fmt.Fprintf(&text, "   %s  %s\n", f.Times, p.of(f.Title))
		}
	}
	return text.String()
}

// whatIf is the end of a report: the best fixes, or why there are none to give.
func whatIf(ctx context.Context, observer *derive.Observer, p phrasebook) (advice *remedy.Advice, text string, err error) {
	advice, err = advise(ctx, observer, deriveFlags{})
	if refusal, is := errors.AsType[derive.Refusal](err); is {
		return nil, p.of(refusal.Text) + "\n", nil
	}
	if err != nil { // which is no reason to withhold the rest of the report
		return nil, printable(p.say("Nothing could be predicted: {1}.", "无法预测：{1}。", err.Error())) + "\n", ctx.Err()
	}
	return advice, printable(p.of(advice.Verdict) + "\n" + fixesText(advice, p, false)), nil
}
