package main

import (
	"github.com/spf13/cobra"

	"workflowls/analysis/plan"
)

var _ = add(graphCommand())

func graphCommand() *cobra.Command {
	command := &cobra.Command{Use: "graph FILE", Short: "Show which jobs of a workflow wait for which", Args: cobra.ExactArgs(1)}
	format := command.Flags().String("format", "text", "the output's `format`: text, json or mermaid")
	command.RunE = func(_ *cobra.Command, args []string) error {
		view, err := openWorkflow(args[0])
		if err != nil {
			return err
		}
		graph := plan.GraphOf(view)
		return show(*format, graph, map[string]func() string{"text": graph.Text, "mermaid": graph.Mermaid})
	}
	return command
}
