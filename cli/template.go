package cli

import (
	"io"

	"github.com/spf13/cobra"

	"gilscope/sim/template"
)

func templateIDs() (ids []string) {
	for _, t := range template.All() {
		ids = append(ids, t.ID)
	}
	return ids
}

func templateList() string {
	list := &table{words: 2}
	for _, t := range template.All() {
		list.add(t.ID, t.Title.String()+". "+t.About.String())
	}
	return list.String()
}

func (a *app) templateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "template [ID]",
		Short: "List the templates of common services, or print one to edit",
		Example: `  gilscope template thread-pool > service.yaml
  gilscope run thread-pool --set threads.worker.count=16`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: templateIDs(),
		RunE: func(_ *cobra.Command, args []string) error {
			text := templateList()
			if len(args) > 0 {
				t, found := template.Find(args[0])
				if !found {
					return badInput("cli.no_such_template", args[0], hint(args[0], templateIDs(), "cli.see_templates"))
				}
				text = t.YAML
			}
			_, err := io.WriteString(a.stdout, text)
			return err
		},
	}
}
