package lsp

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"workflowls/internal/fixture"
)

const (
	ci    = ".github/workflows/ci.yml"
	clean = "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make\n"
)

func TestColumnsFollowTheEncoding(t *testing.T) {
	for encoding, column := range map[string]int{"utf-16": 17, "utf-8": 20} {
		s := start(t, "", object{"general": object{"positionEncodings": []string{encoding}}})
		s.open(ci, strings.ReplaceAll(clean+"      - {name: 😀é, nmae: x, run: make}\n", "\n", "\r\n"))
		found := s.diagnostics(ci)
		if want := (protocol.Position{Line: 6, Character: uint32(column + 3)}); len(found) != 1 || found[0].Range.Start != want {
			t.Fatalf("%s: got %+v, want one finding at %v", encoding, found, want)
		}
		s.change(ci, replacing(6, column+3, column+7, "id"))
		if found := s.diagnostics(ci); len(found) > 0 {
			t.Errorf("%s: the edit left %+v", encoding, found)
		}
	}
}

func TestBurstOfEditsEqualsAFreshOpen(t *testing.T) {
	s := start(t, "", nil)
	s.open(ci, clean+"        x: 1\n")
	typed := "x"
	for i := range 2000 {
		key := string(rune('a' + i%26))
		s.change(ci, replacing(6, 8+len(typed), 8+len(typed), key))
		if typed += key; len(typed) > 40 {
			s.change(ci, replacing(6, 9, 8+len(typed), ""))
			typed = "x"
		}
	}
	got := s.diagnostics(ci)
	s.open(ci, clean+"        "+typed+": 1\n")
	if want := s.diagnostics(ci); len(want) != 1 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCallersFollowTheirCallee(t *testing.T) {
	const callee = ".github/workflows/called.yml"
	declaring := func(input string) string {
		return strings.Replace(clean, "on: push", "on: {workflow_call: {inputs: {"+input+": {type: string}}}}", 1)
	}
	counting := func(n int) func(*protocol.PublishDiagnosticsParams) bool {
		return func(p *protocol.PublishDiagnosticsParams) bool { return len(p.Diagnostics) == n }
	}
	s := start(t, "-- "+callee+" --\n"+declaring("level"), nil)
	s.open(ci, "on: push\njobs:\n  a: {uses: ./"+callee+", with: {level: x}}\n")
	s.await(ci, counting(0))
	s.open(callee, declaring("unsaved"))
	s.await(ci, counting(1))
	s.notify("textDocument/didClose", s.at(callee, 0, 0))
	s.await(ci, counting(0))
	fixture.Write(t, filepath.Join(s.Root, callee), declaring("changed-on-disk"))
	s.change(ci, replacing(3, 0, 0, "# no file event came\n"))
	s.await(ci, counting(1))
	s.notify("textDocument/didClose", s.at(ci, 0, 0))
	s.await(ci, counting(0))
}

func code(err error) jsonrpc2.Code {
	if wire, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return wire.Code
	}
	return 0
}

func TestUnrulyClient(t *testing.T) {
	s := connect(t, "")
	if err := s.try("textDocument/hover", s.at(ci, 0, 0), nil); code(err) != -32002 {
		t.Errorf("before initialize: %v", err)
	}
	s.request("initialize", object{}, nil)
	if err := s.try("no/such", nil, nil); code(err) != jsonrpc2.MethodNotFound {
		t.Errorf("unknown method: %v", err)
	}
	s.open("other.yml", "a: [")
	s.open(ci, clean)
	s.change(ci, nil, object{}, replacing(-1, -5, -5, "# top\n"), replacing(900, 5, 2, "# end\n"))
	s.change("unopened.yml", replacing(0, 0, 0, "x"))
	s.notify("$/cancelRequest", object{"id": 99})
	untitled := object{"textDocument": object{"uri": "untitled:Untitled-1", "text": "on:"}, "position": position(0, 1)}
	for method := range features {
		if method == "exit" || method == "shutdown" || strings.Contains(method, "/didClose") || strings.Contains(method, "/didOpen") {
			continue
		}
		for _, params := range []any{nil, []int{1}, object{"textDocument": 7}, untitled, s.at(ci, 900, 900), s.at(".github/workflows/unopened.yml", 1, 1)} {
			s.notify(method, params)
			if err := s.try(method, params, nil); code(err) == jsonrpc2.InternalError {
				t.Errorf("%s with %v: %v", method, params, err)
			}
		}
	}
	s.change(ci, replacing(1, 0, 2, "no"))
	if found := s.diagnostics(ci); len(found) == 0 {
		t.Error("the server stopped checking")
	}
	s.request("shutdown", nil, nil)
	if err := s.try("textDocument/hover", s.at(ci, 0, 0), nil); code(err) != jsonrpc2.InvalidRequest {
		t.Errorf("after shutdown: %v", err)
	}
	s.notify("exit", nil)
	if err := <-s.done; err != nil {
		t.Error(err)
	}
}

func TestEndOfInputEndsTheServer(t *testing.T) {
	s := start(t, "", nil)
	s.conn.Close()
	if err := <-s.done; err != nil {
		t.Error(err)
	}
}
