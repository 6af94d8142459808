// Command workflowls is a language server and a checker for GitHub Actions workflows.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"workflowls/internal/plain"
)

// version is set by the release build.
var version string

// exitStatus ends the program with that status, and says nothing more.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// offline is the --offline flag, which every command takes.
var offline bool

var root = func() *cobra.Command {
	command := &cobra.Command{
		Use:           "workflowls",
		Short:         "Finds the mistakes in GitHub Actions workflows, in your editor and in CI",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	command.PersistentFlags().BoolVar(&offline, "offline", false, "use no network at all, as does WORKFLOWLS_OFFLINE=1")
	return command
}()

// add is called once by each command's file, as the package loads.
func add(command *cobra.Command) *cobra.Command {
	root.AddCommand(command)
	return command
}

func main() {
	if root.Version = version; version == "" {
		info, _ := debug.ReadBuildInfo()
		root.Version = strings.Trim(info.Main.Version, "()")
	}
	err := root.Execute()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(os.Stderr, "workflowls:", plain.Printable(strings.TrimSuffix(line, "\n")))
		}
		os.Exit(2)
	}
}
