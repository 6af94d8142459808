package lsp

import (
	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/outline"
	"workflowls/analysis/syntax"
)

var _ = on(protocol.MethodTextDocumentSemanticTokensFull, func(c *call, params *protocol.SemanticTokensParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	return f.semanticTokens(syntax.Span{End: len(f.Text)}), nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	// Only the protocol's predefined names, which every theme colours.
	legend := protocol.SemanticTokensLegend{TokenModifiers: []string{"defaultLibrary"}, TokenTypes: []string{
		outline.Delimiter: "macro",
		outline.Operator:  "operator",
		outline.Keyword:   "keyword",
		outline.String:    "string",
		outline.Number:    "number",
		outline.Function:  "function",
		outline.Context:   "namespace",
		outline.Property:  "property",
		outline.ID:        "class",
		outline.Input:     "parameter",
		outline.Value:     "variable",
	}}
	offer.SemanticTokensProvider = &protocol.SemanticTokensOptions{Legend: legend, Full: protocol.Boolean(true), Range: protocol.Boolean(true)}
})

var _ = on(protocol.MethodTextDocumentSemanticTokensRange, func(c *call, params *protocol.SemanticTokensRangeParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	return f.semanticTokens(f.span(params.Range)), nil
})

// semanticTokens encodes each token as five numbers, with its position counted from the token before it.
func (f *file) semanticTokens(within syntax.Span) *protocol.SemanticTokens {
	tokens := outline.Tokens(f.View, within)
	data := make([]uint32, 0, 5*len(tokens))
	var last protocol.Position
	for _, token := range tokens {
		r := f.rangeOf(token.Span)
		if r.Start.Line != last.Line {
			last.Character = 0
		}
		var modifiers uint32
		if token.Builtin {
			modifiers = 1
		}
		data = append(data, r.Start.Line-last.Line, r.Start.Character-last.Character, r.End.Character-r.Start.Character, uint32(token.Type), modifiers)
		last = r.Start
	}
	return &protocol.SemanticTokens{Data: data}
}
