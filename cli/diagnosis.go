package cli

import (
	"regexp"
	"strings"

	"github.com/mattn/go-runewidth"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

const (
	proseWidth = 96
	blamedMax  = 5
)

// blameText says where the threads' time went and, unless the GIL is cleared, who is to blame.
func blameText(l words.Language, d *diagnosis.Diagnosis) string {
	var parts []string
	tables := []*table{splitTable(l, d)}
	if d.Verdict.GIL == diagnosis.Yes || d.Verdict.GIL == diagnosis.Partly {
		parts = append(parts, worstText(l, d.Worst))
		tables = append([]*table{holderTable(l, d), functionTable(l, d), pairTable(l, d), callTable(l, d)}, tables...)
	}
	for _, t := range tables {
		if len(t.rows) > 1 {
			t.rows = t.rows[:min(len(t.rows), 1+blamedMax)]
			parts = append(parts, t.String())
		}
	}
	return sections(parts...)
}

func verdictText(l words.Language, d *diagnosis.Diagnosis, ranged bool) string {
	v, scope := d.Verdict, translate(l, "timeline.", d.Origin)
	if ranged {
		scope = l.Say("report.range", scope, words.FormatSeconds(d.Range.Start), words.FormatSeconds(d.Range.End))
	}
	lines := []string{l.Say("report.remark", v.Title, scope), "\n", paragraph("  ", v.Text.In(l))}
	for _, evidence := range v.Evidence {
		lines = append(lines, paragraph("  - ", evidence.In(l)))
	}
	for _, also := range v.Also {
		lines = append(lines, paragraph("  + ", l.Say("report.also", also.Title, also.Text)))
	}
	return strings.Join(lines, "")
}

// unbroken matches what stays on one line: a word, a time with its unit, or a Chinese character, each with its punctuation.
var unbroken = regexp.MustCompile(`\s*（?(?:\p{Han}|[\d.]+ [nµm]?s\b[[:punct:]]*|[^\s\p{Han}（]+|（)[，。：；、）]*`)

// paragraph hangs wrapped text from a lead.
func paragraph(lead, text string) string {
	lines := []string{lead}
	for i, piece := range unbroken.FindAllString(printable(text), -1) {
		if i > 0 && runewidth.StringWidth(lines[len(lines)-1]+piece) > proseWidth {
			lines, piece = append(lines, strings.Repeat(" ", len(lead))), strings.TrimSpace(piece)
		}
		lines[len(lines)-1] += piece
	}
	return strings.Join(lines, "\n") + "\n"
}

func worstText(l words.Language, w *diagnosis.Wait) string {
	if w == nil {
		return ""
	}
	s := words.FormatSeconds
	holder := ""
	if w.Holder != "" {
		holder = l.Say("report.worst_holder", w.Holder)
	}
	site := orElse("", w.Site, func(site trace.Site) string { return l.Say("report.worst_site", diagnosis.Name(site)) })
	forCore := orElse("", w.Split.Core, func(wait float64) string { return l.Say("report.worst_core", s(wait)) })
	worst := l.Say("report.worst", w.Thread, s(w.Range.End-w.Range.Start), s(w.Range.Start), holder, site)
	return paragraph("", worst) + paragraph("  ", l.Say("report.worst_split",
		s(w.Spell.End-w.Spell.Start), s(w.Split.GIL), forCore, s(w.Split.Running), s(w.Split.Blocked)))
}

func secondsCells(names []string, times ...float64) []string {
	for _, time := range times {
		names = append(names, words.FormatSeconds(time))
	}
	return names
}

func holderTable(l words.Language, d *diagnosis.Diagnosis) *table {
	t := newTable(1, l.Say("report.holder_columns"))
	for _, h := range d.Holders {
		t.add(append(secondsCells([]string{h.Name}, h.Held, h.Caused), diagnosis.Percent(h.Caused/d.Caused))...)
	}
	return t
}

func functionTable(l words.Language, d *diagnosis.Diagnosis) *table {
	t := newTable(1, l.Say("report.step_columns"))
	if d.FunctionsSampled {
		t = newTable(1, l.Say("report.function_columns"))
	}
	for _, f := range d.Functions {
		t.add(append(secondsCells([]string{f.Text().In(l)}, f.LongestHold, f.Caused), diagnosis.Percent(f.Caused/d.Caused))...)
	}
	return t
}

func pairTable(l words.Language, d *diagnosis.Diagnosis) *table {
	t := newTable(2, l.Say("report.pair_columns"))
	for _, p := range d.Pairs {
		t.add(secondsCells([]string{p.Waiter.Text().In(l), p.Holder.Text().In(l)}, p.Waited)...)
	}
	return t
}

func callTable(l words.Language, d *diagnosis.Diagnosis) *table {
	t := newTable(2, l.Say("report.call_columns"))
	for _, c := range d.Calls {
		if c.Convoy {
			t.add(secondsCells([]string{c.Thread.Text().In(l), diagnosis.Name(c.Site), words.FormatCount(c.Count)}, c.Away, c.Waited)...)
		}
	}
	return t
}

func splitTable(l words.Language, d *diagnosis.Diagnosis) *table {
	t := newTable(1, l.Say("report.split_columns"))
	for _, thread := range d.Threads {
		s := thread.Split
		row := []string{thread.Name, words.FormatSeconds(s.GIL), orElse(dash, s.Core, words.FormatSeconds)}
		t.add(secondsCells(row, s.Running, s.Blocked)...)
	}
	return t
}
