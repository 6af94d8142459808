package expr

import (
	"strings"

	"workflowls/analysis/syntax"
)

// Embedded is one `${{ }}` in a text.
type Embedded struct {
	syntax.Span             // with the braces
	Body        syntax.Span // between them
	Closed      bool
}

// Next returns the first `${{ }}` at or after from. One that is never closed ends with its line,
// so that the expressions after it are still found.
func Next(text string, from int) (Embedded, bool) {
	i := strings.Index(text[from:], "${{")
	if i < 0 {
		return Embedded{}, false
	}
	start := from + i
	body := syntax.Span{Start: start + len("${{"), End: len(text)}
	quoted := false
	for at := body.Start; at < body.End; at++ {
		switch c := text[at]; {
		case c == '\'':
			quoted = !quoted
		case quoted:
		case c == '}' && strings.HasPrefix(text[at:], "}}"):
			body.End = at
			return Embedded{syntax.Span{Start: start, End: at + len("}}")}, body, true}, true
		case c == '$' && strings.HasPrefix(text[at:], "${{"):
			body.End = at
		}
	}
	if line := strings.IndexByte(body.In(text), '\n'); line >= 0 {
		body.End = body.Start + line
	}
	return Embedded{syntax.Span{Start: start, End: body.End}, body, false}, true
}
