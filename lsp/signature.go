package lsp

import (
	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/complete"
	"workflowls/analysis/ide/rich"
)

var _ = on(protocol.MethodTextDocumentSignatureHelp, func(c *call, params *protocol.TextDocumentPositionParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	function, active := complete.Signature(f.View, f.offset(params.Position))
	if function == nil {
		return nil, nil
	}
	signature := protocol.SignatureInformation{
		Label:         function.Signature(),
		Documentation: c.client.markup("textDocument.signatureHelp.signatureInformation.documentationFormat", rich.Text{}.Say(rich.Prose(function.Doc))),
	}
	for _, name := range function.Params {
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: protocol.String(name)})
	}
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{signature}, ActiveSignature: new(uint32(0)), ActiveParameter: protocol.NewNullable(uint32(active)),
	}, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}, RetriggerCharacters: []string{")"}}
})
