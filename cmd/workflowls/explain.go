package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"workflowls/analysis/rules"
)

var _ = add(&cobra.Command{
	Use:   "explain [RULE]",
	Short: "Show a rule's page, or list the rules",
	Args:  cobra.MaximumNArgs(1),
	ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return rules.Codes(), cobra.ShellCompDirectiveNoFileComp
	},
	RunE: func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			for _, rule := range rules.All() {
				fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Code, rule.Level(), rule.Summary)
			}
			return table.Flush()
		}
		if rule := rules.Find(args[0]); rule != nil {
			_, err := fmt.Print(rule.Page(1))
			return err
		}
		if best, ok := rules.Closest(args[0], rules.Codes(), 3); ok {
			return fmt.Errorf("there is no rule %q; did you mean %q?", args[0], best)
		}
		return fmt.Errorf("there is no rule %q; `workflowls explain` lists them", args[0])
	},
})
