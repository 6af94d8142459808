package plan

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/plan/filter"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// maxDiff is how many changed files GitHub's path filters look at.
const maxDiff = 3000

// starts decides whether the event passes a trigger's filters, and names the one that stops it.
func (e *Event) starts(t *workflow.Trigger) Verdict {
	filters := triggerFilters{e, t.Config}
	verdict := Verdict{Status: Runs}
	for _, next := range []func() Verdict{filters.types, filters.schedule, filters.workflows, filters.refs, filters.paths, filters.images} {
		if verdict = verdict.and(next()); verdict.Status == Skipped {
			break
		}
	}
	return verdict
}

type triggerFilters struct {
	*Event
	config *syntax.Node
}

// get returns a filter's patterns, or nil. GitHub ignores a filter that the event does not have.
func (t triggerFilters) get(key string) (patterns []string) {
	if schema.Events.Field(t.Name).Shape.Field(key) != nil {
		for _, n := range t.config.Get(key).List() {
			patterns = append(patterns, n.Text)
		}
	}
	return patterns
}

func (t triggerFilters) has(key string) bool { return t.get(key) != nil || t.get(key+"-ignore") != nil }

func spelled(key string, patterns []string) string {
	return key + ": [" + plain.Clip(strings.Join(patterns, ", "), 100) + "]"
}

func (t triggerFilters) types() Verdict {
	key, listed, all := "types", t.get("types"), activityTypes(t.Name)
	if listed == nil && (t.Name == "pull_request" || t.Name == "pull_request_target") {
		key, listed = "the default types", schema.DefaultPullRequestTypes
	}
	switch {
	case listed == nil, slices.Contains(listed, t.Type):
		return Verdict{Status: Runs}
	case t.Type != "":
		return Verdict{Skipped, t.Type + " is not in " + spelled(key, listed)}
	case all != nil && !slices.ContainsFunc(all, func(name string) bool { return !slices.Contains(listed, name) }):
		return Verdict{Status: Runs}
	}
	return Verdict{Unknown, "depends on the activity type, by " + spelled(key, listed)}
}

func (t triggerFilters) schedule() Verdict {
	due := func(n *syntax.Node) bool {
		return slices.Equal(strings.Fields(n.Get("cron").String()), strings.Fields(t.Cron))
	}
	if t.Cron != "" && !slices.ContainsFunc(t.config.List(), due) {
		return Verdict{Skipped, "its schedule lacks this cron line"}
	}
	return Verdict{Status: Runs}
}

func (t triggerFilters) workflows() Verdict { return t.match("workflows", "workflow", t.Workflow) }

func (t triggerFilters) images() Verdict {
	return t.match("names", "image's name", "").and(t.match("versions", "image's version", ""))
}

func (t triggerFilters) refs() Verdict {
	name, kind := t.ref()
	switch branches, tags := t.has("branches"), t.has("tags"); {
	case t.Name != "push" && t.Name != "workflow_run":
		return t.match("branches", "base branch", name)
	case t.Name != "push":
		return t.match("branches", "branch", name)
	case kind == "tag" && branches && !tags:
		return Verdict{Skipped, "it has only a branch filter, so no tag starts it"}
	case kind == "branch" && tags && !branches:
		return Verdict{Skipped, "it has only a tag filter, so no branch starts it"}
	case kind == "tag", !branches:
		return t.match("tags", "tag", name)
	}
	return t.match("branches", "branch", name)
}

// match applies a filter, or its `-ignore` twin, to a name that is empty if unknown.
func (t triggerFilters) match(key, what, name string) Verdict {
	key, patterns, wanted := t.either(key)
	switch {
	case patterns == nil:
	case name == "":
		return Verdict{Unknown, fmt.Sprintf("depends on the %s, by %s", what, spelled(key, patterns))}
	case wanted && !filter.MatchList(patterns, name):
		return Verdict{Skipped, fmt.Sprintf("the %s %s does not match %s", what, name, spelled(key, patterns))}
	case !wanted && filter.MatchList(patterns, name):
		return Verdict{Skipped, fmt.Sprintf("the %s %s matches %s", what, name, spelled(key, patterns))}
	}
	return Verdict{Status: Runs}
}

// either returns the one of a filter and its twin that is written, and whether a match lets the event pass.
func (t triggerFilters) either(key string) (written string, patterns []string, wanted bool) {
	if patterns = t.get(key); patterns != nil {
		return key, patterns, true
	}
	return key + "-ignore", t.get(key + "-ignore"), false
}

func (t triggerFilters) paths() Verdict {
	key, patterns, wanted := t.either("paths")
	passes := func(path string) bool { return filter.MatchList(patterns, path) == wanted }
	_, kind := t.ref()
	switch {
	case patterns == nil, kind == "tag", len(t.Changed) <= maxDiff && slices.ContainsFunc(t.Changed, passes):
		return Verdict{Status: Runs}
	case t.Changed == nil:
		return Verdict{Unknown, "depends on the changed files, by " + spelled(key, patterns)}
	case len(t.Changed) > maxDiff && slices.ContainsFunc(t.Changed, passes):
		return Verdict{Unknown, fmt.Sprintf("GitHub looks at only %d changed files for %s", maxDiff, spelled(key, patterns))}
	case kind == "" && t.Name == "push" && (t.has("tags") || !t.has("branches")):
		return Verdict{Unknown, "depends on the ref: the changed files do not pass " + spelled(key, patterns) + ", but a tag need not"}
	case wanted:
		return Verdict{Skipped, "no changed file matches " + spelled(key, patterns)}
	}
	return Verdict{Skipped, "every changed file matches " + spelled(key, patterns)}
}
