package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// IsASCII says that each byte is a code point.
func IsASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

// IsSpace is Unicode's white space, and the four ASCII separators.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIISpace(byte(r))
	}
	return unicode.IsSpace(r)
}

func isASCIISpace(c byte) bool { return c <= ' ' && (c >= 0x1c || c >= '\t' && c <= '\r') }

// IsAlphanumeric says that r is a letter or a number.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// IsDigit is true of decimal digits, and of raised, lowered and circled ones.
func IsDigit(r rune) bool {
	if !unicode.Is(unicode.No, r) {
		return unicode.IsDigit(r)
	}
	plain := strings.Trim(norm.NFKD.String(string(r)), "().,")
	return len(plain) == 1
}

// IsNumeric is true of numbers, and of the everyday Chinese numerals.
func IsNumeric(r rune) bool {
	return unicode.IsNumber(r) || strings.ContainsRune("零一二三四五六七八九十百千万萬亿億兆两壹贰叁肆伍陆柒捌玖拾佰仟廿卅", r)
}

// All says that s is not empty, and that each character passes the test.
func All(s string, test func(rune) bool) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !test(r) })
}

// IsIdentifier says that s could name a variable, or is a keyword.
func IsIdentifier(s string) bool {
	starts := func(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) }
	first, _ := utf8.DecodeRuneInString(s)
	return starts(first) && All(s, func(r rune) bool {
		return starts(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
	})
}

func isLower(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }
func isUpper(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }
func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

func onlyCase(s string, wanted func(rune) bool) bool {
	return strings.ContainsFunc(s, wanted) && All(s, func(r rune) bool { return wanted(r) || !isCased(r) })
}

// IsLower says that s has letters with case, all of them lower.
func IsLower(s string) bool { return onlyCase(s, isLower) }

// IsUpper says that s has letters with case, all of them upper.
func IsUpper(s string) bool { return onlyCase(s, isUpper) }

// IsTitle says that s has words, and that capitals stand just at their starts.
func IsTitle(s string) bool {
	inWord := false
	for _, r := range s {
		if isCased(r) && isLower(r) != inWord {
			return false
		}
		inWord = isCased(r)
	}
	return strings.ContainsFunc(s, isCased)
}

// flipASCII changes the case of the 26 letters from first, if all of s is ASCII.
func flipASCII(s string, first byte) (string, bool) {
	out := []byte(s)
	for i, c := range out {
		if c >= utf8.RuneSelf {
			return "", false
		}
		if c-first < 26 {
			out[i] = c ^ 0x20
		}
	}
	return string(out), true
}

// Upper maps to upper case, where one letter may become several.
func Upper(s string) string {
	if mapped, ok := flipASCII(s, 'a'); ok {
		return mapped
	}
	return cases.Upper(language.Und).String(s)
}

// Lower maps to lower case.
func Lower(s string) string {
	if mapped, ok := flipASCII(s, 'A'); ok {
		return mapped
	}
	var out strings.Builder
	for i, r := range s {
		switch {
		case r == 'İ':
			out.WriteString("i\u0307")
		case r == 'Σ' && endsWord(s[:i], s[i+len("Σ"):]):
			out.WriteRune('ς')
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

// endsWord is Unicode's rule for the final sigma. Package cases misjudges it in a long text.
func endsWord(before, after string) bool {
	ignored := func(r rune) bool {
		return strings.ContainsRune("'.:·‘’", r) || unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk)
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, ignored))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, ignored))
	return isCased(last) && !isCased(next)
}

// Fold maps to the form in which case makes no difference.
func Fold(s string) string { return cases.Fold().String(s) }

// Capitalize maps the first character to title case, and the rest to lower.
func Capitalize(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	first := s[:size]
	rest := Lower(s)[len(Lower(first)):] // a final sigma depends on what is before it
	if size <= 1 {
		return Upper(first) + rest
	}
	return cases.Title(language.Und).String(first) + rest
}

// Title capitalizes each run of letters with case.
func Title(s string) string {
	var out strings.Builder
	for s != "" {
		word := strings.TrimLeftFunc(s, func(r rune) bool { return !isCased(r) })
		out.WriteString(s[:len(s)-len(word)])
		s = strings.TrimLeftFunc(word, isCased)
		out.WriteString(Capitalize(word[:len(word)-len(s)]))
	}
	return out.String()
}

// SwapCase exchanges upper and lower case.
func SwapCase(s string) string {
	var out strings.Builder
	for s != "" {
		rest := strings.TrimLeftFunc(s, isUpper)
		out.WriteString(Lower(s[:len(s)-len(rest)]))
		s = strings.TrimLeftFunc(rest, isLower)
		out.WriteString(Upper(rest[:len(rest)-len(s)]))
		rest = strings.TrimLeftFunc(s, func(r rune) bool { return !isUpper(r) && !isLower(r) })
		out.WriteString(s[:len(s)-len(rest)])
		s = rest
	}
	return out.String()
}
