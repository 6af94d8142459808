package navigate

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// interfaceObstacle is for the inputs, secrets and outputs of a whole file.
func (s *subject) interfaceObstacle(d declared) error {
	v := d.view
	if using := v.Root.Get("runs").Get("using"); v.IsAction && !strings.EqualFold(using.String(), "composite") {
		message := fmt.Sprintf("the action's code sets the output `%s` by name", d.Name)
		if d.Kind == workflow.Input {
			message = fmt.Sprintf("the action's code reads this input by name, from `INPUT_%s`", strings.ToUpper(d.Name))
		}
		return refuse(ActionCode, v, d.Defs[0].Start, message)
	}
	var err error
	if d.Kind == workflow.Secret {
		err = s.storedSecret(d)
	} else if d.declaredUnder("workflow_dispatch") {
		err = cmp.Or(readFromPayload(d), readByCallee(d, v.Steps, v.Jobs, "github.event.inputs."+d.Name), dispatchedByScript(d))
	}
	if err != nil || !d.isParameter() {
		return err
	}
	return unseenCaller(d)
}

// storedSecret looks for a way in which the secret's name is also that of one in the settings, or in another file.
func (s *subject) storedSecret(d declared) error {
	v := d.view
	for _, caller := range s.callers[d.Symbol] {
		if secrets := caller.Job.Node.Get("secrets"); secrets.String() == "inherit" {
			return refuse(OtherFile, caller.View, secrets.Start, fmt.Sprintf("a caller passes `%s` with `secrets: inherit`, by its name in GitHub's settings", d.Name))
		}
	}
	for _, trigger := range v.Triggers {
		if trigger.Name != "workflow_call" && d.Read {
			return refuse(NotOurs, v, trigger.Key.Start, fmt.Sprintf("on %s, `%s` comes from GitHub's settings", trigger.Name, d.Name))
		}
	}
	heirs := slices.DeleteFunc(slices.Clone(v.Jobs), func(job *workflow.Job) bool { return job.Node.Get("secrets").String() != "inherit" })
	for _, job := range heirs {
		if job.Target.Path == "" {
			return refuse(OtherFile, v, job.Node.Get("secrets").Start, fmt.Sprintf("a workflow outside this repository inherits `%s`", d.Name))
		}
	}
	return readByCallee(d, nil, heirs, "secrets."+d.Name)
}

// readFromPayload looks for a script that takes the input from the event, as `context.payload.inputs.NAME` does.
func readFromPayload(d declared) error {
	for _, step := range d.view.Steps {
		if step.Code == nil || !strings.Contains(step.Code.Text, "inputs") {
			continue
		}
		for at := range plainWords(d.view, step.Code, d.Name) {
			if before := step.Code.Text[:at]; strings.HasSuffix(strings.TrimRight(before, `.?['"`), ".inputs") && !inScriptComment(before) {
				return refuse(Program, d.view, sourceOf(step.Code, at), fmt.Sprintf("a script reads `%s` from the event", d.Name))
			}
		}
	}
	return nil
}

// dispatchedByScript looks for a step that starts the workflow with this input, as `gh workflow run` does.
func dispatchedByScript(d declared) error {
	name := filepath.Base(d.view.Path)
	for _, other := range filesThatMention(d.view.Repository, name) {
		for _, step := range other.Steps {
			if text := step.Node.In(other.Text); holdsWord(text, name) && holdsWord(text, d.Name) &&
				(strings.Contains(text, "workflow run") || strings.Contains(strings.ToLower(text), "dispatch")) {
				return refuse(OtherFile, other, step.Node.Start, fmt.Sprintf("a step starts this workflow, and may pass `%s`", d.Name))
			}
		}
	}
	return nil
}

// unseenCaller looks for a use of the file that is no caller in the index: one on a broken line,
// or one that names the file by repository and branch.
func unseenCaller(d declared) error {
	v := d.view
	rel := v.Rel(v.Path)
	if v.IsAction {
		if rel = v.Rel(filepath.Dir(v.Path)); rel == "." {
			rel = ""
		}
	}
	remote := v.Remote()
	repo := path.Base(cmp.Or(remote, filepath.ToSlash(v.Folder)))
	for _, other := range filesThatMention(v.Repository, cmp.Or(rel, repo+"@")) {
		for at := range words(other.Text, rel) {
			if len(other.Errors) > 0 && isUnread(other, at) {
				return refuse(BrokenLine, other, at, "a line with an error may use this file; mend it first")
			}
		}
		for call := range other.AllCalls {
			uses := call.Uses
			// A fork has another owner, and without a remote the folder's name is only a hint.
			ours := strings.EqualFold(uses.Repo, repo) || remote == "" && strings.HasPrefix(rel, ".github/")
			if uses.Form == workflow.Remote && uses.Path == rel && ours && !uses.IsPinned() && holdsWord(strings.ToLower(other.Text), strings.ToLower(d.Name)) {
				return refuse(OtherFile, other, call.UsesNode.Start, fmt.Sprintf("a caller names this file at `%s`, which may or may not get the new name", uses.Ref))
			}
		}
	}
	return nil
}

// filesThatMention opens the workflows and actions that hold any of some texts.
func filesThatMention(r *workspace.Repository, texts ...string) (views []*workspace.View) {
	for _, file := range slices.Concat(r.Workflows(), r.Actions()) {
		if !slices.ContainsFunc(texts, func(text string) bool { return r.Mentions(file, text) }) {
			continue
		}
		if v, err := r.Open(file); err == nil {
			views = append(views, v)
		}
	}
	return views
}
