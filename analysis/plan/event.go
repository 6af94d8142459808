package plan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// Event is what happens on GitHub. Whatever is left empty is unknown.
type Event struct {
	Name     string            `json:"event"`
	Type     string            `json:"type,omitempty"`     // the activity type
	Ref      string            `json:"ref,omitempty"`      // a branch or a full ref; for a pull request, its base
	Head     string            `json:"head,omitempty"`     // the branch that a pull request comes from
	Changed  []string          `json:"changed,omitzero"`   // paths from the repository's root; empty but not nil for none
	Workflow string            `json:"workflow,omitempty"` // the name of the one that a workflow_run follows
	Cron     string            `json:"cron,omitempty"`     // the schedule that is due
	Inputs   map[string]string `json:"inputs,omitempty"`
	Assume   map[string]string `json:"assume,omitempty"` // values by path, such as github.repository
}

const (
	branchPrefix = "refs/heads/"
	tagPrefix    = "refs/tags/"
)

func (e *Event) isPullRequest() bool { return strings.HasPrefix(e.Name, "pull_request") }

// normalize checks what the user gave, and spells the ref in full and the paths as GitHub does.
func (e *Event) normalize() error {
	known := schema.Events.Field(e.Name)
	if known == nil {
		return fmt.Errorf("there is no event %q; common ones are push, pull_request, workflow_dispatch and schedule", e.Name)
	}
	if e.Type == "" && (e.Name == "pull_request" || e.Name == "pull_request_target") {
		e.Type = "opened"
	}
	switch types := activityTypes(e.Name); {
	case e.Type != "" && known.Shape.Field("types") == nil:
		return fmt.Errorf("%s has no activity types", e.Name)
	case e.Type != "" && types != nil && !slices.Contains(types, e.Type):
		return fmt.Errorf("%s has no activity type %q; it has %s", e.Name, e.Type, strings.Join(types, ", "))
	case len(e.Inputs) > 0 && e.Name != "workflow_dispatch" && e.Name != "workflow_call":
		return fmt.Errorf("%s has no inputs; workflow_dispatch and workflow_call do", e.Name)
	case e.Head != "" && !e.isPullRequest():
		return errors.New("only a pull request has a head branch")
	case e.Workflow != "" && e.Name != "workflow_run":
		return errors.New("only workflow_run follows a workflow")
	case e.Cron != "" && e.Name != "schedule":
		return errors.New("only schedule has a cron line")
	case strings.HasPrefix(e.Ref, tagPrefix) && (e.isPullRequest() || e.Name == "merge_group"):
		return errors.New("the base of a pull request is a branch, not a tag")
	case e.Ref == "", strings.HasPrefix(e.Ref, branchPrefix), strings.HasPrefix(e.Ref, tagPrefix):
	case strings.HasPrefix(e.Ref, "refs/"):
		return fmt.Errorf("%s is neither a branch nor a tag; for a pull request, give its base branch", e.Ref)
	case e.Name == "release":
		e.Ref = tagPrefix + e.Ref
	default:
		e.Ref = branchPrefix + e.Ref
	}
	for name := range e.Assume {
		context, _, _ := strings.Cut(name, ".")
		if !slices.ContainsFunc(schema.AllContexts, func(p *schema.Property) bool { return strings.EqualFold(p.Name, context) }) {
			return fmt.Errorf("cannot assume %q, which starts with no context; write a path such as github.repository or vars.NAME", name)
		}
	}
	e.Changed = slices.Clone(e.Changed)
	for i, name := range e.Changed {
		if e.Changed[i] = path.Clean(name); !fs.ValidPath(e.Changed[i]) {
			return fmt.Errorf("the changed path %q must be given from the repository's root", name)
		}
	}
	return nil
}

// activityTypes lists the types of an event, if they are fixed.
func activityTypes(event string) (names []string) {
	if types := schema.Events.Field(event).Shape.Field("types"); types != nil {
		for _, value := range types.Shape.Item.Values {
			names = append(names, value.Name)
		}
	}
	return names
}

// ref returns the short name of the ref, and "branch" or "tag". Both are empty if it is unknown.
func (e *Event) ref() (name, kind string) {
	if name, ok := strings.CutPrefix(e.Ref, tagPrefix); ok {
		return name, "tag"
	}
	if name, ok := strings.CutPrefix(e.Ref, branchPrefix); ok {
		return name, "branch"
	}
	return "", ""
}

func (e *Event) String() string {
	text := e.Name
	if detail := cmp.Or(e.Workflow, e.Cron); detail != "" {
		text += " of " + expr.Quote(detail)
	}
	if e.Type != "" {
		text += " (" + e.Type + ")"
	}
	if e.Head != "" {
		text += " from " + e.Head
	}
	if name, kind := e.ref(); e.isPullRequest() && name != "" {
		text += " into " + name
	} else if name != "" {
		text += " on " + kind + " " + name
	}
	if len(e.Changed) == 1 {
		text += ", changing " + e.Changed[0]
	} else if e.Changed != nil {
		text += ", changing " + plain.Counted(len(e.Changed), "file", "files")
	}
	return text
}
