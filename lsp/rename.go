package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/ide/navigate"
)

var _ = on(protocol.MethodTextDocumentPrepareRename, func(c *call, params *protocol.TextDocumentPositionParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	span, err := navigate.PrepareRename(f.View, f.offset(params.Position))
	if err != nil {
		return nil, refusal(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: f.rangeOf(span), Placeholder: span.In(f.Text)}, nil
}).inBackground()

var _ = on(protocol.MethodTextDocumentRename, func(c *call, params *protocol.RenameParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	changes, err := navigate.Rename(f.View, f.offset(params.Position), params.NewName)
	if err != nil {
		return nil, refusal(err)
	}
	return c.editOfFiles(changes), nil
}).inBackground().offered(func(c *client, offer *protocol.ServerCapabilities) {
	offer.RenameProvider = protocol.Boolean(true)
	if c.can("textDocument.rename.prepareSupport") {
		offer.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
})

var _ = on(protocol.MethodWorkspaceWillRenameFiles, func(c *call, params *protocol.RenameFilesParams) (any, error) {
	var moves []navigate.Move
	for _, f := range params.Files {
		if from, to := pathOf(uri.URI(f.OldURI)), pathOf(uri.URI(f.NewURI)); from != "" && to != "" {
			moves = append(moves, navigate.Move{From: from, To: to})
		}
	}
	if changes := navigate.AfterMoves(c.at.snapshot, moves); changes != nil {
		return c.editOfFiles(changes), nil
	}
	return nil, nil
}).inBackground().offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.Workspace.FileOperations = &protocol.FileOperationOptions{WillRename: protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{
		{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*.{yml,yaml}", Matches: protocol.FileOperationPatternKindFile}},
		{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**", Matches: protocol.FileOperationPatternKindFolder}},
	}}}
})

// editOfFiles converts changes. Where the client takes versions, it can tell that an open file has changed since.
func (c *call) editOfFiles(changes []navigate.Change) *protocol.WorkspaceEdit {
	result := &protocol.WorkspaceEdit{}
	versioned := c.client.can("workspace.workspaceEdit.documentChanges")
	if !versioned {
		result.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, change := range changes {
		f := c.fileAt(change.Path)
		if f == nil {
			continue
		}
		edits := f.textEdits(change.Edits)
		if !versioned {
			result.Changes[f.uri] = edits
			continue
		}
		converted := &protocol.TextDocumentEdit{}
		converted.TextDocument.URI = f.uri
		if doc := c.at.open[change.Path]; doc != nil {
			converted.TextDocument.Version = &doc.version
		}
		for i := range edits {
			converted.Edits = append(converted.Edits, &edits[i])
		}
		result.DocumentChanges = append(result.DocumentChanges, converted)
	}
	return result
}
