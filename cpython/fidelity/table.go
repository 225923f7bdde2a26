package fidelity

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gilscope/sim/spec"
)

// A Table sets the model's figures beside real ones.
type Table struct {
	Rows    []Row
	LeftOut []string
}

// A Row is a case with its prediction.
type Row struct {
	Case
	Model float64
}

// largeError makes a figure a miss, which a verdict counts.
const largeError = 0.20

// Compare predicts each case with the given costs, or its profile's if they are nil.
func (s Sample) Compare(ctx context.Context, costs map[string]spec.Duration) (Table, error) {
	return Predictor{Seeds: 5, Costs: costs}.Compare(ctx, s)
}

// Compare sets p's predictions beside the sample's figures.
func (p Predictor) Compare(ctx context.Context, s Sample) (Table, error) {
	predictions, err := p.Predict(ctx, s.Cases)
	t := Table{LeftOut: s.LeftOut}
	for i, c := range s.Cases {
		t.Rows = append(t.Rows, Row{c, predictions[i]})
	}
	return t, err
}

// Error is the row's signed error, as a share.
func (r Row) Error() float64 { return r.Real.Error(r.Model) }

// Errors returns the mean and the worst size of error, and how many pass largeError.
func (t Table) Errors() (mean, worst float64, misses int) {
	for _, r := range t.Rows {
		size := math.Abs(r.Error())
		mean, worst = mean+size/float64(len(t.Rows)), max(worst, size)
		if size > largeError {
			misses++
		}
	}
	return mean, worst, misses
}

// Verdict sums the table up in a sentence.
func (t Table) Verdict() string {
	mean, worst, misses := t.Errors()
	return fmt.Sprintf("%d figures: mean error %.1f%%, worst %.0f%%, %d past %.0f%%.",
		len(t.Rows), 100*mean, 100*worst, misses, 100*largeError)
}

// Cells returns the table as text, with a row of headings.
func (t Table) Cells() [][]string {
	cells := [][]string{{"Case", "Python", "Figure", "Measured", "Simulated", "Error"}}
	for _, r := range t.Rows {
		measured := number(r.Real.Median)
		if r.Real.Wide() {
			measured += fmt.Sprintf(" (%s to %s)", number(r.Real.Least), number(r.Real.Most))
		}
		miss := fmt.Sprintf("%+.0f%%", 100*r.Error())
		switch {
		case r.Real.Wide() && r.Error() == 0:
			miss = "in range"
		case math.IsInf(r.Error(), 0):
			miss = "–"
		case math.Abs(r.Error()) < 0.005:
			miss = "0%"
		}
		cells = append(cells, []string{r.Name, r.Experiment.Python, string(r.Figure), measured, number(r.Model), miss})
	}
	return cells
}

// Markdown returns the cells as a Markdown table.
func (t Table) Markdown() string { return markdown(t.Cells()) }

// MarkdownBeside is Markdown with one more column: the errors that the shipped profile has on the same cases.
func (t Table) MarkdownBeside(shipped Table) string {
	cells := t.Cells()
	for i, row := range shipped.Cells() {
		cells[i] = append(cells[i], row[len(row)-1])
	}
	cells[0][len(cells[0])-1] = "Shipped"
	return markdown(cells)
}

func markdown(cells [][]string) string {
	const words = 3 // columns, before the numbers
	var lines []string
	for _, row := range cells {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	rule := "|" + strings.Repeat("---|", words) + strings.Repeat("--:|", len(cells[0])-words)
	return strings.Join(slices.Insert(lines, 1, rule), "\n")
}

// number has three significant digits, and no exponent.
func number(value float64) string { return strconv.FormatFloat(rounded(value, 3), 'f', -1, 64) }

func rounded(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return value
}
