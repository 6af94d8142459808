package complete

import (
	"strings"

	"workflowls/analysis/syntax"
)

// Snippet is text in LSP's snippet syntax, with tab stops as `$1` or `${1:text}`.
// Its further lines are indented from the indentation of the line on which it starts.
type Snippet string

// literal returns the snippet that inserts text as it stands.
func literal(text string) Snippet {
	if !strings.ContainsAny(text, `\$}`) {
		return Snippet(text)
	}
	return Snippet(strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`).Replace(text))
}

// Text returns what the snippet inserts at an offset, for an editor that has no snippets.
func (s Snippet) Text(doc *syntax.Document, offset int) string {
	if !strings.ContainsAny(string(s), "\\$\n") {
		return string(s)
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
			out.WriteByte(s[i])
		case '$':
			if i++; s[i] == '{' {
				i += len("1:")
			}
		case '}':
		case '\n':
			out.WriteString(doc.Lines.Break() + strings.Repeat(" ", indentation(doc, offset)))
		default:
			out.WriteByte(s[i])
		}
	}
	return out.String()
}

// IsText reports whether the snippet is to be inserted as its Text even where there are snippets: it is one line
// without tab stops, or it holds a backtick, after which Emacs would run a name as code. LSP has no escape for that.
func (s Snippet) IsText() bool {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '$', '\n':
			return strings.Contains(string(s), "`")
		}
	}
	return true
}

// indentation counts the spaces that start the line, up to offset.
func indentation(doc *syntax.Document, offset int) int {
	head := doc.Text[offset-doc.Lines.Column(offset) : offset]
	return len(head) - len(strings.TrimLeft(head, " "))
}
