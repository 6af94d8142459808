package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"workflowls/analysis/ide/complete"
)

const itemCapabilities = "textDocument.completion.completionItem."

// maxDocumented is the longest list that comes with its documentation, if the client can ask for that item by item.
const maxDocumented = 12

var completionKinds = [...]protocol.CompletionItemKind{
	complete.Key: protocol.CompletionItemKindProperty, complete.Value: protocol.CompletionItemKindValue,
	complete.Name: protocol.CompletionItemKindField, complete.Context: protocol.CompletionItemKindVariable,
	complete.Function: protocol.CompletionItemKindFunction, complete.Event: protocol.CompletionItemKindEvent,
	complete.Callee: protocol.CompletionItemKindModule, complete.Template: protocol.CompletionItemKindSnippet,
}

var _ = on(protocol.MethodTextDocumentCompletion, func(c *call, params *protocol.TextDocumentPositionParams) (any, error) {
	f := c.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	list := complete.At(f.View, f.offset(params.Position))
	reply := &protocol.CompletionList{IsIncomplete: list.Incomplete, Items: make([]protocol.CompletionItem, len(list.Items))}
	var origin protocol.LSPAny // lets completionItem/resolve ask again
	if len(list.Items) > maxDocumented && c.client.lists(itemCapabilities+"resolveSupport.properties", "documentation") {
		origin, _ = protocol.Marshal(params)
	}
	for i, item := range list.Items {
		reply.Items[i] = c.completionItem(f, item)
		reply.Items[i].SortText = protocol.NewOptional(fmt.Sprintf("%03d", i))
		if origin == nil {
			c.document(&reply.Items[i], item)
		} else if item.Doc != nil {
			reply.Items[i].Data = origin
		}
	}
	return reply, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	// A space is no trigger: the list would open after each colon, and take the Enter that was meant to end the line.
	offer.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{".", "'", "/", "@", "["}, ResolveProvider: new(true)}
})

var _ = on(protocol.MethodCompletionItemResolve, func(c *call, item *protocol.CompletionItem) (any, error) {
	var origin protocol.TextDocumentPositionParams
	if protocol.Unmarshal(item.Data, &origin) != nil {
		return item, nil
	}
	if f := c.file(origin.TextDocument.URI); f != nil {
		for _, found := range complete.At(f.View, f.offset(origin.Position)).Items {
			if found.Label == item.Label {
				c.document(item, found)
			}
		}
	}
	return item, nil
})

func (c *call) completionItem(f *file, item complete.Item) protocol.CompletionItem {
	change := &protocol.TextEdit{Range: f.rangeOf(item.Span), NewText: item.Insert.Text(f.Document, item.Start)}
	converted := protocol.CompletionItem{Label: item.Label, Kind: completionKinds[item.Kind], TextEdit: change}
	if !item.Insert.IsText() && c.client.can(itemCapabilities+"snippetSupport") {
		change.NewText, converted.InsertTextFormat = string(item.Insert), protocol.InsertTextFormatSnippet
	} else if strings.Contains(change.NewText, "\n") {
		converted.InsertTextMode = protocol.InsertTextModeAsIs
	}
	if item.Detail != "" {
		converted.Detail = protocol.NewOptional(item.Detail)
	}
	if item.Filter != "" {
		converted.FilterText = protocol.NewOptional(item.Filter)
	}
	if item.Deprecated {
		converted.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	return converted
}

func (c *call) document(converted *protocol.CompletionItem, item complete.Item) {
	if item.Doc == nil {
		return
	}
	if text := item.Doc(); len(text) > 0 {
		converted.Documentation = c.client.markup(itemCapabilities+"documentationFormat", text)
	}
}
