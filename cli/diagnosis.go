package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"gilscope/internal/words"
	"gilscope/trace/diagnosis"
)

const (
	proseWidth = 96
	blamedMax  = 5
)

// diagnosisText gives the verdict and, unless the GIL is cleared, the blame.
func diagnosisText(d *diagnosis.Diagnosis, language languageFlag, ranged bool) string {
	parts := []string{verdictText(d, language, ranged)}
	tables := []*table{splitTable(d)}
	if d.Verdict.GIL == diagnosis.Yes || d.Verdict.GIL == diagnosis.Partly {
		parts = append(parts, worstText(d.Worst))
		tables = append([]*table{holderTable(d), functionTable(d), pairTable(d), callTable(d)}, tables...)
	}
	for _, t := range tables {
		if len(t.rows) > 1 {
			t.rows = t.rows[:min(len(t.rows), 1+blamedMax)]
			parts = append(parts, t.String())
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func verdictText(d *diagnosis.Diagnosis, language languageFlag, ranged bool) string {
	in := language.Of
	v, scope := d.Verdict, string(d.Origin)
	if ranged {
		scope += fmt.Sprintf(", from %s to %s", words.FormatSeconds(d.Range.Start), words.FormatSeconds(d.Range.End))
	}
	lines := []string{fmt.Sprintf("%s (%s)\n", in(v.Title), scope), paragraph("  ", in(v.Text))}
	for _, evidence := range v.Evidence {
		lines = append(lines, paragraph("  - ", in(evidence)))
	}
	for _, also := range v.Also {
		lines = append(lines, paragraph("  + ", in(words.New("report.also", also.Title, also.Text))))
	}
	return strings.Join(lines, "")
}

// paragraph hangs wrapped text from a lead.
func paragraph(lead, text string) string {
	wrapped := wordwrap.WrapString(printable(text), uint(proseWidth-len(lead)))
	return lead + strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", len(lead))) + "\n"
}

func worstText(w *diagnosis.Wait) string {
	if w == nil {
		return ""
	}
	s := words.FormatSeconds
	text := fmt.Sprintf("Worst wait: %s waited %s, from %s", w.Thread, s(w.Range.End-w.Range.Start), s(w.Range.Start))
	if w.Holder != "" {
		text += ", behind " + w.Holder
	}
	if w.Site != nil {
		text += " in " + diagnosis.Name(*w.Site)
	}
	forCore := orElse("", w.Split.Core, func(wait float64) string { return " and " + s(wait) + " for a core" })
	return paragraph("", text+".") + paragraph("  ", fmt.Sprintf(
		"Of the %s from when it woke until it next rested, it waited %s for the GIL%s, ran for %s and was blocked for %s.",
		s(w.Spell.End-w.Spell.Start), s(w.Split.GIL), forCore, s(w.Split.Running), s(w.Split.Blocked)))
}

func secondsCells(names []string, times ...float64) []string {
	for _, time := range times {
		names = append(names, words.FormatSeconds(time))
	}
	return names
}

func holderTable(d *diagnosis.Diagnosis) *table {
	t := &table{words: 1}
	t.add("holder", "held GIL", "made others wait", "share")
	for _, h := range d.Holders {
		t.add(append(secondsCells([]string{h.Name}, h.Held, h.Caused), diagnosis.Percent(h.Caused/d.Caused))...)
	}
	return t
}

func functionTable(d *diagnosis.Diagnosis) *table {
	t, name := &table{words: 1}, "step"
	if d.FunctionsSampled {
		name = "function (sampled where each hold ended)"
	}
	t.add(name, "longest hold", "made others wait", "share")
	for _, f := range d.Functions {
		t.add(append(secondsCells([]string{f.Text().String()}, f.LongestHold, f.Caused), diagnosis.Percent(f.Caused/d.Caused))...)
	}
	return t
}

func pairTable(d *diagnosis.Diagnosis) *table {
	t := &table{words: 2}
	t.add("who waited", "for whom", "waited")
	for _, p := range d.Pairs {
		t.add(secondsCells([]string{p.Waiter.Text().String(), p.Holder.Text().String()}, p.Waited)...)
	}
	return t
}

func callTable(d *diagnosis.Diagnosis) *table {
	t := &table{words: 2}
	t.add("convoy's victim", "gives up the GIL in", "times", "in the call", "then waited")
	for _, c := range d.Calls {
		if c.Convoy {
			t.add(secondsCells([]string{c.Thread.Text().String(), diagnosis.Name(c.Site), words.FormatCount(c.Count)}, c.Away, c.Waited)...)
		}
	}
	return t
}

func splitTable(d *diagnosis.Diagnosis) *table {
	t := &table{words: 1}
	t.add("where the time went", "waiting for GIL", "for a core", "running", "blocked")
	for _, thread := range d.Threads {
		s := thread.Split
		row := []string{thread.Name, words.FormatSeconds(s.GIL), orElse(dash, s.Core, words.FormatSeconds)}
		t.add(secondsCells(row, s.Running, s.Blocked)...)
	}
	return t
}
