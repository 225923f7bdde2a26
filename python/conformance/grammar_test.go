package conformance

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A grammar is what testdata/programs.txt describes.
type grammar map[string][]choice

type choice struct {
	text, needs string
	deep        bool
}

func parseGrammar(text string) grammar {
	g, rule, deep := grammar{}, "", false
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "== "):
			rule, deep = line[3:], false
		case line == "--":
			deep = true
		case line[0] == ' ' || line[0] == '|' && line != "|":
			g[rule][len(g[rule])-1].text += "\n" + strings.TrimPrefix(line, "|")
		case line[0] == '?':
			needs, text, _ := strings.Cut(line[1:], " ")
			g[rule] = append(g[rule], choice{text, needs, deep})
		default:
			g[rule] = append(g[rule], choice{line, "", deep})
		}
	}
	return g
}

var reference = regexp.MustCompile(`«.*?»`)

// expand writes an instance of a rule. Each deep choice uses up some of the depth.
func (g grammar) expand(r *rand.Rand, rule string, depth int, flags map[string]bool) string {
	choices := slices.DeleteFunc(slices.Clone(g[rule]), func(c choice) bool {
		return c.deep && depth <= 0 || c.needs != "" && !flags[c.needs]
	})
	chosen := choices[r.IntN(len(choices))]
	if chosen.deep && rule != "block" {
		depth -= 1 + r.IntN(2)
	}
	lines := strings.Split(chosen.text, "\n")
	for i, line := range lines {
		margin := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[i] = reference.ReplaceAllStringFunc(line, func(text string) string {
			words, inner := strings.Fields(strings.Trim(text, "«»")), maps.Clone(flags)
			for _, change := range words[1:] {
				inner[change[1:]] = change[0] == '+'
			}
			return strings.ReplaceAll(g.expand(r, words[0], depth, inner), "\n", "\n"+margin)
		})
	}
	return strings.Join(lines, "\n")
}

func (g grammar) program(seed int) string {
	return g.expand(rand.New(rand.NewPCG(uint64(seed), 0)), "program", 2+seed%4, map[string]bool{}) + "\n"
}
