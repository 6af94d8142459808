package main

import (
	"io"
	"net/url"
	"os"
	"strings"

	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
)

// sarif is an object of SARIF 2.1.0. The libraries for the format would slow every start of the program.
type sarif = map[string]any

var sarifLevels = [...]string{rules.Error: "error", rules.Warning: "warning", rules.Information: "note", rules.Hint: "note"}

var _ = format("sarif", func(out io.Writer, reports []report) error {
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	var described []sarif
	index := map[string]int{}
	for i, rule := range rules.All() {
		index[rule.Code], described = i, append(described, sarifRule(rule))
	}
	results := []sarif{}
	for _, r := range reports {
		file := sarifFile{sarifArtifact(folder, r.Path), locator(r.Lines)}
		for _, d := range r.diagnostics {
			result := sarif{"ruleId": d.Code, "ruleIndex": index[d.Code], "level": sarifLevels[d.Severity],
				"message": sarifMessage(d.Message), "locations": []sarif{file.location(d.Span)}}
			if related := sarifRelated(folder, r, d); related != nil {
				result["relatedLocations"] = related
			}
			if d.Fixes != nil {
				result["fixes"] = file.fixes(d.Fixes)
			}
			results = append(results, result)
		}
	}
	return writeJSON(out, sarif{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []sarif{{
			"tool":       sarif{"driver": sarif{"name": "workflowls", "version": root.Version, "rules": described}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
})

func sarifRule(rule *rules.Rule) sarif {
	summary, _, _ := strings.Cut(strings.TrimSpace(rule.Doc), "\n\n")
	described := sarif{
		"id":                   rule.Code,
		"shortDescription":     sarif{"text": rule.Summary},
		"fullDescription":      sarif{"text": summary},
		"help":                 sarif{"text": rule.Doc, "markdown": rule.Page(2)},
		"defaultConfiguration": sarif{"level": sarifLevels[rule.Severity], "enabled": !rule.Audit},
	}
	if rule.Audit || rule.IsVulnerability() {
		// Code scanning files an alert under security by this tag, and shows 7 and above as high, below 4 as low.
		score := "8.0"
		if rule.Audit {
			score = "3.0"
		}
		described["properties"] = sarif{"tags": []string{"security"}, "security-severity": score}
	}
	return described
}

// sarifMessage escapes what SARIF would read as a link or a placeholder.
func sarifMessage(text string) sarif {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarif{"text": strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

// sarifArtifact names a file from the working directory, as code scanning expects, or else by its full URI.
func sarifArtifact(folder, path string) sarif {
	name, below := relative(folder, path)
	address := url.URL{Path: name}
	if !below {
		address = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}
	}
	return sarif{"uri": address.String()}
}

func sarifRelated(folder string, r report, d *rules.Diagnostic) (all []sarif) {
	for related, lines := range r.related(d) {
		location := sarifFile{sarifArtifact(folder, related.Path), locator(lines)}.location(related.Span)
		location["id"], location["message"] = len(all)+1, sarifMessage(related.Message)
		all = append(all, location)
	}
	return all
}

type sarifFile struct {
	artifact sarif
	locate   func(syntax.Span) place
}

func (f sarifFile) region(span syntax.Span) sarif {
	at := f.locate(span)
	return sarif{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn}
}

func (f sarifFile) location(span syntax.Span) sarif {
	return sarif{"physicalLocation": sarif{"artifactLocation": f.artifact, "region": f.region(span)}}
}

func (f sarifFile) fixes(fixes []rules.Fix) (all []sarif) {
	for _, fix := range fixes {
		var replacements []sarif
		for _, e := range fix.Edits {
			replacements = append(replacements, sarif{"deletedRegion": f.region(e.Span), "insertedContent": sarif{"text": e.Text}})
		}
		all = append(all, sarif{"description": sarifMessage(fix.Title), "artifactChanges": []sarif{{"artifactLocation": f.artifact, "replacements": replacements}}})
	}
	return all
}
