package main

import (
	"encoding/json"
	"io"
)

var _ = format("json", func(out io.Writer, reports []report) error {
	type finding struct {
		File string `json:"file"`
		place
		Severity string `json:"severity"`
		Code     string `json:"code"`
		Message  string `json:"message"`
	}
	findings := []finding{}
	for _, r := range reports {
		locate := locator(r.Lines)
		for _, d := range r.diagnostics {
			findings = append(findings, finding{r.name, locate(d.Span), d.Severity.String(), d.Code, d.Message})
		}
	}
	return writeJSON(out, findings)
})

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
