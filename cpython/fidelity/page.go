package fidelity

import (
	"context"
	_ "embed"
	"io"
	"strings"
	"text/template"

	"gilscope/sim/spec"
)

//go:embed page.md.tmpl
var pageTemplate string

// WritePage compares the model with a survey and with the published figures, and
// writes that as Markdown. The costs are those of the surveyed machine; if nil, it finds them.
func WritePage(ctx context.Context, out io.Writer, survey Survey, costs map[string]spec.Duration) (err error) {
	if costs == nil {
		costs, err = Calibrate(ctx, survey.Calibration)
		if err != nil {
			return err
		}
	}
	functions := template.FuncMap{
		"calibrated": func(s Sample) (Table, error) { return s.Compare(ctx, costs) },
		"shipped":    func(s Sample) (Table, error) { return s.Compare(ctx, nil) },
		"join":       strings.Join,
		"published": func(file, machine string) (Table, error) {
			cases, err := Load(file, machine)
			if err != nil {
				return Table{}, err
			}
			return Sample{Cases: cases}.Compare(ctx, nil)
		},
	}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(out, survey)
}
