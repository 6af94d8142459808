package rules

import (
	"strings"

	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "duplicate-key",
	Severity: Error,
	Summary:  "A mapping has the same key twice.",
	Doc:      "GitHub refuses the file. It ignores case when it compares keys, also for environment variables.",
	Bad:      "env:\n  http_proxy: proxy:80\n  HTTP_PROXY: proxy:80",
	Good:     "env:\n  HTTP_PROXY: proxy:80",
	Check: func(p *Pass) {
		for _, mapping := range p.mappings {
			var seen map[string]*syntax.Node // only where comparing each pair would be slow
			if len(mapping.Items) > 16 {
				seen = make(map[string]*syntax.Node, len(mapping.Items))
			}
			for i, value := range mapping.Items {
				first := earlierKey(mapping.Items[:i], value.Key, seen)
				if first == nil || !first.IsScalar() || p.Site(first).Template != nil {
					continue
				}
				d := p.Report(value.Key.Content(), "the key %q is already on line %d", value.Name(), p.Lines.Line(first.Start)+1)
				if d.See(p.Path, first.Span, "the first one"); first.Text != value.Name() {
					d.Message += "; GitHub ignores case here"
				}
			}
		}
	},
})

func earlierKey(earlier []*syntax.Node, key *syntax.Node, seen map[string]*syntax.Node) *syntax.Node {
	if seen != nil {
		name := strings.ToLower(key.Text)
		if seen[name] == nil {
			seen[name] = key
			return nil
		}
		return seen[name]
	}
	for _, other := range earlier {
		if len(other.Key.Text) == len(key.Text) && strings.EqualFold(other.Key.Text, key.Text) {
			return other.Key
		}
	}
	return nil
}
