package rules

import (
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-value",
	Severity: Error,
	Summary:  "A value is empty, or is not one of those that its key takes.",
	Doc: "GitHub refuses the file. Fixed values are case-sensitive. An unknown activity type is a warning: " +
		"the event never fires with it.",
	Bad:  "permissions:\n  contents: raed",
	Good: "permissions:\n  contents: read",
	Check: func(p *Pass) {
		for i := range p.Sites {
			site := &p.Sites[i]
			if site.Shape == nil || !site.Shape.Filled && site.Shape.Values == nil || site.Broken {
				continue
			}
			text, isLiteral := p.Literal(site.Node)
			switch isEmpty := isLiteral && text == "" || !site.IsScalar() && len(site.Items) == 0; {
			case isLiteral && !site.Shape.Kinds.Has(schema.String), !isLiteral && !site.Shape.Kinds.Has(site.Kind): // wrong-type
			case isEmpty && (isLiteral || site.Shape.Filled):
				reportEmpty(p, site)
			case isLiteral && site.Shape.Values != nil && !site.Shape.Open && site.Shape.Value(text) == nil:
				reportInvalid(p, site, text)
			}
		}
	},
})

func reportEmpty(p *Pass, site *workflow.Site) {
	switch role := site.Role(); {
	case !p.Intact(site.Node), role == schema.RefFilterRole, role == schema.PathFilterRole: // filters have a rule of their own
	case site.Shape.Lax, site.IsList() && role != schema.EventRole && site.Name() != "parallel":
		p.Report(site.Head(), "%s is empty", placeName(site)).As(Warning)
	default:
		p.Report(site.Head(), "%s must not be empty", placeName(site))
	}
}

func reportInvalid(p *Pass, site *workflow.Site, text string) {
	names := make([]string, len(site.Shape.Values))
	for i, value := range site.Shape.Values {
		names[i] = value.Name
	}
	d := p.Suggest(p.Report(site.Content(), "%q is not a valid value for %s", clip(text), placeName(site)), text, names)
	if site.Shape.Lax && p.IsAction {
		d.As(Hint)
	} else if site.Shape.Lax {
		d.As(Warning)
	}
}
