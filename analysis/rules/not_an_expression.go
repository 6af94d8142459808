package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "not-an-expression",
	Severity: Warning,
	Summary:  "Text looks like an expression or a variable, and stays as it is written.",
	Doc: "Only `${{ }}` is evaluated: `{{ matrix.os }}`, `${ matrix.os }` and `$ {{ matrix.os }}` are plain text. And only a shell " +
		"expands `$NAME`, so a JavaScript action's input or a `working-directory` gets those very characters.",
	Bad:  "env: {NODE: '24'}\nsteps:\n  - uses: actions/setup-node@v7\n    with:\n      node-version: $NODE",
	Good: "env: {NODE: '24'}\nsteps:\n  - uses: actions/setup-node@v7\n    with:\n      node-version: ${{ env.NODE }}",
	Check: func(p *Pass) {
		for i := range p.Sites {
			site := &p.Sites[i]
			if site.Contexts == 0 || site.Shape == nil || site.Kind != schema.String || site.Role() == schema.ConditionRole {
				continue
			}
			if site.Step != nil && strings.HasPrefix(site.Text, "$") && site.Template == nil && checkShellVariable(p, site) {
				continue
			}
			if site.Step == nil || site.Step.Code != site.Node || site.Role() == schema.ScriptRole && site.Step.Node.Get("shell").String() != "python" {
				checkBraces(p, site)
			}
		}
	},
})

// checkBraces looks for a path that would work, between the wrong braces.
func checkBraces(p *Pass, site *workflow.Site) {
	text := site.Text
	for at := 0; ; {
		i := strings.IndexByte(text[at:], '{')
		if i < 0 {
			return
		}
		open := at + i
		rest := strings.TrimLeft(text[open:], "{")
		at = len(text) - len(rest)
		braces, dollar := at-open, strings.HasSuffix(text[:open], "$")
		if braces > 2 || dollar == (braces == 2) || site.Template != nil && site.Template.ExpressionAt(open) != nil {
			continue
		}
		inside, _, closed := strings.Cut(rest[:min(len(rest), 100)], "}}"[:braces])
		if path := strings.TrimSpace(inside); closed && exists(p, site, path) {
			span := syntax.Span{Start: len(strings.TrimSuffix(strings.TrimSuffix(text[:open], "$ "), "$")), End: at + len(inside) + braces}
			reportAsText(p, site, span, path, "only ${{ }} is evaluated, so this stays as it is written")
		}
	}
}

// exists reports whether a text is a dotted path whose first two names are known at a site.
func exists(p *Pass, site *workflow.Site, path string) bool {
	names := strings.Split(path, ".")
	if len(names) < 2 || !expr.IsName(strings.Join(names, "_")) {
		return false
	}
	contexts := workflow.Contexts(site)
	context, hidden := contexts.Find(names[0])
	if context == nil || hidden || context.Name != names[0] {
		return false
	}
	members := p.Members(&workflow.Ref{Name: names[0], Symbol: context, Site: site})
	member, hidden := members.Find(names[1])
	return member != nil && !hidden || members.Holds == workflow.Secret
}

// checkShellVariable reports a value that starts with `$NAME` where no shell reads it.
func checkShellVariable(p *Pass, site *workflow.Site) bool {
	name := strings.TrimPrefix(site.Text[1:], "{")
	name = name[:len(name)-len(strings.TrimLeftFunc(name, func(r rune) bool { return r == '_' || r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' }))]
	span := syntax.Span{End: 1 + len(name) + 2*strings.Count(site.Text[:min(2, len(site.Text))], "{")}
	isInput := p.Site(site.Parent).Role() == schema.WithRole && site.Step.Target.Interface != nil && strings.HasPrefix(site.Step.Target.Using, "node")
	unread := isInput && span.End == len(site.Text) || site.Name() == "working-directory" && site.Parent == site.Step.Node
	if name == "" || !unread {
		return false
	}
	path, _ := schema.DefaultVariable(name)
	if exists(p, site, "env."+name) {
		path = "env." + name
	}
	if path != "" {
		reportAsText(p, site, span, path, "no shell reads this value, so $"+name+" is not expanded")
	}
	return path != ""
}

func reportAsText(p *Pass, site *workflow.Site, span syntax.Span, path, why string) {
	better := "${{ " + path + " }}"
	span.End = min(span.End, len(site.Text))
	p.Report(site.Source(span), "%s; write %s", why, better).Offer("Change to "+better, edit.Within(p.Document, site.Node, span, better))
}
