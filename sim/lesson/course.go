package lesson

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
)

//go:embed data
var data embed.FS

// A chapter is an entry of data/course.yaml.
type chapter struct {
	Title   words.Text
	Lessons []string
}

// All returns the lessons in the order of the course.
func All() []*Lesson {
	var lessons []*Lesson
	for _, c := range course() {
		for _, id := range c.Lessons {
			lessons = append(lessons, load(c, id))
		}
	}
	return lessons
}

// IDs lists the lessons in the order of the course, without loading them.
func IDs() (ids []string) {
	for _, c := range course() {
		ids = append(ids, c.Lessons...)
	}
	return ids
}

// Find returns the lesson with an id, in any letter case.
func Find(id string) (*Lesson, bool) {
	id = strings.ToLower(id)
	for _, c := range course() {
		if slices.Contains(c.Lessons, id) {
			return load(c, id), true
		}
	}
	return nil, false
}

func course() (chapters []chapter) {
	decode("course", &chapters)
	return chapters
}

// decode reads an embedded file. A fault in one is a bug, which the tests find.
func decode(name string, into any) {
	text, err := data.ReadFile("data/" + name + ".yaml")
	must(name, err)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	must(name, decoder.Decode(into))
}

func must(name string, err error) {
	if err != nil {
		panic(fmt.Sprintf("lesson %s: %v", name, err))
	}
}
