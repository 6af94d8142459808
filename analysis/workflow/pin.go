package workflow

import (
	"strings"

	"workflowls/analysis/syntax"
)

// RefSpan returns the part of a remote `uses` value's Text that follows the `@`.
func (c *Call) RefSpan() syntax.Span {
	start := strings.LastIndexByte(c.UsesNode.Text, '@') + 1
	return syntax.Span{Start: start, End: min(start+len(c.Uses.Ref), len(c.UsesNode.Text))}
}

// VersionComment returns the span of the version that the comment after a pinned `uses` claims for its commit.
// It knows the forms that pinning tools write: `# v1.2.3`, `# tag=v1.2.3`, `# pin@v1` and `# owner/repo@v1`.
func (f *File) VersionComment(call *Call) (syntax.Span, bool) {
	if !call.Uses.IsPinned() {
		return syntax.Span{}, false
	}
	comment, ok := f.Comment(f.Lines.Line(call.UsesNode.Start))
	if !ok || strings.Trim(f.Text[min(call.UsesNode.End, comment.Start):comment.Start], " \t,}]") != "" {
		return syntax.Span{}, false
	}
	text := strings.TrimLeft(comment.In(f.Text), "# \t")
	word := text[:strings.IndexAny(text+" ", " \t,;")]
	start := comment.End - len(text) + strings.LastIndexAny(word, "=@") + 1
	span := syntax.Span{Start: start, End: comment.End - len(text) + len(word)}
	// A bare number, or a date, is as likely to be something else.
	number, marked := strings.CutPrefix(span.In(f.Text), "v")
	return span, number != "" && '0' <= number[0] && number[0] <= '9' && (marked || strings.Contains(number, "."))
}
