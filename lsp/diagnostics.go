package lsp

import (
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"workflowls/analysis/ide/navigate"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
)

// shown is what the client was last sent for a file.
type shown struct {
	*document
	basis *workspace.Repository // what the diagnostics were worked out from; nil after a panic
}

// checked is a file's findings, with what they were worked out from.
type checked struct {
	found []*rules.Diagnostic
	basis *workspace.Repository
}

// check runs the rules, unless it has done so for this version of an open file and all that it depends on.
func (c *call) check(f *file) *checked {
	doc := c.at.open[f.Path]
	if doc == nil {
		doc = &document{}
	}
	result := doc.checked.Load()
	if result == nil || result.basis.Changed(c.at.snapshot) {
		result = &checked{rules.Check(f.View), f.Repository}
		doc.checked.Store(result)
	}
	return result
}

// publish keeps the client's diagnostics in line with the newest state. As it always takes the newest,
// versions that arrive while it works are skipped.
func (s *server) publish() {
	published := map[string]shown{}
	fetched, generation := make(chan struct{}, 1), uint64(0)
	go s.refreshNotes(fetched)
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.wake:
		}
		c := &call{s, s.state.Load(), s.ctx}
		if latest := c.at.snapshot.Actions.Generation(); latest != generation {
			if generation = latest; len(published) > 0 && len(fetched) == 0 {
				fetched <- struct{}{}
			}
		}
		for path, last := range published {
			if c.at.open[path] == nil {
				delete(published, path)
				s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: last.uri})
			}
		}
		c.publishFile(c.at.edited, published)
		for path := range c.at.open {
			if len(s.wake) > 0 {
				break // a newer state waits, and its round covers the rest
			}
			c.publishFile(path, published)
		}
	}
}

// publishFile sends a file's diagnostics, unless neither it nor anything that they depend on has changed.
func (c *call) publishFile(path string, published map[string]shown) {
	doc, last := c.at.open[path], published[path]
	if doc == nil || doc == last.document && (last.basis == nil || !last.basis.Changed(c.at.snapshot)) {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			c.logPanic(zap.String("path", path), cause)
			published[path] = shown{document: doc}
		}
	}()
	f := c.fileAt(path)
	if f == nil {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: doc.uri, Version: protocol.NewOptional(doc.version)}
	result := c.check(f)
	for _, d := range result.found {
		params.Diagnostics = append(params.Diagnostics, c.diagnostic(f, d))
	}
	published[path] = shown{doc, result.basis}
	c.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (c *call) diagnostic(f *file, d *rules.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range:    f.rangeOf(d.Span),
		Severity: protocol.DiagnosticSeverity(d.Severity),
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional("workflowls"),
		Message:  protocol.String(d.Message),
	}
	switch {
	case !d.Unused && !d.Outdated, !c.client.can("textDocument.publishDiagnostics.tagSupport"):
	case d.Unused:
		converted.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	default:
		converted.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	}
	if d.Related != nil && c.client.can("textDocument.publishDiagnostics.relatedInformation") {
		for _, r := range d.Related {
			location := c.locations([]navigate.Place{{Path: r.Path, Span: r.Span}})[0]
			converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: location, Message: r.Message})
		}
	}
	return converted
}
