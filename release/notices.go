package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gilscope/static"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// notices gathers the licence of everything that is linked into a program, or bundled in the page.
func notices(program string, env []string) (text []byte, err error) {
	root, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := goCommand(env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	modules := strings.FieldsFunc("Go "+root+"\n"+listed, func(c rune) bool { return c == '\n' })
	slices.Sort(modules)
	for _, module := range slices.Compact(modules) {
		name, folder, _ := strings.Cut(module, " ")
		licences, err := licencesIn(folder)
		if err == nil && licences == nil && name == "Go" {
			licences, err = licencesIn(filepath.Dir(folder)) // as Homebrew installs it
		}
		if err != nil {
			return nil, err
		}
		if licences == nil {
			return nil, fmt.Errorf("%s has no licence file in %s", name, folder)
		}
		text = fmt.Appendf(text, "\n===== %s =====\n\n%s", name, licences)
	}
	page, err := fs.ReadFile(static.Files(), "licenses.txt")
	return fmt.Appendf(text, "\n===== The page =====\n\n%s", page), err
}

func licencesIn(folder string) (texts []byte, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			texts = append(texts, text...)
		}
	}
	return texts, err
}
