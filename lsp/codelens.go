package lsp

import (
	"go.lsp.dev/protocol"

	"workflowls/analysis/plan"
)

var _ = on(protocol.MethodTextDocumentCodeLens, func(c *call, params *protocol.CodeLensParams) (any, error) {
	lenses := []protocol.CodeLens{}
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return lenses, nil
	}
	for _, job := range f.Jobs {
		// In an aliased `strategy`, the key is the anchor's, which has its own lens.
		if job.Matrix == nil || job.Matrix.Node.Key.Copied {
			continue
		}
		argument, err := protocol.Marshal(map[string]string{"uri": string(f.uri), "job": job.ID})
		if err != nil {
			return nil, err
		}
		lenses = append(lenses, protocol.CodeLens{
			Range:   f.rangeOf(job.Matrix.Node.Key.Span),
			Command: protocol.Command{Title: plan.Summary(job.Matrix), Command: matrixCommand, Arguments: []protocol.LSPAny{argument}},
		})
	}
	return lenses, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.CodeLensProvider = &protocol.CodeLensOptions{}
})
