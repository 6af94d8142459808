package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"workflowls/analysis/plan"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
)

var _ = add(planCommand())

type planOptions struct {
	plan.Event
	format, tag, changedFrom string
	inputs, assumed          []string
	noSteps                  bool
}

func planCommand() *cobra.Command {
	var o planOptions
	command := &cobra.Command{
		Use:   "plan [PATH...]",
		Short: "Show which workflows, jobs and steps an event would run",
		Long: `Show what an event would run in the current repository, or in the given workflows or repositories.
Whatever runs is taken to succeed. What the flags leave open is shown as unknown.`,
		Example: `  workflowls plan --event push --ref main --changed src/a.go
  git diff --name-only main... | workflowls plan --event pull_request --ref main --changed-from -
  workflowls plan --event workflow_dispatch --input level=debug .github/workflows/release.yml`,
		RunE: func(_ *cobra.Command, args []string) error { return o.run(args) },
	}
	flags := command.Flags()
	flags.StringVar(&o.Name, "event", "push", "the event's `name`")
	flags.StringVar(&o.Type, "type", "", "the activity `type` (for a pull request, opened by default)")
	flags.StringVar(&o.Ref, "ref", "", "the `branch` or full ref; for a pull request, its base branch")
	flags.StringVar(&o.tag, "tag", "", "short for --ref refs/tags/`NAME`")
	flags.StringVar(&o.Head, "head", "", "the `branch` that a pull request comes from")
	flags.StringSliceVar(&o.Changed, "changed", nil, "changed `paths`, from the repository's root; repeat it or use commas")
	flags.StringVar(&o.changedFrom, "changed-from", "", "a `file` with one changed path on each line, or - for standard input")
	flags.StringArrayVar(&o.inputs, "input", nil, "an input, as `name=value`; repeatable")
	flags.StringArrayVar(&o.assumed, "assume", nil, "any other fact, as `path=value`, such as github.repository=me/app; repeatable")
	flags.StringVar(&o.Workflow, "workflow", "", "the `name` of the workflow that a workflow_run follows")
	flags.StringVar(&o.Cron, "cron", "", "the schedule's cron `line` that is due")
	flags.BoolVar(&o.noSteps, "no-steps", false, "leave the steps out of the text")
	flags.StringVar(&o.format, "format", "text", "the output's `format`: text or json")
	command.MarkFlagsMutuallyExclusive("ref", "tag")
	return command
}

func (o *planOptions) run(args []string) error {
	s, err := newPreview()
	if err := errors.Join(err, o.completeEvent()); err != nil {
		return err
	}
	views, err := s.workflows(args)
	if err != nil {
		return err
	}
	result, err := plan.Make(views, o.Event, rules.Refusal)
	if err != nil {
		return err
	}
	return show(o.format, result, map[string]func() string{"text": func() string { return result.Text(!o.noSteps) }})
}

// completeEvent adds the flags that the event does not take as they stand.
func (o *planOptions) completeEvent() (err error) {
	if o.tag != "" {
		o.Ref = "refs/tags/" + o.tag
	}
	if o.changedFrom != "" {
		var list []byte
		if o.changedFrom == "-" {
			list, err = io.ReadAll(os.Stdin)
		} else {
			list, err = os.ReadFile(o.changedFrom)
		}
		if err != nil {
			return err
		}
		lines := strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' || r == 0 })
		o.Changed = append(lines, o.Changed...)
	}
	for i, path := range o.Changed {
		o.Changed[i] = filepath.ToSlash(path)
	}
	if o.Inputs, err = pairs("--input", o.inputs); err == nil {
		o.Assume, err = pairs("--assume", o.assumed)
	}
	return err
}

func pairs(flag string, given []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range given {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("%s takes name=value, not %q", flag, pair)
		}
		values[name] = value
	}
	return values, nil
}

// workflows opens the named files, and the workflows of the repositories that hold the named folders.
func (s *session) workflows(args []string) ([]*workspace.View, error) {
	if len(args) == 0 {
		args = []string{"."}
	}
	var paths []string
	for _, arg := range args {
		path := s.abs(arg)
		found := []string{path}
		if s.IsFolder(path) {
			root := path
			if _, err := os.Stat(filepath.Join(root, ".github")); err != nil {
				root = s.repository(root)
			}
			if found = s.Repository(root).Workflows(); len(found) == 0 {
				return nil, fmt.Errorf("nothing to plan: %s has no .github/workflows/*.yml", root)
			}
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	s.makeRoom(paths)
	views, failures := make([]*workspace.View, len(paths)), make([]error, len(paths))
	inParallel(len(paths), func(i int) {
		if views[i], failures[i] = s.open(paths[i]); failures[i] == nil && views[i].IsAction {
			failures[i] = fmt.Errorf("%s is an action, not a workflow", s.shown(paths[i]))
		}
	})
	return views, cmp.Or(failures...)
}
