package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// place is a cursor with what the model knows of the node in which it stands.
type place struct {
	*cursor
	workflow.Site                 // its Node is nil where the text does not make one yet
	fields        []*schema.Field // one for each key of the path
	siblings      []*syntax.Node  // the other items of the list that holds the node
	lead          string          // what must stand before the word: a dash, or a space after a colon
}

func (r *request) yaml(c *cursor) {
	r.word = c.word
	p := &place{cursor: c, Site: *r.Site(r.Root)}
	if p.Shape = schema.Workflow; r.IsAction {
		p.Shape = schema.Action
	}
	for _, s := range c.path {
		if !r.descend(p, s) {
			return
		}
	}
	if c.quote == 0 && len(c.path) > 0 && strings.IndexByte(":-", r.Text[c.word.Start-1]) >= 0 {
		p.lead = " "
	}
	if c.form&itemForm != 0 && p.Shape.Item != nil && c.quote == 0 && !c.hasColon && (p.IsList() || !p.Shape.Kinds.Has(schema.Object)) {
		p.lead = "- "
		r.descend(p, step{isItem: true, at: len(r.Text)})
	}
	isKey := c.form&keyForm != 0 && p.Shape.Kinds.Has(schema.Object)
	if isKey {
		r.keys(p)
	}
	if c.form&scalarForm != 0 && !c.hasColon && p.Shape.Kinds.Has(schema.Scalar) && (!isKey || p.Role() == schema.MatrixRole && !p.IsMap()) {
		r.values(p)
	}
}

// descend takes one step down, in the schema and in as much of the tree as exists. It fails off the schema.
func (r *request) descend(p *place, s step) bool {
	var child *syntax.Node
	if p.siblings = nil; s.isItem {
		if p.Shape = p.Shape.Item; p.IsList() {
			p.siblings = p.Items
		}
		if i := slices.IndexFunc(p.siblings, func(item *syntax.Node) bool { return item.Written().Start > s.at }); i >= 0 {
			child = p.siblings[i]
		}
	} else {
		if site := r.Site(p.Node); site.Shape != nil && site.Shape.Marker != s.key {
			p.Shape = site.Shape // the variant that its other keys select
		}
		if p.Field = p.Shape.Field(s.key); p.Field == nil {
			return false
		}
		child, p.Shape, p.fields = p.Get(s.key), p.Field.Shape, append(p.fields, p.Field)
		p.Contexts |= p.Field.Contexts
	}
	if p.Node = child; child != nil {
		p.Job, p.Step = r.Site(child).Job, r.Site(child).Step
	}
	return p.Shape != nil
}

// key returns the last key of the path.
func (p *place) key() string {
	for _, s := range slices.Backward(p.path) {
		if !s.isItem {
			return s.key
		}
	}
	return ""
}

// under returns the role of the mapping that holds the last key.
func (p *place) under() schema.Role {
	if len(p.fields) < 2 {
		return schema.NoRole
	}
	return p.fields[len(p.fields)-2].Shape.Role
}

// call returns the `uses` of the step or else the job around the place.
func (p *place) call() *workflow.Call {
	switch {
	case p.Step != nil:
		return &p.Step.Call
	case p.Job != nil:
		return &p.Job.Call
	}
	return &workflow.Call{}
}

// spell writes a string in the place of the word, in the quotes that it has or needs.
func (p *place) spell(text string) Snippet {
	if p.quote == 0 {
		return literal(p.lead + edit.Spell(text, p.inFlow))
	}
	if text = escapeFor(p.quote, text); !p.closed {
		text += string(p.quote)
	}
	return literal(text)
}

// escapeFor writes text as it must stand inside YAML's quotes.
func escapeFor(quote byte, text string) string {
	switch quote {
	case '\'':
		return strings.ReplaceAll(text, "'", "''")
	case '"':
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)
	}
	return text
}

// below starts a new line, some levels deeper than the word's own key.
func (r *request) below(p *place, levels int) Snippet {
	key := p.word.Start
	if p.form&keyForm == 0 {
		key = p.path[len(p.path)-1].at
	}
	width := r.Lines.Column(key) - indentation(r.Document, key) + levels*edit.Step(r.Document)
	if p.form&keyForm != 0 {
		width += len(p.lead)
	}
	return Snippet("\n" + strings.Repeat(" ", width))
}

// endsLine reports whether the word is the last on its line, so that an item may add lines.
func (r *request) endsLine(p *place) bool {
	return !p.inFlow && p.quote == 0 && strings.TrimSpace(r.Text[p.word.End:r.Lines.Around(p.word.End).End]) == ""
}

// isTyped reports whether a span is the word that is being typed, which the model has taken for a name.
func (r *request) isTyped(span syntax.Span) bool { return span.Contains(r.offset) }
