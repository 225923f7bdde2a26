package spec

import (
	"regexp"
	"strconv"
	"strings"

	"gilscope/internal/words"
)

var syntaxForm = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// syntaxFault adds the likely cause to the YAML library's message, which speaks of tokens.
func syntaxFault(err error, data []byte) *Error {
	named, cause := 0, err.Error()
	parts := syntaxForm.FindStringSubmatch(cause)
	if parts != nil {
		named, _ = strconv.Atoi(parts[1]) // zero where the library names no line
		cause = parts[2]
	}
	if strings.Contains(cause, "UTF-") || strings.Contains(cause, "control characters") {
		return faultAt("", "spec.not_utf8", cause)
	}
	// The library may name the line before the slip, or the one after. It reads on past a first line that is no YAML.
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		if number > 1 && number < named-1 || number > named+1 {
			continue
		}
		if slip := typoIn(line); slip != nil {
			return faultOnLine(number, "spec.bad_yaml", slip)
		}
	}
	if indentCauses.MatchString(cause) {
		line := firstBadLine(data, err, max(named, 1))
		return faultOnLine(line, "spec.bad_yaml_indentation", cause)
	}
	return faultOnLine(max(named, 1), "spec.bad_yaml", cause)
}

var (
	tabForm   = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	wideForm  = regexp.MustCompile(`^[ -]*(?:\w+:)?[\x{a0}\x{3000}]`)
	colonForm = regexp.MustCompile(`^[\s-]*\w+(?:(：)|:\S)`)
)

// typoIn names a common slip of typing in one line of YAML.
func typoIn(line string) error {
	colon := colonForm.FindStringSubmatch(line)
	switch {
	case tabForm.MatchString(line):
		return words.Error("spec.tab")
	case strings.HasPrefix(line, "```"):
		return words.Error("spec.markdown_fence")
	case strings.HasPrefix(line, "%YAML 1.2"):
		return words.Error("spec.yaml_directive")
	case strings.HasPrefix(strings.TrimSpace(line), "//"):
		return words.Error("spec.slash_comment")
	case wideForm.MatchString(line):
		return words.Error("spec.wide_space")
	case colon != nil && colon[1] != "":
		return words.Error("spec.wide_colon")
	case colon != nil:
		return words.Error("spec.colon_space")
	}
	return nil
}
