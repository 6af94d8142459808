package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/navigate"
	"workflowls/analysis/ide/outline"
	"workflowls/analysis/workspace"
)

var _ = on(protocol.MethodTextDocumentDocumentSymbol, func(c *call, params *protocol.DocumentSymbolParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	kinds := c.symbolKinds("textDocument.documentSymbol")
	if c.client.can("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport") {
		return f.documentSymbols(outline.Symbols(f.View), kinds), nil
	}
	return c.symbolInformation(outline.Flat(f.View), kinds), nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.DocumentSymbolProvider = protocol.Boolean(true)
})

var _ = on(protocol.MethodWorkspaceSymbol, func(c *call, params *protocol.WorkspaceSymbolParams) (any, error) {
	var open []string
	for path := range c.at.open {
		if workspace.IsWorkflow(path) || workspace.IsAction(path) {
			open = append(open, path)
		}
	}
	found, err := outline.Search(c.ctx, c.at.snapshot, open, params.Query)
	if err != nil {
		return nil, err
	}
	return c.symbolInformation(found, c.symbolKinds("workspace.symbol")), nil
}).inBackground().offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.WorkspaceSymbolProvider = protocol.Boolean(true)
})

// symbolKinds returns the protocol's kind for each of ours. All clients know those up to Array.
func (c *call) symbolKinds(capability string) []protocol.SymbolKind {
	kinds := []protocol.SymbolKind{
		outline.Section:   protocol.SymbolKindNamespace,
		outline.File:      protocol.SymbolKindFile,
		outline.Event:     protocol.SymbolKindInterface,
		outline.Job:       protocol.SymbolKindClass,
		outline.Step:      protocol.SymbolKindMethod,
		outline.Parameter: protocol.SymbolKindField,
		outline.Output:    protocol.SymbolKindProperty,
		outline.Variable:  protocol.SymbolKindVariable,
		outline.MatrixKey: protocol.SymbolKindArray,
		outline.Service:   protocol.SymbolKindModule,
	}
	if known, _ := c.client.declared(capability + ".symbolKind.valueSet").([]any); slices.Contains(known, any(float64(protocol.SymbolKindEvent))) {
		kinds[outline.Event] = protocol.SymbolKindEvent
	}
	return kinds
}

func (f *file) documentSymbols(symbols []outline.Symbol, kinds []protocol.SymbolKind) []protocol.DocumentSymbol {
	converted := make([]protocol.DocumentSymbol, len(symbols))
	for i := range symbols {
		s, to := &symbols[i], &converted[i]
		to.Name, to.Kind, to.Range.Start, to.SelectionRange = s.Name, kinds[s.Kind], f.position(s.Start), f.rangeOf(s.Head)
		if s.Detail != "" {
			to.Detail = &s.Detail
		}
		// Converting in text order keeps one long line cheap.
		to.Children = f.documentSymbols(s.Children, kinds)
		to.Range.End = f.position(s.End)
	}
	return converted
}

func (c *call) symbolInformation(symbols []outline.Located, kinds []protocol.SymbolKind) []protocol.SymbolInformation {
	places := make([]navigate.Place, len(symbols))
	for i, s := range symbols {
		places[i] = navigate.Place{Path: s.Path, Span: s.Span}
	}
	converted := make([]protocol.SymbolInformation, len(symbols))
	for i, location := range c.locations(places) {
		s, to := &symbols[i], &converted[i]
		to.Name, to.Kind, to.Location = s.Name, kinds[s.Kind], location
		if s.Container != "" {
			to.ContainerName = &s.Container
		}
	}
	return converted
}

var _ = on(protocol.MethodTextDocumentFoldingRange, func(c *call, params *protocol.FoldingRangeParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	limit, _ := c.client.declared("textDocument.foldingRange.rangeLimit").(float64)
	folds := outline.Folds(f.View, int(limit))
	converted := make([]protocol.FoldingRange, len(folds))
	for i, fold := range folds {
		if converted[i].StartLine, converted[i].EndLine = uint32(fold.First), uint32(fold.Last); fold.Comment {
			converted[i].Kind = protocol.FoldingRangeKindComment
		}
	}
	return converted, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.FoldingRangeProvider = protocol.Boolean(true)
})

var _ = on(protocol.MethodTextDocumentSelectionRange, func(c *call, params *protocol.SelectionRangeParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	converted := make([]*protocol.SelectionRange, len(params.Positions))
	for i, position := range params.Positions {
		for _, span := range slices.Backward(outline.Selections(f.View, f.offset(position))) {
			converted[i] = &protocol.SelectionRange{Range: f.rangeOf(span), Parent: converted[i]}
		}
	}
	return converted, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.SelectionRangeProvider = protocol.Boolean(true)
})
