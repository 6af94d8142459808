package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// file is a workflow or an action, open or not, with the conversions between its offsets and the protocol's positions.
type file struct {
	*workspace.View
	uri     uri.URI
	locator syntax.Locator
}

// file returns the file at a URI, or nil if that is no readable workflow or action.
func (c *call) file(u uri.URI) *file { return c.fileAt(pathOf(u)) }

// fileAt is file for a path.
func (c *call) fileAt(path string) *file {
	if !workspace.IsWorkflow(path) && !workspace.IsAction(path) {
		return nil
	}
	view, err := c.at.snapshot.Open(path)
	if err != nil {
		return nil
	}
	return &file{view, c.uriOf(path), syntax.Locator{Lines: view.Lines, Unit: c.client.unit, KeepBOM: c.at.open[path] != nil}}
}

// uriOf returns the URI of any path, in the client's own spelling if it has the file open.
func (c *call) uriOf(path string) uri.URI {
	if doc := c.at.open[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}

func (f *file) offset(p protocol.Position) int {
	return f.locator.Offset(int(p.Line), int(p.Character))
}

func (f *file) span(r protocol.Range) syntax.Span {
	start, end := f.offset(r.Start), f.offset(r.End)
	return syntax.Span{Start: min(start, end), End: max(start, end)}
}

func (f *file) position(offset int) protocol.Position {
	line, column := f.locator.Position(offset)
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (f *file) rangeOf(span syntax.Span) protocol.Range {
	return protocol.Range{Start: f.position(span.Start), End: f.position(span.End)}
}

func (f *file) textEdits(edits []edit.Edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, e := range edits {
		converted[i] = protocol.TextEdit{Range: f.rangeOf(e.Span), NewText: e.Text}
	}
	return converted
}
