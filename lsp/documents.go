package lsp

import (
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"sync/atomic"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// state is all that the client has told us so far. It never changes; update makes the next one.
type state struct {
	snapshot *workspace.Snapshot
	open     map[string]*document // by path
	edited   string               // the path that changed last
}

// document is one version of an open file. Its text is in the snapshot.
type document struct {
	uri     uri.URI // as the client spells it
	version int32
	checked atomic.Pointer[checked] // the latest findings
}

// update derives the next state, whose snapshot looks at the disk anew, and has diagnostics brought up to date.
func (s *server) update(change func(next *state)) {
	s.writing.Lock()
	defer s.writing.Unlock()
	next := *s.state.Load()
	next.snapshot = next.snapshot.Next()
	next.snapshot.Now = s.Now()
	change(&next)
	s.state.Store(&next)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// refresh is for changes outside the editor: on disk, or in what background work has found out.
func (s *server) refresh() { s.update(func(*state) {}) }

func (st *state) put(path string, doc *document, text string) {
	open := map[string]*document{}
	maps.Copy(open, st.open)
	open[path] = doc
	st.snapshot, st.open, st.edited = st.snapshot.WithText(path, text), open, path
}

// pathOf returns the path of a file's URI, and "" for any other URI.
func pathOf(u uri.URI) string {
	rest, isFile := strings.CutPrefix(string(u), "file:")
	if strings.HasPrefix(rest, "////") { // how Neovim and Emacs spell a Windows share
		rest = rest[2:]
	}
	parsed, err := uri.Parse("file:" + rest)
	if err != nil || !isFile {
		return ""
	}
	return filepath.Clean(parsed.FsPath())
}

// syncParams serves all three notifications. The protocol's types would respell the URI,
// and take a change with a malformed range for a whole new text.
type syncParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []struct {
		Range *struct {
			Start loosePosition `json:"start"`
			End   loosePosition `json:"end"`
		} `json:"range"`
		Text *string `json:"text"`
	} `json:"contentChanges"`
}

type loosePosition struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func (p *syncParams) document() (string, *document) {
	doc := &document{uri: uri.URI(p.TextDocument.URI), version: p.TextDocument.Version}
	return pathOf(doc.uri), doc
}

var _ = on(protocol.MethodTextDocumentDidOpen, func(c *call, params *syncParams) (any, error) {
	if path, doc := params.document(); path != "" {
		c.update(func(next *state) { next.put(path, doc, params.TextDocument.Text) })
	}
	return nil, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.TextDocumentSync = &protocol.TextDocumentSyncOptions{
		OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true)}
})

var _ = on(protocol.MethodTextDocumentDidChange, func(c *call, params *syncParams) (any, error) {
	path, doc := params.document()
	text, isOpen := c.at.snapshot.Text(path)
	if !isOpen {
		return nil, errors.New("the document is not open")
	}
	for _, change := range params.ContentChanges {
		switch r := change.Range; {
		case change.Text == nil:
		case r == nil:
			text = *change.Text
		default:
			locator := syntax.Locator{Lines: syntax.NewLines(text), Unit: c.client.unit, KeepBOM: true}
			start, end := locator.Offset(r.Start.Line, r.Start.Character), locator.Offset(r.End.Line, r.End.Character)
			text = text[:min(start, end)] + *change.Text + text[max(start, end):]
		}
	}
	c.update(func(next *state) { next.put(path, doc, text) })
	return nil, nil
})

var _ = on(protocol.MethodTextDocumentDidClose, func(c *call, params *syncParams) (any, error) {
	path, _ := params.document()
	c.update(func(next *state) {
		next.snapshot, next.open = next.snapshot.WithoutText(path), maps.Clone(next.open)
		delete(next.open, path)
	})
	return nil, nil
})

func diskChanged(c *call, _ *none) (any, error) {
	c.refresh()
	return nil, nil
}

var (
	_ = on(protocol.MethodTextDocumentDidSave, diskChanged)
	_ = on(protocol.MethodWorkspaceDidChangeWatchedFiles, diskChanged)
)

// watchFiles asks for file events. Without them, a change on disk is noticed at the next edit.
func (s *server) watchFiles() {
	if !s.client.can("workspace.didChangeWatchedFiles.dynamicRegistration") {
		return
	}
	_ = s.ask(protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID:              "workflowls.files",
		Method:          protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.LSPAny(`{"watchers":[{"globPattern":"**/.github/**/*.{yml,yaml,lock}"},{"globPattern":"**/action.{yml,yaml}"}]}`),
	}}}, nil)
}
