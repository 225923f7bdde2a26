package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gilscope/sim/lesson"
)

func (a *app) lessonsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "lessons",
		Short: "List the lessons",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.lessons(asJSON) },
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a list of {id, title, variants}")
	return command
}

func (a *app) lessons(asJSON bool) error {
	type entry struct {
		ID       string   `json:"id"`
		Title    string   `json:"title"`
		Variants []string `json:"variants"`
	}
	var entries []entry
	list := &table{words: 2}
	for _, l := range lesson.All() {
		e := entry{ID: l.ID, Title: l.Title.String()}
		for _, v := range l.Variants {
			e.Variants = append(e.Variants, v.ID)
		}
		entries = append(entries, e)
		list.add(e.ID, e.Title)
	}
	if asJSON {
		return writeJSON(a.stdout, entries)
	}
	_, err := fmt.Fprint(a.stdout, list)
	return err
}
