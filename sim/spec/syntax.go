package spec

import (
	"regexp"
	"strconv"
	"strings"
)

var syntaxForm = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// syntaxFault adds the likely cause to the YAML library's message, which speaks of tokens.
func syntaxFault(err error, data []byte) *Error {
	named, cause := 0, err.Error()
	if parts := syntaxForm.FindStringSubmatch(cause); parts != nil {
		named, _ = strconv.Atoi(parts[1]) // zero where the library names no line
		cause = parts[2]
	}
	if strings.Contains(cause, "UTF-") || strings.Contains(cause, "control characters") {
		return faultAt("", "this is not UTF-8 text (%s); save the file as UTF-8", cause)
	}
	// The library may name the line before the slip, or the one after. It reads on past a first line that is no YAML.
	number := 0
	for line := range strings.Lines(string(data)) {
		if number++; number > 1 && number < named-1 || number > named+1 {
			continue
		}
		if slip := slipIn(line); slip != nil {
			return faultOnLine(number, "not valid YAML: %s", slip)
		}
	}
	if indentCauses.MatchString(cause) {
		line := firstBadLine(data, err, max(named, 1))
		return faultOnLine(line, "not valid YAML: %s; check the indentation of this line and the one above", cause)
	}
	return faultOnLine(max(named, 1), "not valid YAML: %s", cause)
}

var (
	tabForm   = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	wideForm  = regexp.MustCompile(`^[ -]*(?:\w+:)?[\x{a0}\x{3000}]`)
	colonForm = regexp.MustCompile(`^[\s-]*\w+(?:(：)|:\S)`)
)

// slipIn names a common slip of typing in one line of YAML.
func slipIn(line string) *phrase {
	switch colon := colonForm.FindStringSubmatch(line); {
	case tabForm.MatchString(line):
		return say("the line is indented with a tab; YAML needs spaces")
	case strings.HasPrefix(line, "```"):
		return say("the line is a Markdown fence; remove it")
	case strings.HasPrefix(line, "%YAML 1.2"):
		return say("remove the %%YAML line")
	case strings.HasPrefix(strings.TrimSpace(line), "//"):
		return say("a comment starts with #, not //")
	case wideForm.MatchString(line):
		return say("the line has unbreakable or full-width spaces; YAML needs plain ones")
	case colon != nil && colon[1] != "":
		return say(`the colon is a full-width "："; YAML needs ":" and a space`)
	case colon != nil:
		return say("a colon needs a space after it")
	}
	return nil
}
