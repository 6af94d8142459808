package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const completedFile = ".github/workflows/ci.yml"

func completing(t *testing.T, itemCapabilities object, text string) *session {
	s := start(t, "-- setup/action.yml --\ninputs: {'`(kill-emacs)`': {required: true}}\nruns: {using: node24}\n",
		object{"textDocument": object{"completion": object{"completionItem": itemCapabilities}}})
	s.open(completedFile, text)
	return s
}

func (s *session) completion(line, character int, label string) protocol.CompletionItem {
	s.Helper()
	var list protocol.CompletionList
	s.request("textDocument/completion", s.at(completedFile, line, character), &list)
	for _, item := range list.Items {
		if item.Label == label {
			return item
		}
	}
	s.Fatalf("%s is not among %d items", label, len(list.Items))
	return protocol.CompletionItem{}
}

func TestCompletionEditsSuitTheClient(t *testing.T) {
	const text = "jobs:\n  a:\n    name: 🚀 ${{ conXX }}\n    str\n    steps:\n      - uses: ./\n"
	for _, c := range []struct {
		snippets        bool
		line, character int
		label, inserted string
		from, to        uint32
		isSnippet       bool
	}{
		{true, 2, 20, "contains", "contains($1)", 17, 22, true},
		{false, 2, 20, "contains", "contains()", 17, 22, false},
		{true, 3, 7, "strategy", "strategy:\n  ", 4, 7, true},
		{false, 3, 7, "strategy", "strategy:\n      ", 4, 7, false},
		{true, 5, 16, "./setup", "./setup\n        with:\n          '`(kill-emacs)`': ", 14, 16, false},
	} {
		item := completing(t, object{"snippetSupport": c.snippets}, text).completion(c.line, c.character, c.label)
		got := item.TextEdit.(*protocol.TextEdit)
		if got.NewText != c.inserted || got.Range.Start.Character != c.from || got.Range.End.Character != c.to ||
			(item.InsertTextFormat == protocol.InsertTextFormatSnippet) != c.isSnippet {
			t.Errorf("%+v: got %+v in format %v", c, got, item.InsertTextFormat)
		}
	}
}

func TestALongListIsDocumentedOnDemand(t *testing.T) {
	const text = "run-name: ${{ github. }}\n"
	if item := completing(t, object{}, text).completion(0, 21, "sha"); item.Documentation == nil {
		t.Error("a client that cannot resolve items gets no documentation")
	}
	s := completing(t, object{"resolveSupport": object{"properties": []string{"documentation"}}, "documentationFormat": []string{"markdown"}}, text)
	item := s.completion(0, 21, "sha")
	if item.Documentation != nil {
		t.Error("the documentation came with the list")
	}
	var resolved protocol.CompletionItem
	s.request("completionItem/resolve", &item, &resolved)
	if doc, _ := resolved.Documentation.(*protocol.MarkupContent); doc == nil || !strings.Contains(doc.Value, "`pull_request`") {
		t.Errorf("resolved to %+v", resolved)
	}
}

func TestHoverUsesAFormatThatTheClientShows(t *testing.T) {
	for format, want := range map[string]string{"markdown": "`github.sha`: string\n", "plaintext": "github.sha: string\n"} {
		s := start(t, "", object{"textDocument": object{"hover": object{"contentFormat": []string{format}}}})
		s.open(completedFile, "run-name: 🚀 ${{ github.sha }}\n")
		var hover protocol.Hover
		s.request("textDocument/hover", s.at(completedFile, 0, 25), &hover)
		if got := hover.Contents.(*protocol.MarkupContent); string(got.Kind) != format || !strings.HasPrefix(got.Value, want) || hover.Range.Start.Character != 17 {
			t.Errorf("%s: got %+v at %+v", format, got, hover.Range)
		}
	}
}

func TestSignatureHelpFollowsTheArguments(t *testing.T) {
	s := completing(t, object{}, "run-name: ${{ contains(github.ref, \n")
	var help protocol.SignatureHelp
	s.request("textDocument/signatureHelp", s.at(completedFile, 0, 35), &help)
	if active, _ := help.ActiveParameter.Get(); len(help.Signatures) != 1 || help.Signatures[0].Label != "contains(search, item)" || active != 1 {
		t.Errorf("got %+v", help)
	}
}
