package complete

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
)

// maxActions bounds the list, as each action in it costs a reading of the catalog.
const maxActions = 25

func (r *request) uses(p *place) {
	r.Incomplete = true
	name, _, hasRef := strings.Cut(r.typed(), "@")
	if hasRef {
		r.word.Start += len(name) + len("@")
		r.versions(p, workflow.ParseUses(name+"@"))
		return
	}
	r.limit = maxActions
	isStep := slices.ContainsFunc(p.path, func(s step) bool { return s.isItem })
	written := workflow.ParseUses(r.word.In(r.Text))
	offer := func(u workflow.Uses) {
		if r.wants(u.Name()) {
			if written.Ref != "" && strings.EqualFold(written.Repository(), u.Repository()) {
				u.Ref = written.Ref
			}
			r.addCallee(p, u.Name(), u.Ref, r.Snapshot.Actions.ListedInterface(u))
		}
	}
	for other := range r.AllCalls {
		if other.Uses.Form == workflow.Remote && !r.isTyped(other.UsesNode.Span) && other.Uses.NamesWorkflow() != isStep {
			offer(other.Uses)
		}
	}
	r.localCallees(p, isStep)
	if isStep && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "$") {
		r.popular(name, offer)
		r.subfolders(p, name, written.Ref)
	}
}

// popular offers the catalog's actions: first from the repositories whose names hold the typed text as it stands.
func (r *request) popular(typed string, offer func(workflow.Uses)) {
	store := r.Snapshot.Actions
	for _, wanted := range []int{atStart, atWord, scattered} {
		for _, repo := range store.Popular() {
			rank, ok := match(repo, typed)
			if len(typed) > len(repo) && strings.EqualFold(typed[:len(repo)+1], repo+"/") {
				rank, ok = atStart, true
			}
			if len(r.Items) >= r.limit {
				return
			}
			if !ok || rank != wanted {
				continue
			}
			for _, u := range store.Listed(repo) {
				offer(u)
				if u.Path == "" && typed == "" {
					break // its lesser actions wait for a letter
				}
			}
		}
	}
}

// subfolders offers the actions in a repository once its name is typed out, which may ask GitHub.
func (r *request) subfolders(p *place, typed, ref string) {
	if strings.Count(typed, "/") < 2 {
		return
	}
	u := workflow.ParseUses(typed + "@" + ref)
	for _, u.Path = range r.Snapshot.Actions.Folders(u) {
		if newest, ok := r.Snapshot.Actions.Refs(u).Newest(); ok && u.Ref == "" {
			u.Ref = newest.Name
		}
		r.addCallee(p, u.Name(), u.Ref, nil)
	}
}

func (r *request) localCallees(p *place, isStep bool) {
	prefix, paths := "./", r.Workflows
	if strings.HasPrefix(r.typed(), "$") {
		prefix = "$/"
	}
	if isStep {
		paths = r.Actions
	}
	for _, file := range paths() {
		name := r.Rel(file)
		if isStep {
			name = path.Dir(name)
		}
		if name == "." {
			name = ""
		}
		if file == r.Path || !r.wants(prefix+name) {
			continue
		}
		if callee := r.Interface(file); callee != nil && (isStep || callee.Callable) {
			r.addCallee(p, prefix+name, "", callee)
		}
	}
}

// addCallee offers an action or a workflow, with the inputs and secrets that it requires. The interface may be nil.
func (r *request) addCallee(p *place, name, ref string, callee *workflow.Interface) {
	item := Item{Label: name, Kind: Callee, Detail: ref, Insert: p.spell(name + "@" + ref), Doc: func() rich.Text { return describe.Callee(callee) }}
	if workflow.ParseUses(name).IsLocal() {
		item.Insert, item.Detail = p.spell(name), plain.Clip(callee.Name, 60)
	}
	if callee != nil && r.endsLine(p) && p.Node != nil && p.form == scalarForm {
		stops := 0
		require := func(key string, params []workflow.Param) {
			head := r.below(p, 0) + Snippet(key) + ":"
			for _, param := range params {
				if callee.Demands(&param) && p.Parent.Get(key) == nil {
					item.Insert, head = item.Insert+head+r.below(p, 1)+literal(edit.Spell(param.Name, false))+": ", ""
					if stops++; stops <= 9 {
						item.Insert += Snippet(fmt.Sprintf("$%d", stops))
					}
				}
			}
		}
		require("with", callee.Inputs)
		require("secrets", callee.Secrets)
	}
	r.add(item)
}

// versions offers a repository's tags and branches, the newest first.
func (r *request) versions(p *place, u workflow.Uses) {
	if u.Owner == "" || u.Repo == "" {
		return
	}
	refs := r.Snapshot.Actions.Refs(u)
	newest, _ := refs.Newest()
	closer := ""
	if p.quote != 0 && !p.closed {
		closer = string(p.quote)
	}
	for _, ref := range refs.NewestFirst() {
		item := Item{Label: ref.Name, Kind: Value, Insert: literal(escapeFor(p.quote, ref.Name) + closer)}
		switch {
		case ref == newest:
			item.Detail = "newest"
		case ref.Branch:
			item.Detail = "branch"
		}
		r.add(item)
	}
	for _, other := range r.sameCalls(&workflow.Call{Uses: workflow.ParseUses(u.Name() + "@HEAD")}) {
		if n := other.Get("uses"); !r.isTyped(n.Span) {
			ref := workflow.ParseUses(n.Text).Ref
			r.add(Item{Label: ref, Kind: Value, Detail: usedElsewhere, Insert: literal(escapeFor(p.quote, ref) + closer)})
		}
	}
}
