package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/ide/navigate"
)

var _ = on(protocol.MethodTextDocumentDefinition, func(c *call, params *protocol.TextDocumentPositionParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	found := navigate.DefinitionAt(f.View, f.offset(params.Position))
	// A client that shows links opens pages itself, and may ask for a definition when the mouse merely passes.
	if found.URL != "" && c.client.can("window.showDocument.support") && !c.client.can("textDocument.documentLink") {
		go c.showPage(found.URL)
	}
	locations := c.locations(found.Places)
	if !c.client.can("textDocument.definition.linkSupport") {
		return locations, nil
	}
	links := make([]protocol.LocationLink, len(locations))
	for i, l := range locations {
		links[i] = protocol.LocationLink{OriginSelectionRange: new(f.rangeOf(found.From)), TargetURI: l.URI, TargetRange: l.Range, TargetSelectionRange: l.Range}
	}
	return links, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.DefinitionProvider = protocol.Boolean(true)
})

func (s *server) showPage(url string) {
	_ = s.ask(protocol.MethodWindowShowDocument, &protocol.ShowDocumentParams{URI: uri.URI(url), External: new(true)}, nil)
}

var _ = on(protocol.MethodTextDocumentReferences, func(c *call, params *protocol.ReferenceParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	var places []navigate.Place
	for _, o := range navigate.References(f.View, f.offset(params.Position)) {
		if params.Context.IncludeDeclaration || !o.Defines {
			places = append(places, o.Place)
		}
	}
	return c.locations(places), nil
}).inBackground().offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.ReferencesProvider = protocol.Boolean(true)
})

var _ = on(protocol.MethodTextDocumentDocumentHighlight, func(c *call, params *protocol.TextDocumentPositionParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	var highlights []protocol.DocumentHighlight
	for _, o := range navigate.Highlights(f.View, f.offset(params.Position)) {
		kind := protocol.DocumentHighlightKindRead
		if o.Defines || o.Assigns {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: f.rangeOf(o.Span), Kind: kind})
	}
	return highlights, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.DocumentHighlightProvider = protocol.Boolean(true)
})

var _ = on(protocol.MethodTextDocumentDocumentLink, func(c *call, params *protocol.DocumentLinkParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	var links []protocol.DocumentLink
	for _, link := range navigate.Links(f.View) {
		target := uri.URI(link.URL)
		if link.Path != "" {
			target = c.uriOf(link.Path)
		}
		links = append(links, protocol.DocumentLink{Range: f.rangeOf(link.Span), Target: &target})
	}
	return links, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.DocumentLinkProvider = &protocol.DocumentLinkOptions{}
})

// locations is location for many places, which opens a file once for each run of places in it.
func (c *call) locations(places []navigate.Place) []protocol.Location {
	locations := make([]protocol.Location, len(places))
	var f *file
	for i, place := range places {
		if f == nil || f.Path != place.Path {
			f = c.fileAt(place.Path)
		}
		if f == nil {
			locations[i].URI = c.uriOf(place.Path)
		} else {
			locations[i] = protocol.Location{URI: f.uri, Range: f.rangeOf(place.Span)}
		}
	}
	return locations
}
