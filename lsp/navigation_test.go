package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"workflowls/analysis/syntax"
	"workflowls/internal/fixture"
)

const (
	callerPath, actionPath = ".github/workflows/ci.yml", "tools/greet/action.yml"

	callerText = `on: push
jobs:
  hello:
    runs-on: ubuntu-latest
    steps:
      - {name: 😀, uses: ./tools/greet, with: {who: "😀${{ github.actor }}"}}
      - uses: actions/checkout@v7
`
	callerAndAction = "-- " + callerPath + " --\n" + callerText + "-- " + actionPath + ` --
inputs:
  who: {description: x}
runs:
  using: composite
  steps: [{run: "echo ${{ inputs.who }}", shell: bash}]
`
)

// expect sends a request and compares the reply as JSON, with URIs named from the repository's root.
func (s *session) expect(method string, params any, want string) {
	s.Helper()
	var reply protocol.LSPAny
	s.request(method, params, &reply)
	if got := strings.ReplaceAll(string(reply), string(s.uri(""))+"/", ""); got != want {
		s.Errorf("%s gave\n%s\nwant\n%s", method, got, want)
	}
}

func rangeJSON(line, from, to int) string {
	return fmt.Sprintf(`{"start":{"line":%d,"character":%d},"end":{"line":%d,"character":%d}}`, line, from, line, to)
}

func with(params object, key string, value any) object {
	params[key] = value
	return params
}

func TestNavigationInAPlainClient(t *testing.T) {
	s := start(t, callerAndAction, object{})
	who := func() object { return s.at(callerPath, 5, 48) }
	s.expect("textDocument/definition", who(), `[{"uri":"tools/greet/action.yml","range":`+rangeJSON(1, 2, 5)+`}]`)
	s.expect("textDocument/definition", s.at(callerPath, 5, 30), `[{"uri":"tools/greet/action.yml","range":`+rangeJSON(0, 0, 0)+`}]`)
	s.expect("textDocument/documentHighlight", who(), `[{"range":`+rangeJSON(5, 47, 50)+`,"kind":2}]`)
	s.expect("textDocument/references", with(who(), "context", object{"includeDeclaration": false}),
		`[{"uri":".github/workflows/ci.yml","range":`+rangeJSON(5, 47, 50)+`},{"uri":"tools/greet/action.yml","range":`+rangeJSON(4, 33, 36)+`}]`)
	s.expect("textDocument/documentLink", who(), `[{"range":`+rangeJSON(5, 25, 38)+`,"target":"tools/greet/action.yml"},`+
		`{"range":`+rangeJSON(6, 14, 33)+`,"target":"https://github.com/actions/checkout/tree/v7"}]`)
	s.expect("textDocument/semanticTokens/full", who(), `{"data":[5,55,3,0,0,0,4,6,6,1,0,7,5,7,1,0,6,2,0,0]}`)
	s.expect("textDocument/semanticTokens/range", with(who(), "range", object{"start": position(5, 60), "end": position(5, 61)}), `{"data":[5,59,6,6,1]}`)
	s.expect("textDocument/foldingRange", who(), `[{"startLine":1,"endLine":6},{"startLine":2,"endLine":6},{"startLine":4,"endLine":6}]`)
	s.expect("workspace/symbol", object{"query": "hello"},
		`[{"name":"hello","kind":5,"containerName":"jobs","location":{"uri":".github/workflows/ci.yml","range":{"start":{"line":2,"character":2},"end":{"line":6,"character":33}}}}]`)
	s.expect("workspace/willRenameFiles", object{"files": []object{{"oldUri": s.uri("tools"), "newUri": s.uri("ci")}}},
		`{"changes":{".github/workflows/ci.yml":[{"range":`+rangeJSON(5, 25, 38)+`,"newText":"./ci/greet"}]}}`)

	var symbols []protocol.SymbolInformation
	s.request("textDocument/documentSymbol", who(), &symbols)
	if len(symbols) != 6 || symbols[1].Kind > protocol.SymbolKindArray || *symbols[5].ContainerName != "hello" {
		t.Errorf("got the symbols %+v", symbols)
	}
	var selections []protocol.SelectionRange
	s.request("textDocument/selectionRange", with(who(), "positions", []object{position(5, 48), position(99, 0)}), &selections)
	if len(selections) != 2 || selections[0].Range.End.Character != 50 || selections[0].Parent.Range.End.Character != 75 {
		t.Errorf("got the selections %+v", selections)
	}
	if err := s.try("textDocument/rename", with(who(), "newName", "a b"), nil); err == nil || !strings.Contains(err.Error(), "cannot rename: a name starts") {
		t.Errorf("an invalid name gave %v", err)
	}
}

