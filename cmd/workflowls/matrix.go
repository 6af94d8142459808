package main

import (
	"github.com/spf13/cobra"

	"workflowls/analysis/plan"
)

var _ = add(matrixCommand())

func matrixCommand() *cobra.Command {
	command := &cobra.Command{Use: "matrix FILE [JOB]", Short: "List the jobs that each matrix of a workflow makes", Args: cobra.RangeArgs(1, 2)}
	format := command.Flags().String("format", "text", "the output's `format`: text or json")
	command.RunE = func(_ *cobra.Command, args []string) error {
		view, err := openWorkflow(args[0])
		if err != nil {
			return err
		}
		tables, err := plan.Matrices(view.File, append(args, "")[1])
		if err != nil {
			return err
		}
		for _, t := range tables {
			if len(t.Rows) == 0 && *format == "json" { // a null does not say why
				note("%s: %s", t.Job.ID, t.Summary)
			}
		}
		return show(*format, tables, map[string]func() string{"text": tables.Text})
	}
	return command
}
