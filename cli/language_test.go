package cli

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Two English words in a row are prose, unless they are a command or a part of a name from the trace.
func TestChineseAnswersHoldNoEnglish(t *testing.T) {
	t.Parallel()
	prose := regexp.MustCompile(`\b[A-Za-z][a-z]* [a-z]{2,}\b`)
	names := regexp.MustCompile(`gilscope \w+|increment count|\[pid \d+\]|\d m?s\b`)
	saved := filepath.Join(t.TempDir(), "lost.gil")
	if got := gilscope(t, "run", "lost-update", "--max-steps", "3000", "-o", saved); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	for _, args := range [][]string{
		{"report", convoyRecording},
		{"report", "--from", "200ms", convoyRecording},
		{"report", "--detail", convoyRecording},
		{"diff", convoyRecording, saved},
		{"report", saved},
		{"report", "--from", "1h", saved},
		{"report", "no-such-file"},
		{"derive", convoyRecording},
		{"derive", saved},
		{"export", "-o", "-", "--format", "pdf", saved},
		{"export", "-o", saved + ".svg", "--max-steps", "3000", "--set", "cpu_period=1s", "convoy"},
	} {
		got := gilscope(t, append(args, "--language", "zh")...)
		text := names.ReplaceAllString(got.stdout+got.stderr, "")
		if found := prose.FindAllString(text, -1); found != nil || strings.TrimSpace(text) == "" {
			t.Errorf("%v says %q in\n%s", args, found, text)
		}
	}
}
