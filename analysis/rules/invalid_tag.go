package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-tag",
	Severity: Error,
	Summary:  "A value starts with `!`, which YAML reads as a tag, or cannot be read as its type.",
	Doc: "GitHub knows only the tags `!!str`, `!!bool`, `!!int`, `!!float` and `!!null`. A condition or a pattern " +
		"that starts with `!` needs quotes. Hexadecimal and octal numbers are limited to 32 bits.",
	Bad:  "- run: make\n  if: !cancelled()",
	Good: "- run: make\n  if: '!cancelled()'",
	Check: func(p *Pass) {
		for _, n := range p.Nodes {
			tag, span := n.Tag()
			if n.Kind == schema.Number && len(n.Text) > 10 {
				if _, err := n.Number(); err != nil {
					p.Report(n.Span, "this number needs more than 32 bits; if it is text, put it in quotes").
						Repair("Put it in quotes", edit.Replace(n.Span, edit.Quote(n.Text)))
				}
			}
			if tag == "" || !n.IsScalar() {
				continue
			}
			kind, known := tagKinds[tag]
			switch written := (syntax.Span{Start: span.Start, End: n.End}); {
			case !known && !strings.HasPrefix(tag, "!!") && n.Style == syntax.Plain:
				d := p.Report(written, "YAML reads %s as a tag, not as text; put the value in quotes", tag)
				if text := written.In(p.Text); !strings.ContainsAny(text, "\r\n") {
					d.Repair("Put it in quotes", edit.Replace(written, edit.Quote(text)))
				}
			case !known:
				p.Report(span, "GitHub does not support the tag %s", tag)
			case kind != n.Kind:
				p.Report(written, "%s needs %s without quotes", tag, strings.Replace(kind.Phrase(), "nothing", "null", 1))
			}
		}
	},
})

var tagKinds = map[string]schema.Kinds{"!!str": schema.String, "!!bool": schema.Bool, "!!int": schema.Number, "!!float": schema.Number, "!!null": schema.Null}
