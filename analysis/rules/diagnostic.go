package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

// Diagnostic is one finding. Its message is plain text that may quote the user's own.
type Diagnostic struct {
	syntax.Span
	Code     string
	Severity Severity
	Message  string
	Fixes    []Fix // the preferred one first
	Related  []Related
	Unused   bool // editors fade the span
	Outdated bool // editors strike it through
}

// Fix is a remedy within the finding's own file.
type Fix struct {
	Title string
	Edits []edit.Edit
	Safe  bool // it is certainly what the author meant, so it may be applied without a look
}

// Related points at another place that explains a finding.
type Related struct {
	Path string
	syntax.Span
	Message string
}

// As sets a severity other than the rule's usual one.
func (d *Diagnostic) As(severity Severity) *Diagnostic {
	d.Severity = severity
	return d
}

// Offer adds a fix that the user should look at. Without edits it adds nothing.
func (d *Diagnostic) Offer(title string, edits []edit.Edit) *Diagnostic {
	return d.fix(Fix{title, edits, false})
}

// Repair adds a safe fix. Without edits it adds nothing.
func (d *Diagnostic) Repair(title string, edits []edit.Edit) *Diagnostic {
	return d.fix(Fix{title, edits, true})
}

func (d *Diagnostic) fix(fix Fix) *Diagnostic {
	if len(fix.Edits) > 0 {
		d.Fixes = append(d.Fixes, fix)
	}
	return d
}

// See adds a related place.
func (d *Diagnostic) See(path string, span syntax.Span, message string) *Diagnostic {
	d.Related = append(d.Related, Related{path, span, message})
	return d
}
