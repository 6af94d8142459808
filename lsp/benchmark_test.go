package lsp

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"workflowls/internal/fixture"
)

// able is a client that takes all that the server offers.
var able = object{
	"textDocument": object{
		"completion":     object{"completionItem": object{"snippetSupport": true, "resolveSupport": object{"properties": []string{"documentation"}}}},
		"hover":          object{"contentFormat": []string{"markdown"}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
		"codeAction":     object{"codeActionLiteralSupport": object{}},
	},
}

// editing is a session with a sample workflow open, and the middle one of its jobs to work in.
type editing struct {
	*session
	lines []string
	job   int // its first line
}

func startEditing(tb testing.TB, jobs int) editing {
	text := fixture.Workflow(jobs)
	e := editing{session: start(tb, text, able), lines: strings.Split(text, "\n")}
	e.job = slices.Index(e.lines, fmt.Sprintf("  job%d:", (jobs+1)/2))
	e.open(ci, text)
	if found := e.diagnostics(ci); len(found) > 0 {
		tb.Fatalf("the sample has findings: %v", found[0])
	}
	return e
}

// after returns the position at the end of the job's first mention of text.
func (e editing) after(text string) (line, character int) {
	for line = e.job; !strings.Contains(e.lines[line], text); {
		line++
	}
	return line, strings.Index(e.lines[line], text) + len(text)
}

// keystrokes returns a function that types a key after text, or takes it back, and waits for the diagnostics.
func (e editing) keystrokes(text, key string) func() {
	line, column := e.after(text)
	typed := false
	return func() {
		if typed = !typed; typed {
			e.change(ci, replacing(line, column, column, key))
		} else {
			e.change(ci, replacing(line, column, column+len(key), ""))
		}
		e.diagnostics(ci)
	}
}

// BenchmarkRequests times each feature through the protocol, on about 70, 1,500, 5,000 and 15,000 lines.
func BenchmarkRequests(b *testing.B) {
	for _, jobs := range []int{1, 30, 100, 300} {
		e := startEditing(b, jobs)
		sample := strings.Join(e.lines, "\n")
		run := func(name, text string, work func()) {
			b.Run(fmt.Sprintf("%s/%d", name, len(e.lines)), func(b *testing.B) {
				e.change(ci, object{"text": text})
				e.diagnostics(ci)
				for b.Loop() {
					work()
				}
			})
		}
		run("keystroke", sample, e.keystrokes("name: Test", "x"))
		run("keystroke in a broken file", strings.Replace(sample, fmt.Sprintf("name: Part %d on", jobs), "name: Part: ", 1), e.keystrokes("fetch-depth: 0", "1"))

		with := func(params, more object) object {
			maps.Copy(params, more)
			return params
		}
		at := func(text string) object { line, column := e.after(text); return e.at(ci, line, column) }
		screen := object{"start": position(e.job, 0), "end": position(e.job+60, 0)}
		command := func(name string) object {
			return object{"command": name, "arguments": []object{{"uri": e.uri(ci), "event": "push", "ref": "main"}}}
		}
		for _, request := range []struct {
			name, method string
			params       object
		}{
			{"completion of a name", "textDocument/completion", at("${{ matrix.")},
			{"completion of an input", "textDocument/completion", at("          fetch-")},
			{"completion of an action", "textDocument/completion", at("uses: act")},
			{"completion of a need", "textDocument/completion", at("needs: j")},
			{"hover", "textDocument/hover", at("${{ matrix.py")},
			{"signature help", "textDocument/signatureHelp", at("if: github.")},
			{"definition", "textDocument/definition", at("steps.meta.outputs.ver")},
			{"references", "textDocument/references", at("$PA")},
			{"highlights", "textDocument/documentHighlight", at("${{ matrix.o")},
			{"rename", "textDocument/rename", with(at("needs: jo"), object{"newName": "other"})},
			{"outline", "textDocument/documentSymbol", at("job")},
			{"workspace symbols", "workspace/symbol", object{"query": "job1"}},
			{"folding", "textDocument/foldingRange", at("job")},
			{"selection", "textDocument/selectionRange", with(at("job"), object{"positions": []any{at("${{ matrix.py")["position"]}})},
			{"links", "textDocument/documentLink", at("job")},
			{"semantic tokens", "textDocument/semanticTokens/full", at("job")},
			{"inlay hints", "textDocument/inlayHint", with(at("job"), object{"range": screen})},
			{"code lenses", "textDocument/codeLens", at("job")},
			{"code actions", "textDocument/codeAction", with(at("job"), object{"range": screen, "context": object{"diagnostics": []any{}}})},
			{"matrix", "workspace/executeCommand", command("workflowls.matrix")},
			{"plan", "workspace/executeCommand", command("workflowls.plan")},
			{"graph", "workspace/executeCommand", command("workflowls.graph")},
		} {
			run(request.name, sample, func() { e.request(request.method, request.params, new(protocol.LSPAny)) })
		}
		// Three safe fixes in each job.
		faulty := strings.NewReplacer("fail-fast: false", "fail-fast: 'false'", "timeout-minutes: 30", "timeout-minutes: '30'",
			"matrix.coverage &&", "matrix.coverage &").Replace(sample)
		fixAll := with(at("job"), object{"range": screen, "context": object{"only": []string{"source.fixAll"}}})
		run("fix all", faulty, func() { e.request("textDocument/codeAction", fixAll, new(protocol.LSPAny)) })
	}
}

func TestEditsLeaveMemoryFlat(t *testing.T) {
	e := startEditing(t, 3)
	heapAfter := func(from, to int) uint64 {
		for i := from; i < to; i++ {
			line, column := e.after([]string{"name: Test", "set -euo pipefail", "PART: part"}[i%3])
			e.change(ci, replacing(line, column, 1000, fmt.Sprint(" ", i)))
			e.diagnostics(ci)
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	// The cache of scripts fills up to its bound, which is well under the margin.
	if early, late := heapAfter(0, 1000), heapAfter(1000, 10000); late > early+6<<20 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
}
