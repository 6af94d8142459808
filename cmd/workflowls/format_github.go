package main

import (
	"fmt"
	"io"
	"strings"

	"workflowls/analysis/rules"
	"workflowls/internal/plain"
)

var annotationLevels = [...]string{rules.Error: "error", rules.Warning: "warning", rules.Information: "notice", rules.Hint: "notice"}

// The github format is the workflow commands that put annotations on a run and its pull request.
var _ = format("github", func(out io.Writer, reports []report) error {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, r := range reports {
		locate := locator(r.Lines)
		for _, d := range r.diagnostics {
			at := locate(d.Span)
			where := fmt.Sprintf("file=%s,line=%d,endLine=%d", property.Replace(plain.Printable(r.name)), at.Line, at.EndLine)
			if at.Line == at.EndLine { // GitHub takes columns only within one line
				where += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
			}
			message := data.Replace(plain.Printable(d.Message))
			for related, lines := range r.related(d) {
				message += "%0A" + data.Replace(r.cite(related, lines)+" "+plain.Printable(related.Message))
			}
			if _, err := fmt.Fprintf(out, "::%s %s,title=%s::%s\n", annotationLevels[d.Severity], where, property.Replace(d.Code), message); err != nil {
				return err
			}
		}
	}
	return nil
})
