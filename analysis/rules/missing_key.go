package rules

import (
	"slices"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "missing-key",
	Severity: Error,
	Summary:  "A mapping lacks a key that it needs.",
	Doc: "GitHub refuses the file. A job needs `runs-on` or `uses`, a step needs something to do, and a `run` step of a " +
		"composite action needs `shell`. A job without `steps` and a container without `image` are warnings.",
	Bad:  "-- action.yml --\nname: Build\ndescription: Builds\nruns:\n  using: composite\n  steps:\n    - run: make",
	Good: "-- action.yml --\nname: Build\ndescription: Builds\nruns:\n  using: composite\n  steps:\n    - run: make\n      shell: bash",
	Check: func(p *Pass) {
		if p.Root == nil && len(p.Errors) == 0 {
			p.Report(syntax.Span{}, "this file is empty; a workflow needs `on` and `jobs`, and an action needs `runs`")
		}
		for _, mapping := range p.mappings {
			if mapping.Shape.Variants != nil {
				checkVariant(p, mapping)
			}
			for _, field := range mapping.Shape.Fields {
				if field.Required || field.Name == "steps" || field.Name == "image" {
					checkPresent(p, mapping, field)
				}
			}
		}
	},
})

func checkPresent(p *Pass, mapping *workflow.Site, field *schema.Field) {
	if mapping.Shape.Variants != nil || mapping.Get(field.Name) != nil || mayHide(p, mapping, field.Name) {
		return
	}
	d := p.Report(mapping.Head(), "%s needs the key `%s`", placeName(mapping), field.Name)
	if !field.Required {
		d.As(Warning)
	}
	if field.Name == "shell" {
		d.Offer("Add `shell: bash`", edit.Add(p.Document, mapping.Node, nil, edit.Pair{Key: "shell", Value: "bash"}))
	}
}

// checkVariant reports a job, a step or a `runs` that does not say which kind it is.
func checkVariant(p *Pass, mapping *workflow.Site) {
	var markers []string
	for _, variant := range mapping.Shape.Variants {
		if mapping.Get(variant.Marker) != nil || mayHide(p, mapping, variant.Marker) {
			return
		}
		markers = append(markers, "`"+variant.Marker+"`")
	}
	markers = slices.Compact(markers)
	p.Report(mapping.Head(), "%s needs %s", placeName(mapping), list(markers[:min(2, len(markers))], "or"))
}

// mayHide reports whether a broken line, a computed key or a misspelling, each with its own finding, may stand for a key.
func mayHide(p *Pass, mapping *workflow.Site, key string) bool {
	return !p.Intact(mapping.Node) || slices.ContainsFunc(mapping.Items, func(value *syntax.Node) bool {
		site := p.Site(value.Key)
		_, isSlip := p.Closest(site.Text, []string{key})
		return site.Template != nil || site.Field == nil && (site.Text == "<<" || isSlip && !mapping.Shape.Lax)
	})
}
