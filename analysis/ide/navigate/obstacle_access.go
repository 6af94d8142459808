package navigate

import (
	"fmt"
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// contextsOf returns the contexts that lead to a kind of name. The whole of `github` is left out:
// it is printed for debugging, and a script that picks an input from it is found by its text.
func contextsOf(kind workflow.Kind) []string {
	switch kind {
	case workflow.JobID, workflow.JobOutput:
		return []string{"needs", "jobs"}
	case workflow.StepID, workflow.StepOutput:
		return []string{"steps"}
	case workflow.Output:
		return []string{"needs", "jobs", "steps"}
	case workflow.MatrixKey:
		return []string{"matrix"}
	case workflow.EnvVariable:
		return []string{"env"}
	case workflow.Secret:
		return []string{"secrets"}
	case workflow.Service:
		return []string{"job"}
	}
	return []string{"inputs"}
}

// vagueAccess looks for an expression that reaches the subject without a path of plain names.
func (s *subject) vagueAccess(f *file) error {
	v := f.View
	var contexts []string
	for _, d := range s.symbols {
		if own := contextsOf(d.Kind); !slices.Contains(contexts, own[len(own)-1]) {
			contexts = append(contexts, own...)
		}
	}
	for _, ref := range v.Refs {
		if ref.Expr == nil || ref.Symbol == nil || !ref.Symbol.Kinds.Has(schema.Object) {
			continue
		}
		if ref.Expr.Accessed() {
			if _, _, byName := ref.Expr.Parent.Member(); byName {
				continue
			}
		}
		if !slices.ContainsFunc(contexts, ref.Root().Is) && !ref.Is("github.event.inputs") {
			continue
		}
		switch reason := s.reachedFrom(v, ref, ref.Expr); reason {
		case Computed:
			return refuse(reason, v, ref.Start, fmt.Sprintf("a computed index or `*` after `%s` may lead to `%s`", ref.Path(), s.origin.name))
		case WholeObject:
			return refuse(reason, v, ref.Start, fmt.Sprintf("all of `%s` is passed on, to something that may look for `%s` in it", ref.Path(), s.origin.name))
		}
	}
	return nil
}

// reachedFrom follows the rest of an access path, given that the expression n may be the object ref.
func (s *subject) reachedFrom(v *workspace.View, ref *workflow.Ref, n *expr.Node) Reason {
	if !ref.Symbol.Kinds.Has(schema.Object) {
		return ""
	}
	names, next := v.Members(ref), n
	direct, hidden := names.Find(s.origin.name)
	holds := !hidden && s.includes(v, direct)
	var members []*workflow.Symbol
	if !n.Accessed() {
		if !escapes(n, ref.Site) {
			return ""
		} else if holds {
			return WholeObject
		}
		members = s.waysThrough(names)
	} else if name, _, byName := n.Parent.Member(); byName {
		member, _ := names.Find(name)
		if s.includes(v, member) {
			return Computed
		} else if member != nil {
			next, members = n.Parent, []*workflow.Symbol{member}
		}
	} else if next, members = n.Parent, s.waysThrough(names); holds && next.Op == expr.Index {
		return Computed
	}
	for _, member := range members {
		if reason := s.reachedFrom(v, &workflow.Ref{Name: member.Name, Symbol: member, Site: ref.Site, Of: ref}, next); reason != "" {
			return reason
		}
	}
	return ""
}

// waysThrough returns the members of an object below which the subject may lie.
// Of the jobs or the steps, which may be thousands, those are the few that have it as an output.
func (s *subject) waysThrough(names workflow.Namespace) (members []*workflow.Symbol) {
	if names.Holds != workflow.JobID && names.Holds != workflow.StepID {
		return names.All()
	}
	add := func(job *workflow.Job, step *workflow.Step) {
		id := job.ID
		if step != nil {
			id = step.ID
		}
		if owner, hidden := names.Find(id); owner != nil && !hidden {
			members = append(members, owner)
		}
	}
	for _, d := range s.symbols {
		if d.Kind == workflow.JobOutput || d.Kind == workflow.StepOutput {
			add(d.Job, d.Step)
		}
		for _, caller := range s.callers[d.Symbol] {
			add(caller.Job, caller.Step)
		}
	}
	return members
}

// escapes reports whether the keys of an object that n gives can matter, and not only whether it is there.
func escapes(n *expr.Node, site *workflow.Site) bool {
	switch parent := n.Parent; {
	case parent == nil:
		return site.Template.Whole && site.Role() != schema.ConditionRole && site.Shape != nil && site.Shape.Kinds.Has(schema.Object)
	case n.Accessed(), parent.Calls("toJSON"):
		return true
	case parent.Op == expr.Or, parent.Calls("case"), parent.Op == expr.And && parent.Args[len(parent.Args)-1] == n:
		return escapes(parent, site)
	}
	return false
}
