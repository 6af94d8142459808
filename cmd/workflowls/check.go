package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

var _ = add(checkCommand())

type checkOptions struct {
	format, failOn, stdinName string
	audit, fix, diff          bool
}

func checkCommand() *cobra.Command {
	var o checkOptions
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check workflows and actions",
		Long: `Check files, folders (searched for workflows and actions), or - for standard input.
Without a path, check the current repository.

With --diff, or with --fix and -, standard output holds the patch or the fixed text, and the findings go to
standard error.

The exit status is 0 if all is well, 1 for an error or a warning, and 2 if the check could not be made.`,
		RunE: func(_ *cobra.Command, args []string) error { return o.run(args) },
	}
	flags := command.Flags()
	flags.StringVar(&o.format, "format", "text", "the output's `format`: text, json, sarif or github")
	flags.StringVar(&o.failOn, "fail-on", "warning", "the mildest `severity` that gives exit status 1: error, warning, information or hint")
	flags.StringVar(&o.stdinName, "stdin-filename", ".github/workflows/stdin.yml", "the `path` that standard input stands for")
	flags.BoolVar(&o.audit, "audit", false, "add the hardening advice")
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, and report what remains")
	flags.BoolVar(&o.diff, "diff", false, "print the safe fixes as a patch, and change nothing")
	return command
}

func (o *checkOptions) run(args []string) error {
	write := formats[o.format]
	if write == nil {
		return unknownFormat(o.format, slices.Collect(maps.Keys(formats))...)
	}
	threshold, _ := rules.ParseSeverity(o.failOn)
	if threshold == 0 {
		return fmt.Errorf("--fail-on takes error, warning, information or hint, not %q", o.failOn)
	}
	s, err := newSession()
	if err != nil {
		return err
	}
	s.Settings.Audit = o.audit
	paths, err := o.inputs(s, args)
	if err != nil {
		return err
	}

	s.makeRoom(paths)
	var reports []report
	var unreadable error
	if err := s.settle(func() error { reports, unreadable = s.check(paths); return configProblems(reports) }); err != nil {
		return err
	}
	out, pending := bufio.NewWriter(os.Stdout), false
	if o.diff || o.fix && slices.Contains(args, "-") {
		out.Reset(os.Stderr)
	}
	if o.diff {
		pending, err = printPatch(reports)
	} else if o.fix {
		reports, err = s.fix(reports)
	}
	if err := errors.Join(err, write(out, reports), out.Flush(), unreadable); err != nil {
		return err
	}
	if pending {
		return exitStatus(1)
	}
	for _, r := range reports {
		if slices.ContainsFunc(r.diagnostics, func(d *rules.Diagnostic) bool { return d.Severity <= threshold }) {
			return exitStatus(1)
		}
	}
	return nil
}

// inputs returns the absolute paths of the files to check, each once.
func (o *checkOptions) inputs(s *session, args []string) (paths []string, err error) {
	if len(args) == 0 {
		args = []string{s.repository(s.folder)}
	}
	for _, arg := range args {
		path := s.abs(arg)
		if arg == "-" {
			text, err := io.ReadAll(io.LimitReader(os.Stdin, syntax.MaxSize+1))
			if err != nil {
				return nil, err
			}
			if o.fix && len(text) > syntax.MaxSize {
				return nil, fmt.Errorf("cannot fix standard input: it is over the size limit of %d bytes", syntax.MaxSize)
			}
			path = s.abs(o.stdinName)
			s.Snapshot = s.WithText(path, string(text))
		} else if s.IsFolder(path) {
			found := workspace.Find(path)
			if len(found) == 0 {
				return nil, fmt.Errorf("nothing to check: %s has no .github/workflows/*.yml and no action.yml", path)
			}
			paths = append(paths, s.notIgnored(path, found)...)
			continue
		}
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// notIgnored applies the `ignore` of a folder's repository to what was found in it, nested repositories included.
// A folder that is itself ignored was named on purpose.
func (s *session) notIgnored(folder string, found []string) []string {
	outer := s.Repository(s.repository(folder))
	if config := outer.Config(); !config.Ignores(outer.Rel(folder)) {
		return slices.DeleteFunc(found, func(path string) bool { return s.Root(path) != outer.Folder && config.Ignores(outer.Rel(path)) })
	}
	return found
}

// check runs the rules on all cores. A file that cannot be read does not keep the others from being checked.
func (s *session) check(paths []string) ([]report, error) {
	reports, failures := make([]report, len(paths)), make([]error, len(paths))
	order := s.largestFirst(paths)
	inParallel(len(paths), func(turn int) {
		i := order[turn]
		var view *workspace.View
		if view, failures[i] = s.open(paths[i]); view != nil {
			reports[i] = report{view, s.shown(paths[i]), rules.Check(view)}
		}
	})
	return slices.DeleteFunc(reports, func(r report) bool { return r.View == nil }), errors.Join(failures...)
}

func configProblems(reports []report) error {
	seen := map[string]bool{}
	var problems []error
	for _, r := range reports {
		if !seen[r.Folder] {
			seen[r.Folder] = true
			for _, problem := range rules.ConfigProblems(r.Config()) {
				problems = append(problems, errors.New(problem))
			}
		}
	}
	return errors.Join(problems...)
}
