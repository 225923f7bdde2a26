package lesson

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/words"
)

// numbered has what links and courses of format 1 can name: each lesson's variants, and the
// variant of each of its slides, by number.
var numbered = map[string]struct{ variants, slides string }{
	"asyncio":            {"stall thread-pool process-pool loop threads processes", "threads loop stall thread-pool process-pool"},
	"bytecode":           {"ticks timed modern shared", "ticks modern shared"},
	"convoy":             {"busy alone short tiny apart", "alone busy tiny apart"},
	"countdown":          {"two one eight old-two old-one free-two free-one", "one two eight old-two free-two"},
	"cpu-processes":      {"processes threads processes-one threads-one", "threads processes processes-one"},
	"ctrl-c":             {"join calm timeout modern call", "join calm join modern call"},
	"ctypes-callback":    {"callbacks plain half", "plain callbacks half"},
	"ctypes":             {"releases holds", "holds releases"},
	"dead-loop":          {"two one processes", "one two processes"},
	"deadlock":           {"opposite ordered mutex released", "opposite ordered mutex released"},
	"free-threading":     {"free alone gil shared shared-alone jython", "gil free shared jython"},
	"garbage-collection": {"kept counted cycles free", "counted cycles kept free"},
	"gil-and-lock":       {"bare locked part joined", "bare locked joined part"},
	"io-threads":         {"threads processes", "threads processes"},
	"long-call":          {"holds bytecode releases ticks", "bytecode holds ticks releases"},
	"lost-update":        {"timed ticks modern call free locked", "timed timed modern call free locked"},
	"priority-gil":       {"proposal stock", "stock proposal proposal"},
	"priority-inversion": {"mac one-core linux timed", "one-core mac mac linux timed"},
	"refcount-race":      {"early-free leak gil atomic alone", "leak early-free gil atomic"},
	"starvation":         {"linux one-hog mac", "one-hog linux linux mac"},
	"subinterpreters":    {"interpreters threads processes", "threads interpreters processes"},
	"thrashing":          {"two-cores one-core alone timed", "one-core two-cores two-cores two-cores timed"},
	"timed-gil":          {"two alone short", "alone two two short"},
}

func TestStoredLinksOpenTheSameSlides(t *testing.T) {
	for id, stored := range numbered {
		l, found := Find(id)
		if !found {
			t.Fatalf("the lesson %s is gone", id)
		}
		for variant := range strings.FieldsSeq(stored.variants) {
			if !slices.ContainsFunc(l.Variants, func(v Variant) bool { return v.ID == variant }) {
				t.Errorf("the variant %s/%s is gone", id, variant)
			}
		}
		slides := strings.Fields(stored.slides)
		seen := make([]int, len(slides))
		for _, beat := range l.Beats {
			if beat.Number == 0 {
				continue
			}
			if beat.Number > len(slides) || !slices.Contains([]string{beat.Variant, beat.Beside}, slides[beat.Number-1]) {
				t.Fatalf("%s: the slide %s does not show what number %d did", id, beat.ID, beat.Number)
			}
			seen[beat.Number-1]++
		}
		if slices.ContainsFunc(seen, func(times int) bool { return times != 1 }) {
			t.Errorf("%s: its numbers belong to %v slides, and each should to one", id, seen)
		}
	}
}

func TestASlideIsFoundByItsIDOrItsNumber(t *testing.T) {
	l, _ := Find("lost-update")
	for name, want := range map[string]string{"1": "short", "In-Turn": "in-turn", "6": "locked", "7": "", "0": "", "": ""} {
		if beat, found := l.Beat(name); found != (want != "") || found && beat.ID != want {
			t.Errorf("%q finds %+v, want %q", name, beat, want)
		}
	}
}

func TestSlidesHaveIDsThatLinksCanHold(t *testing.T) {
	form := regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	for _, l := range All() {
		taken := []string{"question", "answer", "free", "explanation", "sandbox", "challenges"} // the page's own steps
		for _, beat := range l.Beats {
			if !form.MatchString(beat.ID) || slices.Contains(taken, beat.ID) {
				t.Errorf("%s: a slide cannot be called %q", l.ID, beat.ID)
			}
			taken = append(taken, beat.ID)
		}
	}
}

func TestTheRightAnswerHasNoUsualPlace(t *testing.T) {
	lessons, right := All(), map[int]int{}
	for _, l := range lessons {
		right[l.Question.Answer]++
	}
	for place := range 3 {
		if right[place] < len(lessons)/5 || right[place] > len(lessons)/2 {
			t.Errorf("of %d answers, each place has %v", len(lessons), right)
		}
	}
}

func TestTheCourseUsesTheWordsOfTheExam(t *testing.T) {
	said := words.Text{}
	for _, l := range All() {
		for _, text := range texts(l) {
			for language := range text {
				said[language] += text[language]
			}
		}
	}
	for language, terms := range map[words.Language][]string{
		"en": {"race condition", "critical section", "thread-safe", "context switch", "I/O-bound", "CPU-bound"},
		"zh": {"竞态条件", "临界区", "线程安全", "上下文切换", "I/O 密集型", "计算密集型", "并发"},
	} {
		for _, term := range terms {
			if !strings.Contains(said[language], term) {
				t.Errorf("no lesson says %q", term)
			}
		}
	}
}
