package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/internal/plain"
)

var severityStyles = [...]string{rules.Error: red, rules.Warning: yellow, rules.Information: blue, rules.Hint: blue}

var _ = format("text", func(out io.Writer, reports []report) error {
	colours := newPalette()
	var counts [len(severityStyles)]int
	for _, r := range reports {
		locate := locator(r.Lines)
		for _, d := range r.diagnostics {
			counts[d.Severity]++
			at, style := locate(d.Span), severityStyles[d.Severity]
			fmt.Fprintf(out, "%s %s %s %s\n", colours.paint(bold, fmt.Sprintf("%s:%d:%d:", plain.Printable(r.name), at.Line, at.Column)),
				colours.paint(style, d.Severity.String()+":"), plain.Printable(d.Message), colours.paint(faint, "["+d.Code+"]"))
			before, marked, after := excerpt(r.Document, d.Span)
			number := strconv.Itoa(at.Line)
			fmt.Fprintf(out, " %s %s\n", colours.paint(faint, number+" |"), before+marked+after)
			fmt.Fprintf(out, " %s %*s%s\n", colours.paint(faint, strings.Repeat(" ", len(number))+" |"),
				plain.Width(before), "", colours.paint(style, strings.Repeat("^", max(1, plain.Width(marked)))))
			for related, lines := range r.related(d) {
				fmt.Fprintf(out, "   %s %s\n", colours.paint(faint, r.cite(related, lines)), plain.Printable(related.Message))
			}
			fmt.Fprintln(out)
		}
	}
	_, err := fmt.Fprintf(out, "%s, %s and %s in %s.\n", plain.Counted(counts[rules.Error], "error", "errors"), plain.Counted(counts[rules.Warning], "warning", "warnings"),
		plain.Counted(counts[rules.Information]+counts[rules.Hint], "note", "notes"), plain.Counted(len(reports), "file", "files"))
	return err
})

// excerpt splits the first line of a span around it, cutting each part of a long line short.
func excerpt(doc *syntax.Document, span syntax.Span) (before, marked, after string) {
	const reach = 100 // bytes
	line := doc.Lines.Around(span.Start)
	start := min(span.Start, line.End)
	end := min(span.End, line.End, start+2*reach)
	from, to := max(line.Start, start-reach), min(line.End, end+reach)
	before, after = strings.TrimPrefix(doc.Text[from:start], syntax.BOM), doc.Text[end:to]
	if from > line.Start {
		before = "..." + strings.ToValidUTF8(before, "")
	}
	if to < line.End {
		after = strings.ToValidUTF8(after, "") + "..."
	}
	return plain.Printable(before), plain.Printable(doc.Text[start:end]), plain.Printable(after)
}
