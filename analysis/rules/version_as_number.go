package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "version-as-number",
	Severity: Warning,
	Summary:  "A version without quotes is read as a number, and changes.",
	Doc: "GitHub prints the number's value, not its text: `3.10` becomes `3.1`, `3.0` becomes `3`, and a commit such as " +
		"`1234e56` becomes `1.234E+59`. Where the change is unlikely to matter, the finding is information.",
	Bad:  "- uses: actions/setup-python@v7\n  with:\n    python-version: 3.10",
	Good: "- uses: actions/setup-python@v7\n  with:\n    python-version: '3.10'",
	Check: func(p *Pass) {
		for i := range p.Sites {
			site := &p.Sites[i]
			if site.Kind != schema.Number || site.Shape == nil || !site.Shape.Kinds.Has(schema.String) || site.Role() == schema.ConditionRole {
				continue
			}
			printed := expr.FromScalar(site.Node).Text()
			if tag, _ := site.Tag(); printed == site.Text || tag != "" || takesNumber(p, site) {
				continue
			}
			d := p.Report(site.Span, "%s is read as a number, and becomes %s; put it in quotes", clip(site.Text), printed)
			if quote := edit.Replace(site.Span, edit.Quote(site.Text)); changesMeaning(site, printed) {
				d.Repair("Put it in quotes", quote)
			} else {
				d.As(Information).Offer("Put it in quotes", quote)
			}
		}
	},
})

// takesNumber reports whether the value goes to an input that is declared as a number.
func takesNumber(p *Pass, site *workflow.Site) bool {
	if parent := p.Site(site.Parent); parent.Role() == schema.WithRole && site.Step == nil {
		params := p.Params(parent)
		input, _ := params.Find(site.Name())
		return input == nil || input.Param.Type == "number"
	}
	return site.Name() == "default" && site.Parent.Get("type").String() == "number"
}

func changesMeaning(site *workflow.Site, printed string) bool {
	name := site.Name()
	if site.Key == nil || name == "default" {
		name = site.Parent.Name()
	}
	named := func(words ...string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }),
			func(word string) bool {
				return slices.Contains(words, word)
			})
	}
	whole, fraction, _ := strings.Cut(site.Text, ".")
	switch {
	case strings.ContainsAny(site.Text, "eE") && !strings.HasPrefix(site.Text, "0x") || strings.Contains(printed, "E"):
		return fraction == "" && len(site.Text) >= 7 // the length of a short commit id
	case strings.Trim(fraction, "0123456789") != "" || !strings.HasSuffix(fraction, "0"):
		return false
	case fraction == "0":
		return named("python", "ruby", "julia", "go") // their setup actions take 3 for the newest 3.x
	}
	// Below 1, it is more often a ratio.
	return whole != "0" && !named("threshold", "ratio", "factor", "percent") || named("version", "ver", "tag", "release")
}
