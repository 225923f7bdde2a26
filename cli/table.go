package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// printable keeps a name from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A table is rows of cells, which may hold wide characters.
type table struct {
	// words is the number of columns, from the left, that hold text. The rest hold figures.
	words int
	// trailingText is true if the last column holds text too.
	trailingText bool
	rows         [][]string
}

// newTable starts a table with its headings, which are separated by "|".
func newTable(text int, headings string) *table {
	return &table{words: text, rows: [][]string{strings.Split(headings, "|")}}
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t *table) String() string {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(printable(cell)))
		}
	}
	var text strings.Builder
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			fill := runewidth.FillLeft
			if i < t.words || t.trailingText && i == len(row)-1 {
				fill = runewidth.FillRight
			}
			cells[i] = fill(printable(cell), widths[i])
		}
		fmt.Fprintln(&text, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	return text.String()
}
