package regex

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Real CPython judges this package in python/oracle. Here any text must compile or be turned down, and
// where Go's syntax is the same and no group repeats, Go's regexp must find the same match.
func TestRandomPatterns(t *testing.T) {
	common := strings.Fields(`a a b b . [ab] [^a] \w \s \b ^ $ | ( ) ( ) (?: * + ? {1,2}`)
	rare := strings.Fields(`\ \1 \g< \x \0 [ ] - { } , (? (?P< (?P= > (?= (?<! (?( (?# (?i) (?x: (?> # é`)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(parts []string) (s string) {
		for range random.IntN(8) {
			s += parts[random.IntN(len(parts))]
		}
		return s
	}
	differs := regexp.MustCompile(`\)[*+{]|\(\?[^:]|[*+?}][+{]`)
	compared := 0
	for i := range 20_000 {
		source, subject := pick(common), "a"+pick([]string{"a", "b", " "})
		if i%2 == 0 {
			source = pick(slices.Concat(common, rare))
		}
		pattern, fault := Compile(source, 0)
		if fault != nil {
			continue
		}
		_, _ = pattern.Template(pick(rare))
		match, fault := pattern.Find(Search{Text: []rune(subject), Spend: func(int) {}})
		theirs, err := regexp.Compile(source)
		if i%2 == 0 || err != nil || differs.MatchString(source) {
			continue
		}
		var got []int
		if match != nil {
			got = match.Spans[0][:]
		}
		if want := theirs.FindStringIndex(subject); fault != nil || !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %v, %v, want %v", source, subject, got, fault, want)
		}
		compared++
	}
	if compared < 2000 {
		t.Errorf("compared only %d patterns", compared)
	}
}
