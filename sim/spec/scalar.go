package spec

import (
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gilscope/internal/words"
)

// parseScalar reads a single value of type t.
func parseScalar(text string, t reflect.Type, path string, r rule) (any, error) {
	switch {
	case path == "python":
		return parseVersion(text)
	case strings.HasSuffix(path, "].bytecode"):
		return strings.TrimSpace(text), nil
	case t == reflect.TypeFor[Amount]():
		return parseAmount(text)
	case t == reflect.TypeFor[Duration]():
		return parseDuration(text, Duration(r.least), Duration(r.most))
	case t == reflect.TypeFor[Share]():
		return parseShare(text)
	case t == reflect.TypeFor[Millicores]():
		return parseMillicores(text, Millicores(r.least), Millicores(r.most))
	case t == reflect.TypeFor[Placement]():
		if own, err := parseBool(text); err == nil {
			return Placement{Own: own}, nil
		}
		name, err := parseName(text)
		return Placement{Name: name}, err
	case t.Kind() == reflect.Bool:
		return parseBool(text)
	case t.Kind() == reflect.String:
		return parseWord(text, r.choices)
	case r.endless && plain(text) == forever:
		return Forever, nil
	}
	number, err := parseInteger(text, r.least, r.most)
	if err != nil && r.endless && !strings.ContainsAny(text, "0123456789") {
		err = words.Error("spec.nor", err, forever)
	}
	return number, err
}

func parseBool(text string) (bool, error) {
	switch plain(text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, words.Error("spec.not_boolean", quote(text))
}

// parseWord reads one of the choices or, if there are none, a name.
func parseWord(text string, choices []string) (string, error) {
	if choices == nil {
		return parseName(text)
	}
	folded := fold(text)
	for _, choice := range choices {
		if fold(choice) == folded {
			return choice, nil
		}
	}
	return "", words.Error("spec.not_known", quote(text), suggest(text, choices))
}

// parseName takes any one line of text. Accents are composed, since editors differ on that.
func parseName(text string) (string, error) {
	name := norm.NFC.String(strings.TrimSpace(text))
	switch {
	case name == "":
		return "", words.Error("spec.empty_name")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return "", words.Error("spec.long_name", quote(name), MaxNameLength)
	case strings.ContainsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) || r == '\ufeff' || r == '\ufffe' || r == '\uffff'
	}):
		return "", words.Error("spec.control_in_name", quote(name))
	}
	return name, nil
}
