package rules

import (
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-key",
	Severity: Error,
	Summary:  "A mapping has a key that does not belong there.",
	Doc: "GitHub refuses the file. Keys are case-sensitive, and the YAML merge key `<<` is not supported.\n\n" +
		"Under an event, and in a few places in `action.yml`, GitHub ignores an unknown key instead. " +
		"That is a warning where it changes what runs, such as `path` for `paths`, and a hint elsewhere.",
	Bad:  "- run: make\n  working-dirctory: src",
	Good: "- run: make\n  working-directory: src",
	Check: func(p *Pass) {
		for _, mapping := range p.mappings {
			for _, value := range mapping.Items {
				switch key := p.Site(value.Key); {
				case !key.IsScalar():
					p.Report(key.Span, "a key must be a scalar; an expression is written ${{ }}, with the dollar")
				case key.Text == "<<":
					p.Report(key.Span, "GitHub does not support the YAML merge key; alias the whole mapping, or repeat its keys")
				case key.Field == nil && key.Template == nil:
					reportUnknownKey(p, mapping, key)
				}
			}
		}
	},
})

func reportUnknownKey(p *Pass, mapping, key *workflow.Site) {
	var known []string
	for _, field := range mapping.Shape.Fields {
		if !field.Hidden {
			known = append(known, field.Name)
		}
	}
	place := placeName(mapping)
	d := p.Report(key.Content(), "%s has no key %q", place, key.Text)
	best, isSlip := p.Closest(key.Text, absent(known, mapping.Node))
	if mapping.Shape.Lax {
		d.As(Hint).Message = "GitHub ignores this key: " + d.Message
		if isSlip || !p.IsAction && mapping.Parent.Name() == "on" {
			d.As(Warning)
		}
	}
	if isSlip {
		d.Meant(best)
	} else if home := properPlace(p, mapping, key.Text); home != "" {
		d.Message += "; " + home
	} else {
		p.Suggest(d, "", known)
	}
}

// placeName words a place for a message.
func placeName(site *workflow.Site) string {
	switch {
	case site.Shape != nil && site.Shape.Noun != "" && site.IsMap():
		return site.Shape.Noun
	case site.Key != nil:
		return "`" + clip(site.Name()) + "`"
	case site.Parent == nil:
		return "the file"
	case site.Parent.Key != nil:
		return "an item of `" + clip(site.Parent.Name()) + "`"
	}
	return "this item"
}

// properPlace guesses at a slip of indentation.
func properPlace(p *Pass, mapping *workflow.Site, key string) string {
	has := func(shape *schema.Shape) bool { return shape != nil && shape.Field(key) != shape.Rest }
	for _, field := range mapping.Shape.Fields {
		if field.Shape.Variants == nil && has(field.Shape) && mapping.Get(field.Name) != nil {
			return "indent it under `" + field.Name + "`"
		}
	}
	if parent := p.Site(mapping.Parent); mapping.Key != nil && has(parent.Shape) && parent.Get(key) == nil {
		return "it belongs one level up"
	}
	return ""
}
