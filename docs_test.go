package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/cli"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// anchors lists the headings of a page as a link names them.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		name := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*/*.md")
	for _, page := range pages {
		if !strings.Contains(read(t, "docs/README.md"), "("+strings.TrimPrefix(filepath.ToSlash(page), "docs/")+")") {
			t.Errorf("docs/README.md does not list %s", page)
		}
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md", "docs/README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			if err != nil || link[0] == "]()" || anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}

// In a console block, a line with only "…" stands for any lines.
func TestStartShowsRealOutput(t *testing.T) {
	pages, _ := filepath.Glob("docs/start/*.md")
	var text string
	for _, page := range pages {
		text += read(t, page)
	}
	t.Chdir(t.TempDir())
	for _, file := range regexp.MustCompile("(?s)Save this as `([^`]+)`.*?```\\w+\n(.*?)```").FindAllStringSubmatch(text, -1) {
		if err := os.WriteFile(file[1], []byte(file[2]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	examples := regexp.MustCompile("(?s)```console\n\\$ gilscope ([^\n]*)\n(.*?)```").FindAllStringSubmatch(text, -1)
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	for _, example := range examples {
		var output strings.Builder
		cli.Main(t.Context(), strings.Fields(example[1]), strings.NewReader(""), &output, &output)
		shown := strings.ReplaceAll(regexp.QuoteMeta(example[2]), "…\n", "(?s:.*)")
		if !regexp.MustCompile("^" + shown + "$").MatchString(output.String()) {
			t.Errorf("gilscope %s prints:\n%s", example[1], &output)
		}
	}
}

func TestThePathsThatTheManualNamesExist(t *testing.T) {
	pages, _ := filepath.Glob("docs/*/*.md")
	paths := regexp.MustCompile("`((?:bench|cli|cpython|docs|gil|internal|python|server|sim|trace|web)/[\\w/.-]*\\w)`")
	for _, page := range pages {
		for _, path := range paths.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(path[1]); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
