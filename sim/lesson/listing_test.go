package lesson

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/width"

	"gilscope/internal/words"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func TestListingsFitASlideInEachLanguage(t *testing.T) {
	const slideColumns = 60
	for _, l := range All() {
		for _, v := range l.Variants {
			if v.Experiment.Program != "" && string(v.Experiment.Program) != v.Listing.String() {
				t.Errorf("%s/%s does not simulate its listing", l.ID, v.ID)
			}
			if v.Experiment.Program != "" && !plainImport.MatchString(v.Listing.String()) {
				t.Errorf("%s/%s has no import, at which a real run would be started", l.ID, v.ID)
			}
			if v.Experiment.Program == "" && len(v.Lines) == 0 {
				t.Errorf("%s/%s marks no line of its listing", l.ID, v.ID)
			}
			for _, language := range words.Languages {
				listing := v.Listing[language]
				if comment.ReplaceAllString(listing, "") != comment.ReplaceAllString(v.Listing.String(), "") {
					t.Errorf("%s/%s has other code in %s", l.ID, v.ID, language)
				}
				for line := range strings.Lines(listing) {
					if columns(line) > slideColumns+len("\n") {
						t.Errorf("%s/%s: %q is too wide for a slide", l.ID, v.ID, line)
					}
				}
			}
			for _, found := range comment.FindAllString(v.Listing["zh"], -1) {
				if englishWords.MatchString(found) && !strings.ContainsFunc(found, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
					t.Errorf("%s/%s: the comment %q is not translated", l.ID, v.ID, found)
				}
			}
		}
	}
}

var (
	englishWords = regexp.MustCompile(`[a-z]{3}`)
	plainImport  = regexp.MustCompile(`(?m)^(import|from) [\w., ]+$`)
)

func columns(line string) (n int) {
	for _, r := range line {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// lacksGuard starts a program's processes as Windows and macOS do, and sees whether they fail for that.
func lacksGuard(t *testing.T, listing string) bool {
	t.Helper()
	e, err := spec.ParseProgram([]byte(listing))
	if err == nil {
		e, err = e.With("start_method=spawn", "duration=150ms")
	}
	if err != nil {
		t.Fatal(err)
	}
	run := spectest.Simulate(t, e, model.Options{})
	return strings.Contains(run.Meta.Console.Text(trace.Stderr), "RuntimeError")
}

func TestProgramsWithProcessesHaveTheirGuard(t *testing.T) {
	t.Parallel()
	if !lacksGuard(t, "from multiprocessing import Process\nProcess(target=print).start()\n") {
		t.Error("a missing guard is not seen")
	}
	for _, l := range All() {
		for _, v := range l.Variants {
			listing := v.Listing.String()
			if strings.Contains(listing, "Process") || strings.Contains(listing, "multiprocessing") {
				// The model may be unable to run a listing that it only shows.
				guarded := strings.Contains(listing, `if __name__ == "__main__":`)
				if !guarded || v.Experiment.Program != "" && lacksGuard(t, listing) {
					t.Errorf("%s/%s lacks its __main__ guard", l.ID, v.ID)
				}
			}
		}
	}
}
