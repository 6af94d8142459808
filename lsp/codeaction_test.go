package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const flawed = clean + "      - {name: 😀, shel: bash, run: make}\n  b: {needs: [a, a], runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v5}]}\n"

func (s *session) onLine(line int, context object) object {
	return object{"textDocument": object{"uri": s.uri(ci)}, "range": object{"start": position(line, 0), "end": position(line, 999)}, "context": context}
}

func TestCodeActions(t *testing.T) {
	s := start(t, "", object{
		"textDocument": object{"codeAction": object{"codeActionLiteralSupport": object{}, "isPreferredSupport": true}},
		"workspace":    object{"workspaceEdit": object{"documentChanges": true}},
	})
	s.open(ci, strings.ReplaceAll(flawed, "\n", "\r\n"))
	ask := func(line int, context object) (actions []protocol.CodeAction, titles string) {
		s.request("textDocument/codeAction", s.onLine(line, context), &actions)
		for _, a := range actions {
			titles += string(*a.Kind) + " " + strings.Fields(a.Title)[0] + ";"
		}
		return actions, titles
	}
	for _, c := range []struct {
		line    int
		context object
		want    string
	}{
		{6, object{}, "quickfix Change;quickfix Ignore;source.fixAll Apply;"},
		{7, object{"only": []string{"quickfix"}}, "quickfix Remove;quickfix Update;quickfix Ignore;"},
		{6, object{"only": []string{"source"}, "triggerKind": 2}, "source.fixAll Apply;"},
		{6, object{"only": []string{"source.fix", "refactor"}}, ""},
		{7, object{"triggerKind": 2}, "quickfix Update;"},
		{6, object{"triggerKind": 2, "diagnostics": s.diagnostics(ci)}, "quickfix Change;quickfix Ignore;"},
	} {
		if _, got := ask(c.line, c.context); got != c.want {
			t.Errorf("line %d with %v: got %q, want %q", c.line, c.context, got, c.want)
		}
	}

	actions, _ := ask(6, object{})
	if !*actions[0].IsPreferred || actions[0].Diagnostics[0].Code != protocol.String("unknown-key") {
		t.Errorf("the fix is %+v", actions[0])
	}
	for _, a := range []protocol.CodeAction{actions[2], actions[0]} {
		change := a.Edit.DocumentChanges[0].(*protocol.TextDocumentEdit)
		e := change.Edits[0].(*protocol.TextEdit)
		if s.change(ci, object{"range": &e.Range, "text": e.NewText}); *change.TextDocument.Version != 1 {
			t.Errorf("%s is for version %d", a.Title, *change.TextDocument.Version)
		}
	}
	if found := s.diagnostics(ci); len(found) > 0 {
		t.Errorf("the fixes left %+v", found)
	}
}

func TestCodeActionsAsCommands(t *testing.T) {
	s, _, questions := startOnline(t, nil, object{"workspace": object{"applyEdit": true}})
	s.open(ci, flawed)
	var commands []protocol.Command
	s.request("textDocument/codeAction", s.onLine(6, object{}), &commands)
	asked := make(chan question, 1)
	go func() {
		q := <-questions
		asked <- q
		q.answer <- object{"applied": true}
	}()
	s.request("workspace/executeCommand", &protocol.ExecuteCommandParams{Command: commands[0].Command, Arguments: commands[0].Arguments}, nil)
	if q := <-asked; q.method != protocol.MethodWorkspaceApplyEdit || !strings.Contains(q.params, `"newText":"shell"`) {
		t.Errorf("got %+v", q)
	}
}

func TestInlayHints(t *testing.T) {
	s := start(t, "", nil)
	s.open(ci, clean+"    strategy: {matrix: {é: [😀, b]}}\n")
	var hints []protocol.InlayHint
	s.request("textDocument/inlayHint", s.onLine(6, nil), &hints)
	if len(hints) != 1 || hints[0].Label != protocol.String("2 jobs") || hints[0].Position.Character != 35 {
		t.Errorf("got %+v", hints)
	}
}

func BenchmarkFixesAndHints(b *testing.B) {
	for _, jobs := range []int{10, 500, 5000} {
		text := "on: push\njobs:\n"
		for i := range jobs {
			text += fmt.Sprintf("  j%d:\n    needs: [a, a]\n    runs-on: ubuntu-latest\n    strategy: {matrix: {v: [1, 2]}}\n    steps:\n"+
				"      - uses: actions/checkout@v5\n      - if: matrix.v == 1\n        run: make\n", i)
		}
		s := start(b, "", object{"textDocument": object{"codeAction": object{"codeActionLiteralSupport": object{}}}})
		s.open(ci, text+"  a: {runs-on: ubuntu-latest, steps: [{run: make}]}\n")
		s.diagnostics(ci)
		everywhere := s.onLine(0, nil)
		everywhere["range"].(object)["end"] = position(1<<20, 0)
		for _, c := range []struct {
			name, method string
			params       object
		}{
			{"cursor", "codeAction", s.onLine(3, object{"only": []string{"quickfix"}})},
			{"fixAll", "codeAction", s.onLine(3, object{"only": []string{"source.fixAll"}})},
			{"hints", "inlayHint", everywhere},
		} {
			b.Run(fmt.Sprint(c.name, "/", 8*jobs, "-lines"), func(b *testing.B) {
				for b.Loop() {
					s.request("textDocument/"+c.method, c.params, nil)
				}
			})
		}
	}
}
