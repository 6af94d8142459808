package plan

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema/payload"
)

// facts holds values by their dotted path in lower case.
type facts map[string]expr.Value

// find returns the value at a path, also if it lies within a value that is held whole.
func (f facts) find(ref *workflow.Ref) (expr.Value, bool) {
	if len(f) == 0 || ref == nil || ref.Many || ref.Name == "" {
		return expr.Null, false
	}
	if value, ok := f[strings.ToLower(ref.Path())]; ok {
		return value, true
	}
	value, ok := f.find(ref.Of)
	return value.Get(expr.String(ref.Name)), ok
}

func (f facts) text(value string, paths ...string) {
	for _, path := range paths {
		if value != "" {
			f[path] = expr.String(value)
		}
	}
}

// facts returns what the event says of the `github` context in one workflow.
func (e *Event) facts(file *workflow.File) facts {
	if e.Name == "workflow_call" { // the context is that of a caller's unknown event
		return facts{}
	}
	f := facts{"github.event_name": expr.String(e.Name)}
	f.text(e.Type, "github.event.action")
	f.text(e.Cron, "github.event.schedule")
	f.text(e.Workflow, "github.event.workflow_run.name")
	if !e.isPullRequest() {
		f["github.base_ref"], f["github.head_ref"] = expr.String(""), expr.String("")
	}
	name, kind := e.ref()
	switch e.Name {
	case "pull_request", "pull_request_target":
		f.text(name, "github.base_ref")
		f.text(e.Head, "github.head_ref")
		fallthrough
	case "pull_request_review", "pull_request_review_comment":
		f.text(name, "github.event.pull_request.base.ref")
		f.text(e.Head, "github.event.pull_request.head.ref")
		// pull_request_target runs on the default branch, and a merged pull request on its base.
		if e.Name != "pull_request_target" && e.Type != "closed" && !strings.Contains(file.Text, "/merge'") {
			f.someRef("refs/pull/", "", "/merge")
		}
	case "merge_group":
		if f.text(e.Ref, "github.event.merge_group.base_ref"); name != "" {
			f.someRef(branchPrefix, "gh-readonly-queue/"+name+"/pr-", "")
		}
	case "workflow_run": // it runs on the default branch
		f.text(name, "github.event.workflow_run.head_branch")
	case "push":
		f.text(e.Ref, "github.event.ref")
		fallthrough
	default:
		f.text(e.Ref, "github.ref")
		f.text(name, "github.ref_name")
		f.text(kind, "github.ref_type")
	}
	if e.Name == "release" {
		f.text(name, "github.event.release.tag_name")
		f.text("tag", "github.ref_type")
	}
	return f
}

// someRef sets a ref that holds the number of a pull request. Two numbers with no digit in common stand for
// any, so tests of the fixed parts are decided while the whole stays unknown.
func (f facts) someRef(prefix, before, after string) {
	name := expr.OneOfStrings(before+"12340"+after, before+"567899"+after)
	f["github.ref_name"], f["github.ref"] = name, expr.Concat(expr.String(prefix), name)
	f.text("branch", "github.ref_type")
}

// assumed returns the values that the user supplies. One that is a string on GitHub stays text; others may be JSON.
func (e *Event) assumed() facts {
	f := facts{}
	for path, text := range e.Assume {
		path = strings.ToLower(path)
		typed := strings.HasPrefix(path, "github.event.") && !strings.HasPrefix(path, "github.event.inputs.") || path == "github.ref_protected" ||
			strings.HasPrefix(path, "inputs.") || strings.HasPrefix(path, "matrix.")
		if value, err := expr.ParseJSON(text); typed && err == nil {
			f[path] = value
		} else {
			f[path] = expr.String(text)
		}
	}
	return f
}

// inAnyPayload are the fields that GitHub may add to a payload whose description lacks them.
var inAnyPayload = []string{"repository", "organization", "enterprise", "sender", "installation", "workflow"}

// lacks reports whether a reference reads from a field that the event's payload does not have.
func (e *Event) lacks(ref *workflow.Ref) bool {
	for ref != nil && !ref.Is("github.event.*") {
		ref = ref.Of
	}
	fields, described := payload.Event(e.Name)
	if ref == nil || ref.Name == "" || !described || fields.Open() || slices.Contains(inAnyPayload, strings.ToLower(ref.Name)) {
		return false
	}
	_, has := fields.Get(ref.Name)
	return !has
}
