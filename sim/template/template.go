// Package template holds experiments shaped like common services, for users to put their own figures in.
package template

import (
	"embed"
	"slices"
	"strings"

	"gilscope/internal/words"
)

//go:embed data/*.yaml
var files embed.FS

// A Template is an experiment's text, with comments that say what to change.
type Template struct {
	ID    string        `json:"id"`
	Title words.Message `json:"title"`
	About words.Message `json:"about"`
	YAML  string        `json:"yaml"`
}

// All lists the templates.
func All() []Template {
	all := []Template{
		{
			ID: "thread-pool", Title: words.New("template.thread_pool"),
			About: words.New("template.thread_pool_about"),
		},
		{
			ID: "event-loop", Title: words.New("template.event_loop"),
			About: words.New("template.event_loop_about"),
		},
		{
			ID: "data-loader", Title: words.New("template.data_loader"),
			About: words.New("template.data_loader_about"),
		},
		{
			ID: "heartbeat", Title: words.New("template.heartbeat"),
			About: words.New("template.heartbeat_about"),
		},
	}
	for i := range all {
		text, _ := files.ReadFile("data/" + all[i].ID + ".yaml") // a test runs each
		all[i].YAML = string(text)
	}
	return all
}

// Find returns the template with that id, in any letter case.
func Find(id string) (Template, bool) {
	all := All()
	i := slices.IndexFunc(all, func(t Template) bool { return strings.EqualFold(t.ID, id) })
	if i >= 0 {
		return all[i], true
	}
	return Template{}, false
}
