package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/actions/github"
	"workflowls/analysis/expr"
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// operands offers what an operand may start with: contexts, functions and constants. Those that hold nothing come last.
func (r *request) operands(site *workflow.Site, lead string) {
	if site.Contexts == 0 {
		return
	}
	var empty []Item
	contexts := workflow.Contexts(site)
	for _, s := range contexts.All() {
		item := Item{Label: s.Name, Kind: Context, Insert: literal(lead + s.Name), Doc: prose(s.Property.Doc)}
		if names := r.Members(&workflow.Ref{Symbol: s, Site: site}); !names.Open && len(names.All()) == 0 {
			empty = append(empty, item)
		} else {
			r.add(item)
		}
	}
	for _, function := range schema.Functions {
		item := Item{Label: function.Name, Kind: Function, Detail: function.Signature(), Insert: literal(lead + function.Name), Doc: prose(function.Doc)}
		switch {
		case !site.Contexts.Has(function.Needs):
			continue
		case strings.HasPrefix(r.Text[r.word.End:], "("):
		case function.Params == nil:
			item.Insert += "()"
		default:
			item.Insert += "($1)"
		}
		r.add(item)
	}
	for _, constant := range []string{"true", "false", "null"} {
		r.add(Item{Label: constant, Kind: Value, Insert: literal(lead + constant)})
	}
	for _, item := range empty {
		r.add(item)
	}
}

// members offers the properties of an operand, which may be nil.
func (r *request) members(x *inExpression, object *expr.Node, spell func(name string) Item) {
	if object == nil {
		return
	}
	add := func(name, detail string, doc func() rich.Text) {
		if r.wants(name) {
			item := spell(name)
			item.Label, item.Kind, item.Detail, item.Doc = name, Name, detail, doc
			r.add(item)
		}
	}
	ref, open := r.RefOf(object), true
	if ref != nil {
		names := r.Members(ref)
		for _, s := range likeliestFirst(names.All(), names.Holds) {
			if r.wants(s.Name) {
				add(s.Name, describe.Summary(s), func() rich.Text { return describe.Symbol(r.File, s) })
			}
		}
		if ref.Is("github.event") && len(r.Inputs.All) > 0 && !r.IsAction {
			add("inputs", "object", prose("The inputs of a manual run, all as strings."))
		}
		if ref.Symbol != nil && ref.Symbol.Kind == workflow.PayloadField && ref.Symbol.Kinds.Has(schema.Array) && r.Text[r.word.Start-1] == '.' {
			add("*", "each item", prose("Reads the property that follows from each item, and gives an array."))
		}
		for _, name := range r.settingNames(x.Job, names.Holds) {
			add(name, names.Holds.String(), nil)
		}
		if names.Holds == workflow.EnvVariable {
			r.exportedByActions(x.Site, func(name, detail string) { add(name, detail, nil) })
		}
		open = names.Open
	}
	for _, value := range r.Evaluator().Expr(object).Alternatives() {
		if value.Is(schema.Object) {
			for i, key := range value.Keys() {
				add(key, plain.Clip(value.Items()[i].String(), 60), nil)
			}
		}
	}
	if open {
		for other := range r.sameOperands(x, object) {
			if other.Accessed() && !r.isTyped(other.site.Source(other.Parent.Span)) {
				if name, _, ok := other.Parent.Member(); ok {
					add(name, usedElsewhere, nil)
				}
			}
		}
	}
}

// likeliestFirst puts the nearest steps first, and the fields of a payload that are commonly read.
func likeliestFirst(all []*workflow.Symbol, holds workflow.Kind) []*workflow.Symbol {
	switch holds {
	case workflow.StepID:
		slices.Reverse(all)
	case workflow.PayloadField:
		rank := func(s *workflow.Symbol) int {
			switch i := slices.Index(commonFields, s.Name); {
			case i >= 0:
				return i
			case strings.HasSuffix(s.Name, "_url"):
				return len(commonFields) + 1
			}
			return len(commonFields)
		}
		slices.SortStableFunc(all, func(a, b *workflow.Symbol) int { return rank(a) - rank(b) })
	}
	return all
}

var commonFields = []string{
	"pull_request", "workflow_run", "release", "issue", "comment", "head_commit", "inputs", "client_payload", "action", "conclusion",
	"tag_name", "number", "head", "base", "sha", "ref", "head_sha", "head_branch", "draft", "merged", "labels", "title", "body",
	"login", "full_name", "name", "default_branch", "message", "user", "repo", "repository", "id", "html_url",
}

// settingNames lists the secrets or variables of the repository and of the job's environment.
func (r *request) settingNames(job *workflow.Job, holds workflow.Kind) []string {
	switch holds {
	case workflow.Secret:
		return r.settings(github.Secrets, job)
	case workflow.Variable:
		return r.settings(github.Variables, job)
	}
	return nil
}

// operand is a part of one of the file's expressions.
type operand struct {
	*expr.Node
	site *workflow.Site
}

// sameOperands yields the operands of the file that are spelled like n, and so mean the same.
func (r *request) sameOperands(x *inExpression, n *expr.Node) func(yield func(operand) bool) {
	text := n.In(x.Text)
	lower := strings.ToLower(text)
	perJob := strings.Contains(lower, "steps.") || strings.Contains(lower, "matrix")
	return func(yield func(operand) bool) {
		for _, t := range r.Templates {
			if perJob && t.Job != x.Job {
				continue
			}
			for _, e := range t.Exprs {
				for other := range e.Tree.All() {
					if other.Op == n.Op && other.Len() == len(text) && strings.EqualFold(other.In(t.Text), text) && !yield(operand{other, t.Site}) {
						return
					}
				}
			}
		}
	}
}