func TestRenameOfOpenAndUnopenedFiles(t *testing.T) {
	s := start(t, callerAndAction, object{
		"workspace":    object{"workspaceEdit": object{"documentChanges": true}},
		"textDocument": object{"definition": object{"linkSupport": true}, "documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}},
	})
	s.open(callerPath, "# unsaved\n"+callerText)
	who := s.at(callerPath, 6, 48)
	s.expect("textDocument/prepareRename", who, `{"range":`+rangeJSON(6, 47, 50)+`,"placeholder":"who"}`)
	s.expect("textDocument/definition", who, `[{"originSelectionRange":`+rangeJSON(6, 47, 50)+`,"targetUri":"tools/greet/action.yml","targetRange":`+
		rangeJSON(1, 2, 5)+`,"targetSelectionRange":`+rangeJSON(1, 2, 5)+`}]`)
	s.expect("textDocument/rename", with(who, "newName", "whom"), `{"documentChanges":[`+
		`{"textDocument":{"uri":".github/workflows/ci.yml","version":1},"edits":[{"range":`+rangeJSON(6, 47, 50)+`,"newText":"whom"}]},`+
		`{"textDocument":{"uri":"tools/greet/action.yml","version":null},"edits":[{"range":`+rangeJSON(1, 2, 5)+`,"newText":"whom"},{"range":`+rangeJSON(4, 33, 36)+`,"newText":"whom"}]}]}`)
	var symbols []protocol.DocumentSymbol
	s.request("textDocument/documentSymbol", who, &symbols)
	if len(symbols) != 2 || symbols[1].Children[0].Children[0].Name != "😀" {
		t.Errorf("got the symbols %+v", symbols)
	}
}

// BenchmarkNavigation times each request over the protocol, on files of about 500, 5,000 and 20,000 lines.
func BenchmarkNavigation(b *testing.B) {
	for _, jobs := range []int{10, 100, 400} {
		// Every job reads the variable and the input, so that their references span the file.
		text := strings.ReplaceAll(fixture.Workflow(jobs), `pytest "$PART"`, `pytest "$PART" "$REGISTRY" ${{ inputs.level }}`)
		s := start(b, text, object{"textDocument": object{"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}}})
		s.open(callerPath, text)
		s.diagnostics(callerPath)
		locator := syntax.Locator{Lines: syntax.NewLines(text)}
		for _, request := range []string{
			"definition", "references", "documentHighlight", "prepareRename", "rename", "rename level", "rename job5", "rename python-version: ${{ matrix.",
			"documentLink", "documentSymbol", "foldingRange", "selectionRange", "semanticTokens/full", "semanticTokens/range", "symbol", "willRenameFiles",
		} {
			method, word, _ := strings.Cut(request, " ")
			if word == "" {
				word = "REGISTRY"
			}
			line, column := locator.Position(strings.LastIndex(text, word) + len(word))
			params := s.at(callerPath, line, column)
			params["newName"], params["query"], params["positions"] = "fresh", "test", []any{params["position"]}
			params["range"] = object{"start": position(100, 0), "end": position(200, 0)}
			params["files"] = []object{{"oldUri": s.uri(callerPath), "newUri": s.uri(".github/workflows/new.yml")}}
			prefix := "textDocument/"
			if slices.Contains([]string{"symbol", "willRenameFiles"}, method) {
				prefix = "workspace/"
			}
			b.Run(fmt.Sprintf("%s/lines=%d", request, locator.Lines.Count()), func(b *testing.B) {
				for b.Loop() {
					if err := s.try(prefix+method, params, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
