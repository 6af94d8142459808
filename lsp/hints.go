package lsp

import (
	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/hints"
)

var _ = on(protocol.MethodTextDocumentInlayHint, func(c *call, params *protocol.InlayHintParams) (any, error) {
	converted := []protocol.InlayHint{}
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return converted, nil
	}
	for _, h := range hints.In(f.View, f.span(params.Range)) {
		hint := protocol.InlayHint{Position: f.position(h.At), Label: protocol.String(h.Label), PaddingLeft: new(true)}
		if h.Tooltip != "" {
			hint.Tooltip = protocol.String(h.Tooltip)
		}
		converted = append(converted, hint)
	}
	return converted, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.InlayHintProvider = protocol.Boolean(true)
})

// refreshNotes has the client ask anew for hints and lenses after fetches. Those that end meanwhile share one round.
func (s *server) refreshNotes(fetched <-chan struct{}) {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-fetched:
		}
		if s.client.can("workspace.inlayHint.refreshSupport") {
			_ = s.ask(protocol.MethodWorkspaceInlayHintRefresh, nil, nil)
		}
		if s.client.can("workspace.codeLens.refreshSupport") {
			_ = s.ask(protocol.MethodWorkspaceCodeLensRefresh, nil, nil)
		}
	}
}
