package lesson

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace/analysis"
)

// A formula is arithmetic, in Go's syntax, on the summaries of a lesson's variants:
//
//	two_cores.wall_s / alone.wall_s
//	time(busy.threads.server.gil_wait_s.p50)
//	within(slowdown, 1.5, 3) && !has(one_core.findings.thrashing)
//
// A path starts at a variant's id and follows the summary's JSON. In a list it
// picks the entries of that name, group or kind, or else that field of each. An
// underscore stands for a hyphen. Any other name is one of the lesson's figures.
// True is 1, and false 0.
//
// A program's summary also has printed: the numbers in its output.
//
// has, len, sum, min, max, first and last take a path that may lead to any number of
// values, and nth(path, 2) picks one. says(v.stdout, "text") looks for a text. time,
// count and percent say how a figure is written, and do not change it.
type formula string

// results holds what formulas refer to.
type results struct {
	figures   map[string]figure
	summaries map[string]any
}

func (r *results) add(variant string, summary *analysis.Summary) error {
	text, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	var tree map[string]any
	if err := json.Unmarshal(text, &tree); err != nil {
		return err
	}
	if summary.Stdout != nil {
		tree["printed"] = numbersIn(*summary.Stdout)
	}
	r.summaries[identifier(variant)] = tree
	return nil
}

var printedNumber = regexp.MustCompile(`-?\b[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?`)

func numbersIn(text string) (numbers []any) {
	for _, digits := range printedNumber.FindAllString(text, -1) {
		number, _ := strconv.ParseFloat(digits, 64) // the pattern admits only numbers
		numbers = append(numbers, number)
	}
	return numbers
}

func identifier(name string) string { return strings.ReplaceAll(name, "-", "_") }

// text writes a figure as a reader sees it.
func (r *results) text(name string) (string, error) {
	value, err := r.value(formula(name))
	style, _, _ := strings.Cut(string(r.figures[name].Is), "(")
	switch style {
	case "time":
		return words.FormatSeconds(value), err
	case "count":
		return words.FormatCount(int64(math.Round(value))), err
	case "percent":
		return fmt.Sprintf("%.0f%%", 100*value), err
	}
	return words.FormatNumber(value), err
}

func (r *results) value(f formula) (float64, error) {
	expression, err := parser.ParseExpr(string(f))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", f, err)
	}
	e := evaluation{results: r}
	value := e.number(expression)
	if e.err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
		e.fail("it divides by zero")
	}
	if e.err != nil {
		return 0, fmt.Errorf("%s: %w", f, e.err)
	}
	return value, nil
}

// An evaluation keeps its first error, so that the arithmetic reads plainly.
type evaluation struct {
	*results
	err error
}

func (e *evaluation) fail(format string, args ...any) float64 {
	if e.err == nil {
		e.err = fmt.Errorf(format, args...)
	}
	return 0
}

func (e *evaluation) number(node ast.Expr) float64 {
	switch node := node.(type) {
	case *ast.BasicLit:
		if value, err := strconv.ParseFloat(node.Value, 64); err == nil {
			return value
		}
	case *ast.ParenExpr:
		return e.number(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.NOT {
			return truth(e.number(node.X) == 0)
		}
	case *ast.BinaryExpr:
		return e.combine(e.number(node.X), node.Op, e.number(node.Y))
	case *ast.CallExpr:
		return e.call(fmt.Sprint(node.Fun), node.Args)
	case *ast.SelectorExpr:
		values := e.numbers(node)
		if len(values) != 1 {
			return e.fail("%s has %d values", node.Sel.Name, len(values))
		}
		return values[0]
	case *ast.Ident:
		if f, known := e.figures[node.Name]; known {
			value, err := e.value(f.Is)
			if err != nil {
				return e.fail("%w", err)
			}
			return value
		}
	}
	return e.fail("%v is no number", node)
}

func (e *evaluation) combine(x float64, op token.Token, y float64) float64 {
	result, known := map[token.Token]float64{
		token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y,
		token.LSS: truth(x < y), token.GTR: truth(x > y), token.LEQ: truth(x <= y), token.GEQ: truth(x >= y),
		token.EQL: truth(x == y), token.LAND: truth(x != 0 && y != 0),
	}[op]
	if !known {
		return e.fail("there is no operator %s", op)
	}
	return result
}

func (e *evaluation) call(function string, args []ast.Expr) float64 {
	switch fmt.Sprint(function, "/", len(args)) {
	case "time/1", "count/1", "percent/1":
		return e.number(args[0])
	case "within/3":
		value := e.number(args[0])
		return truth(e.number(args[1]) <= value && value <= e.number(args[2]))
	case "has/1":
		return truth(len(e.follow(args[0])) > 0)
	case "len/1":
		return float64(len(e.follow(args[0])))
	case "first/1":
		return e.fold(args[0], func(x, _ float64) float64 { return x })
	case "last/1":
		return e.fold(args[0], func(_, y float64) float64 { return y })
	case "nth/2":
		values, n := e.numbers(args[0]), int(e.number(args[1]))
		if n < 1 || n > len(values) {
			return e.fail("a path has %d values, and no number %d", len(values), n)
		}
		return values[n-1]
	case "says/2":
		return e.says(args[0], args[1])
	case "sum/1":
		return e.fold(args[0], func(x, y float64) float64 { return x + y })
	case "min/1":
		return e.fold(args[0], math.Min)
	case "max/1":
		return e.fold(args[0], math.Max)
	}
	return e.fail("no function %s takes %d arguments", function, len(args))
}

func (e *evaluation) says(path, quoted ast.Expr) float64 {
	literal, _ := quoted.(*ast.BasicLit)
	if literal == nil || literal.Kind != token.STRING {
		return e.fail("says takes a text in quotes")
	}
	wanted, _ := strconv.Unquote(literal.Value) // the parser has checked it
	return truth(slices.ContainsFunc(e.follow(path), func(found any) bool { return strings.Contains(fmt.Sprint(found), wanted) }))
}

func (e *evaluation) fold(path ast.Expr, combine func(x, y float64) float64) float64 {
	values := e.numbers(path)
	if len(values) == 0 {
		return e.fail("a path leads to no values")
	}
	for _, value := range values[1:] {
		values[0] = combine(values[0], value)
	}
	return values[0]
}

func (e *evaluation) numbers(path ast.Expr) (values []float64) {
	for _, found := range e.follow(path) {
		switch found := found.(type) {
		case float64:
			values = append(values, found)
		case bool:
			values = append(values, truth(found))
		default:
			e.fail("a path ends short of a number")
		}
	}
	return values
}

// follow returns all that a path leads to.
func (e *evaluation) follow(path ast.Expr) (found []any) {
	step, further := path.(*ast.SelectorExpr)
	if !further {
		summary, known := e.summaries[fmt.Sprint(path)]
		if !known {
			e.fail("there is no variant %v", path)
		}
		return []any{summary}
	}
	named := func(label any) bool { return identifier(fmt.Sprint(label)) == step.Sel.Name }
	for _, node := range e.follow(step.X) {
		record, _ := node.(map[string]any)
		if slices.ContainsFunc([]any{record["name"], record["group"], record["kind"]}, named) {
			found = append(found, record)
			continue
		}
		for key, field := range record {
			if list, isList := field.([]any); named(key) && isList {
				found = append(found, list...)
			} else if named(key) {
				found = append(found, field)
			}
		}
	}
	return found
}

func truth(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
