package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gilscope/sim/model"
	"gilscope/sim/spec"
)

func (a *app) linkCommand() *cobra.Command {
	var base string
	var edits []string
	command := &cobra.Command{
		Use:               "link [flags] EXPERIMENT",
		Short:             "Print the address that opens an experiment",
		Long:              "Print the address that opens an experiment. It holds the whole experiment, so any\ngilscope server can open it.",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInput,
		RunE:              func(_ *cobra.Command, args []string) error { return a.link(args[0], base, edits) },
	}
	publicURLFlag(command, &base)
	a.editFlag(command, &edits)
	return command
}

func publicURLFlag(command *cobra.Command, base *string) {
	command.Flags().StringVar(base, "public-url", "http://localhost:"+defaultPort, "the `URL` of the server that will open a link")
}

func (a *app) link(name, base string, edits []string) error {
	server, err := parsePageURL("--public-url", base)
	if err != nil {
		return err
	}
	experiment, err := a.experiment(name, edits...)
	if err != nil {
		return err
	}
	fragment, err := spec.Link{Experiment: experiment, Model: model.Version}.Fragment()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%s#%s\n", server, fragment)
	return err
}
