package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/fix"
	"workflowls/analysis/ide/navigate"
	"workflowls/analysis/rules"
)

const (
	takesLiterals = "textDocument.codeAction.codeActionLiteralSupport"
	// applyEditCommand carries a fix for a client that takes only commands as code actions.
	applyEditCommand = "workflowls.applyEdit"
)

var _ = on(protocol.MethodTextDocumentCodeAction, func(c *call, params *protocol.CodeActionParams) (any, error) {
	offered := []protocol.CommandOrCodeAction{}
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return offered, nil
	}
	// Editors ask at each move of the cursor, for their light bulb. That should cost no more than it must.
	only := params.Context.Only
	lightBulb := len(only) == 0 && params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	var found []*rules.Diagnostic
	if !lightBulb || len(params.Context.Diagnostics) > 0 {
		found = c.check(f).found
	}
	if wants(only, protocol.CodeActionKindQuickFix) {
		for _, choice := range fix.Choices(f.View, found, f.span(params.Range)) {
			offered = append(offered, c.codeAction(f, protocol.CodeActionKindQuickFix, choice))
		}
	}
	if wants(only, protocol.CodeActionKindSourceFixAll) && !lightBulb {
		if result := fix.All(f.View, found); result.Fixed > 0 {
			all := rules.Fix{Title: "Apply all safe fixes", Edits: result.Edits()}
			offered = append(offered, c.codeAction(f, protocol.CodeActionKindSourceFixAll, fix.Choice{Fix: all}))
		}
	}
	return offered, nil
}).inBackground().offered(func(c *client, offer *protocol.ServerCapabilities) {
	if c.can(takesLiterals) {
		offer.CodeActionProvider = &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindSourceFixAll}}
	} else {
		offer.CodeActionProvider = protocol.Boolean(true)
	}
})

// wants reports whether a kind is among those asked for. Kinds nest by dots, and no list means all.
func wants(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

func (c *call) codeAction(f *file, kind protocol.CodeActionKind, choice fix.Choice) protocol.CommandOrCodeAction {
	change := c.editOfFiles([]navigate.Change{{Path: f.Path, Edits: choice.Edits}})
	if !c.client.can(takesLiterals) {
		argument, _ := protocol.Marshal(&protocol.ApplyWorkspaceEditParams{Label: &choice.Title, Edit: *change})
		return &protocol.Command{Title: choice.Title, Command: applyEditCommand, Arguments: []protocol.LSPAny{argument}}
	}
	action := &protocol.CodeAction{Title: choice.Title, Kind: &kind, Edit: change}
	if choice.For != nil {
		action.Diagnostics = []protocol.Diagnostic{c.diagnostic(f, choice.For)}
	}
	if choice.Preferred && c.client.can("textDocument.codeAction.isPreferredSupport") {
		action.IsPreferred = new(true)
	}
	return action
}

// applyEdit carries out applyEditCommand. It waits for the client, so it must run in the background.
func (c *call) applyEdit(arguments []protocol.LSPAny) (any, error) {
	var params protocol.ApplyWorkspaceEditParams
	if len(arguments) != 1 || protocol.Unmarshal(arguments[0], &params) != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, applyEditCommand+" takes the argument that a code action gave it")
	}
	return nil, c.ask(protocol.MethodWorkspaceApplyEdit, &params, nil)
}
