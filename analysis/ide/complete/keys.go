package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/internal/ascii"
	"workflowls/schema"
)

func (r *request) keys(p *place) {
	var written []*syntax.Node
	for _, value := range p.Entries() {
		if !r.isTyped(value.Key.Span) {
			written = append(written, value)
			r.skip(value.Name())
		}
	}
	switch role := p.Role(); {
	case p.Job == nil:
	case role == schema.WithRole, role == schema.SecretsRole:
		r.params(p)
	case role == schema.MatrixRole:
		r.matrixKeys(p)
	}
	r.wantedNames(p)
	for _, field := range fieldsFor(p.Shape, written) {
		if field.Hidden || !r.wants(field.Name) {
			continue
		}
		item := Item{Label: field.Name, Insert: r.spellKey(p, field.Name, field.Shape), Doc: func() rich.Text {
			url := describe.URL(r.File, append(slices.Clip(p.fields), field))
			return rich.Text{}.Say(rich.Prose(field.Doc)).Then(describe.Docs(url))
		}}
		if field.Required {
			item.Detail = "required"
		}
		if p.Role() == schema.EventRole {
			item.Kind = Event
		}
		r.add(item)
	}
	if r.endsLine(p) {
		r.templates(p, len(written) == 0)
	}
}

// fieldsFor returns the keys that may join those written, the required ones first.
func fieldsFor(shape *schema.Shape, written []*syntax.Node) []*schema.Field {
	for _, value := range written {
		if variant := shape.Variant(value.Name(), value.Text); variant != nil {
			shape = variant
		}
	}
	fields := slices.Clone(shape.Fields)
	rank := func(f *schema.Field) int {
		if f.Required {
			return 0
		}
		return 1
	}
	if shape.Variants != nil {
		fitting := slices.DeleteFunc(slices.Clone(shape.Variants), func(v *schema.Shape) bool {
			return slices.ContainsFunc(written, func(n *syntax.Node) bool { return v.Field(n.Name()) == nil && shape.Field(n.Name()) != nil })
		})
		fields = slices.DeleteFunc(fields, func(f *schema.Field) bool {
			return len(fitting) > 0 && !slices.ContainsFunc(fitting, func(v *schema.Shape) bool { return v.Field(f.Name) != nil })
		})
		rank = func(f *schema.Field) int {
			if f.Name == "name" || slices.ContainsFunc(shape.Variants[:2], func(v *schema.Shape) bool { return v.Marker == f.Name }) {
				return 0
			}
			return 1
		}
	}
	slices.SortStableFunc(fields, func(a, b *schema.Field) int { return rank(a) - rank(b) })
	// A filter rules out its opposite.
	return slices.DeleteFunc(fields, func(f *schema.Field) bool {
		return slices.ContainsFunc(written, func(n *syntax.Node) bool { return n.Name() == f.Name+"-ignore" || n.Name()+"-ignore" == f.Name })
	})
}

// spellKey writes a key with its colon, and starts the line below if its value must be a mapping or a list.
func (r *request) spellKey(p *place, name string, value *schema.Shape) Snippet {
	key := p.spell(name)
	switch {
	case p.hasColon || p.closed:
		return key
	case !r.endsLine(p) && p.word.End < len(r.Text) && ascii.IsBlank(r.Text[p.word.End]):
		return key + ":"
	case !r.endsLine(p):
	case value.Kinds == schema.Object:
		return key + ":" + r.below(p, 1)
	case value.Kinds == schema.Array && value.Role != schema.MatrixRole, name == "include", name == "exclude":
		return key + ":" + r.below(p, 1) + "- "
	case value.Kinds.Only(schema.Object | schema.Null):
		return key + ":"
	}
	return key + ": "
}

// addKey offers a key that the user, or the author of an action, has named.
func (r *request) addKey(p *place, item Item) {
	if r.wants(item.Label) {
		item.Kind, item.Insert = Name, r.spellKey(p, item.Label, p.Shape.Rest.Shape)
		r.add(item)
	}
}

// params offers the inputs or secrets of what a step or a job calls.
func (r *request) params(p *place) {
	call := p.call()
	if callee := r.callee(call); callee != nil {
		params := callee.Inputs
		if p.Role() == schema.SecretsRole {
			params = callee.Secrets
		}
		for _, param := range describe.RequiredFirst(callee, params) {
			r.addKey(p, Item{Label: param.Name, Detail: describe.Traits(&param), Deprecated: param.Deprecated,
				Doc: func() rich.Text { return describe.Param(&param) }})
		}
		return
	}
	if call.Uses.Form == workflow.Docker {
		r.addKey(p, Item{Label: "args", Doc: prose("The arguments for the container's entry point, as one string.")})
		r.addKey(p, Item{Label: "entrypoint", Doc: prose("Replaces the image's entry point.")})
	}
	for _, other := range r.sameCalls(call) {
		for _, value := range other.Get(p.key()).Entries() {
			r.addKey(p, Item{Label: value.Name(), Detail: usedElsewhere})
		}
	}
}

// callee returns what a call takes, or nil. For another ref of this very repository, the working copy stands in.
func (r *request) callee(call *workflow.Call) *workflow.Interface {
	if u := call.Uses; call.Target.Interface == nil && u.Form == workflow.Remote && strings.EqualFold(u.Repository(), r.Remote()) {
		return r.Resolve(workflow.Uses{Form: workflow.Self, Path: u.Path}, u.NamesWorkflow()).Interface
	}
	return call.Target.Interface
}

const usedElsewhere = "used elsewhere in this file"

// sameCalls returns the other steps and jobs that use the same action or workflow, at any version.
func (r *request) sameCalls(call *workflow.Call) (owners []*syntax.Node) {
	for other := range r.AllCalls {
		if other != call && other.Uses.Form == call.Uses.Form && strings.EqualFold(other.Uses.Name(), call.Uses.Name()) {
			owners = append(owners, other.UsesNode.Parent)
		}
	}
	return owners
}

// wantedNames offers, where names are defined, those that the file reads and nothing defines.
func (r *request) wantedNames(p *place) {
	var wanted func(*workflow.Ref) bool
	switch key := p.key(); {
	case p.Shape.Rest == nil || p.Role() == schema.MatrixRole:
		return
	case p.Role() == schema.EnvRole:
		wanted = func(ref *workflow.Ref) bool {
			return ref.Holds == workflow.EnvVariable && (p.Job == nil || p.Job == ref.Site.Job) && (p.Step == nil || p.Step == ref.Site.Step)
		}
	case key == "inputs":
		wanted = func(ref *workflow.Ref) bool { return ref.Holds == workflow.Input }
	case key == "secrets" && p.Job == nil:
		wanted = func(ref *workflow.Ref) bool { return ref.Holds == workflow.Secret }
	case key == "outputs" && p.Job != nil:
		wanted = func(ref *workflow.Ref) bool { return ref.Holds == workflow.JobOutput && ref.Of.Of.Symbol.Job == p.Job }
	default:
		return
	}
	for _, ref := range r.Refs {
		if ref.Expr != nil && r.isUndefined(ref) && wanted(ref) {
			r.addKey(p, Item{Label: ref.Name, Detail: notDefined})
		}
	}
}

const notDefined = "read in this file, and not defined yet"

// isUndefined reports whether nothing defines the name that a reference reads, but perhaps the word being typed.
func (r *request) isUndefined(ref *workflow.Ref) bool {
	return ref.Symbol == nil || r.onlyTyped(ref.Symbol)
}

func (r *request) onlyTyped(s *workflow.Symbol) bool {
	return len(s.Defs) == 1 && r.isTyped(s.Defs[0].Span)
}
