package lsp

import (
	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/hover"
	"workflowls/analysis/ide/rich"
)

var _ = on(protocol.MethodTextDocumentHover, func(c *call, params *protocol.HoverParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	text, span := hover.At(f.View, f.offset(params.Position))
	if len(text) == 0 {
		return nil, nil
	}
	return &protocol.Hover{Contents: c.client.markup("textDocument.hover.contentFormat", text), Range: new(f.rangeOf(span))}, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.HoverProvider = protocol.Boolean(true)
})

// markup renders text as Markdown if the client lists that among the formats at a dotted path.
func (c *client) markup(formats string, text rich.Text) *protocol.MarkupContent {
	if c.lists(formats, string(protocol.MarkupKindMarkdown)) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text.Render(rich.Markdown)}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text.Render(rich.PlainText)}
}
