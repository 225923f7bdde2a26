package sweep

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"gilscope/internal/words"
	"gilscope/sim"
)

// ParseAxis reads "setting=a,b,c". A value such as "1..8" stands for each whole number in it.
func ParseAxis(text string) (Axis, error) {
	setting, list, found := strings.Cut(text, "=")
	if !found {
		return Axis{}, badValues("sweep.bad_axis", text)
	}
	values, err := parseValues(list)
	return Axis{Setting: strings.TrimSpace(setting), Values: values}, err
}

// Settings lists what axes vary.
func Settings(axes []Axis) (settings []string) {
	for _, axis := range axes {
		settings = append(settings, axis.Setting)
	}
	return settings
}

var (
	separator = regexp.MustCompile(`[,，、;；]`)
	rangeForm = regexp.MustCompile(`^(\d[^.]*(?:\.\d[^.]*)?)\.\.(\s*\d.*)$`)

	// A comma with a digit on each side may be inside a number, as in 1,000 and 1,5ms. In 1,2,4
	// it is not, and neither is it in 10,100 unless the list's other separators look different.
	zeroGroup     = regexp.MustCompile(`\d+[,，]0\d\d\b|\d+[,，]0\d\d\pL+`)
	innerComma    = regexp.MustCompile(`\b\d{1,3},\d{3}\b|\b\d+,\d+ ?[\pL%]+`)
	widerBreak    = regexp.MustCompile(`\S\s*(?:,[\s\pZ]|[，、;；])\s*\S`)
	spacedNumbers = regexp.MustCompile(`^\d+(?:[\s\pZ]+\d+)+$`)
)

// parseValues splits a list as a person types it, on the command line or in the page.
func parseValues(list string) ([]string, error) {
	if err := refuseAmbiguous(strings.TrimSpace(list)); err != nil {
		return nil, err
	}
	items := separator.Split(list, MaxPoints+2)
	last := len(items) - 1
	if strings.TrimSpace(items[last]) == "" {
		items = items[:last]
	}
	var values []string
	for _, item := range items {
		more, err := expand(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		values = append(values, more...)
		if len(values) > MaxPoints {
			err := words.Error("sweep.too_many_values", MaxPoints)
			return nil, sim.InputError{Err: sim.LimitError{Err: err}}
		}
	}
	return values, nil
}

func refuseAmbiguous(list string) error {
	doubtful := zeroGroup.FindString(list)
	if doubtful == "" && widerBreak.MatchString(list) {
		doubtful = innerComma.FindString(list)
	}
	switch {
	case doubtful != "":
		return badValues("sweep.ambiguous_comma",
			doubtful)
	case spacedNumbers.MatchString(list):
		return badValues("sweep.ambiguous_space",
			list)
	}
	return nil
}

// expand returns the numbers of a range, or else the item itself.
func expand(item string) ([]string, error) {
	ends := rangeForm.FindStringSubmatch(width.Narrow.String(item))
	if ends == nil {
		return []string{item}, nil
	}
	first, notFirst := strconv.ParseUint(strings.TrimSpace(ends[1]), 10, 32)
	last, notLast := strconv.ParseUint(strings.TrimSpace(ends[2]), 10, 32)
	switch {
	case notFirst != nil || notLast != nil:
		return nil, badValues("sweep.fractional_range", item)
	case last < first || last-first >= MaxPoints:
		return nil, badValues("sweep.bad_range", item, MaxPoints)
	}
	var values []string
	for n := first; n <= last; n++ {
		values = append(values, strconv.FormatUint(n, 10))
	}
	return values, nil
}

func badValues(id words.ID, values ...any) error {
	return sim.InputError{Err: words.Error(id, values...)}
}
