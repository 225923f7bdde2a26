package spec

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The YAML library names the line where a block began, not the line that does not fit it. And a
// line at the wrong depth is often valid YAML, whose fault shows elsewhere. So the line is found
// by trial: reading parts of the text, or the text with one line moved.

// trialBytes limits the text that is read again to place one fault.
const trialBytes = 256 << 10

var (
	// indentCauses are the library's complaints about a line that does not fit its block.
	indentCauses = regexp.MustCompile(
		`expected (key|'-' indicator|<document start>)|(mapping values|block sequence entries) are not allowed`)
	keyLine = regexp.MustCompile(`^( *)((?:- +)*)[^\s#].*:`)
	// A text with aliases may cost far more to read than its length says.
	aliasForm = regexp.MustCompile(`[\s\[,]\*\S`)
)

// firstBadLine finds the shortest start of a text that gives the same error as the whole.
// In a text that is too long for that, it returns the line that the library named.
func firstBadLine(text []byte, whole error, named int) int {
	const mostTrials = 16
	if len(text)*mostTrials > trialBytes {
		return named
	}
	lines := slices.Collect(bytes.Lines(text))
	return 1 + sort.Search(len(lines)-1, func(last int) bool {
		documents := yaml.NewDecoder(bytes.NewReader(bytes.Join(lines[:last+1], nil)))
		for {
			if err := documents.Decode(new(yaml.Node)); err != nil {
				return err.Error() == whole.Error()
			}
		}
	})
}

// blameIndentation returns a better error than err, if moving one line would make the text a sound experiment.
// Of several such moves it takes the one that leaves the text most regular, and then the nearest to err.
func blameIndentation(data []byte, err error) error {
	fault, _ := errors.AsType[*Error](err)
	if fault == nil || fault.Line == 0 || len(data) > trialBytes {
		return err
	}
	text := plainLines(data)
	if aliasForm.Match(text) || bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return err
	}
	lines := slices.Collect(strings.Lines(string(text)))
	budget, best := trialBytes, len(lines)
	for _, i := range keyLinesNear(lines, fault.Line-1) {
		content := strings.TrimLeft(lines[i], " ")
		has := len(lines[i]) - len(content)
		for _, wants := range depthsNear(has) {
			budget -= len(text)
			if budget < 0 {
				return err
			}
			moved := slices.Clone(lines)
			moved[i] = strings.Repeat(" ", wants) + content
			if _, still := parse([]byte(strings.Join(moved, ""))); still == nil && indentWidths(moved) < best {
				best = indentWidths(moved)
				err = faultOnLine(i+1, "spec.indentation", wants, has)
			}
		}
	}
	return err
}

// keyLinesNear lists the indexes of the lines that hold a key, nearest first.
func keyLinesNear(lines []string, index int) []int {
	var found []int
	for i, line := range lines {
		if keyLine.MatchString(line) {
			found = append(found, i)
		}
	}
	distance := func(i int) int { return max(i-index, index-i) }
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return found
}

// depthsNear lists the depths that a line may have been meant to have, likeliest first.
func depthsNear(has int) []int {
	depths := []int{has - 1, has + 1, has - 2, has + 2, has - 3, has + 3, has - 4, has + 4}
	if has > 4 {
		depths = append(depths, 0)
	}
	return slices.DeleteFunc(depths, func(depth int) bool { return depth < 0 })
}

// indentWidths counts the different widths by which blocks are indented under their keys.
func indentWidths(lines []string) int {
	widths := map[int]bool{}
	opened := -1 // the column of the key above, if it opens a block
	for _, line := range lines {
		parts := keyLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		if opened >= 0 {
			widths[len(parts[1])-opened] = true
		}
		opened = -1
		uncommented, _, _ := strings.Cut(line, " #")
		if strings.HasSuffix(strings.TrimSpace(uncommented), ":") {
			opened = len(parts[1]) + len(parts[2])
		}
	}
	return len(widths)
}
