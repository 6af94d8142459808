package workflow

import (
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Site is a YAML node with what the schema says of its place.
type Site struct {
	*syntax.Node
	Shape    *schema.Shape // nil for a key, and below an unknown key or a value of the wrong kind
	Field    *schema.Field // for a key and its value; nil if the key is unknown
	Job      *Job
	Step     *Step
	Template *Template       // nil unless the node holds expressions
	Contexts schema.Contexts // what expressions may read here; without any, none is allowed
}

// Role returns the meaning of a value's place, if it has a special one.
func (s *Site) Role() schema.Role {
	if s.Shape == nil {
		return schema.NoRole
	}
	return s.Shape.Role
}

// binder walks the document and the schema together.
type binder struct {
	*File
	parser expr.Parser
}

func (b *binder) bind(at Site) {
	n := at.Node
	site := &b.Sites[n.ID]
	*site = at
	switch site.Role() {
	case schema.JobRole:
		site.Job = &Job{ID: n.Name(), Node: n}
		b.Jobs = append(b.Jobs, site.Job)
	case schema.StepRole:
		site.Step = &Step{Node: n, Job: site.Job, Group: site.Step, Index: len(site.Job.Steps)}
		site.Job.Steps = append(site.Job.Steps, site.Step)
		b.Steps = append(b.Steps, site.Step)
	}
	if n.IsScalar() {
		if site.Shape != nil {
			b.readTemplate(site)
		}
		return
	}
	if site.Shape != nil && site.Shape.Variants != nil {
		site.Shape = variantOf(site.Shape, n)
	}
	for _, item := range n.Items {
		child := Site{Node: item, Job: site.Job, Step: site.Step, Contexts: site.Contexts}
		if item.Key != nil {
			b.bindKey(site, &child)
		} else if site.Shape != nil {
			child.Shape = site.Shape.Item
		}
		b.bind(child)
	}
}

// bindKey binds the key of a mapping's value, which in turn gives the value its shape.
func (b *binder) bindKey(mapping, value *Site) {
	key := *value
	key.Node = value.Key
	b.bind(key)
	if mapping.Shape == nil || !mapping.Shape.Kinds.Has(schema.Object) || !key.IsScalar() {
		return
	}
	site := &b.Sites[key.ID]
	b.readTemplate(site)
	site.Field = mapping.Shape.Field(key.Text)
	switch {
	case site.Template != nil && site.Template.IsInsert():
		value.Shape = mapping.Shape
	case site.Field != nil:
		value.Field, value.Shape = site.Field, site.Field.Shape
		value.Contexts |= site.Field.Contexts
	}
}

// variantOf lets the first key that identifies a variant decide.
func variantOf(shape *schema.Shape, n *syntax.Node) *schema.Shape {
	for _, value := range n.Entries() {
		if variant := shape.Variant(value.Name(), value.Text); variant != nil {
			return variant
		}
	}
	return shape
}
