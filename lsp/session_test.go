package lsp

import (
	"context"
	"net"
	"path/filepath"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"workflowls/internal/fixture"
)

// object is a JSON object in a test's message.
type object = map[string]any

// session is an editor talking to a real server over a pipe. A panic in the server fails the test.
type session struct {
	testing.TB
	*fixture.Repo
	conn      jsonrpc2.Conn
	offer     protocol.ServerCapabilities
	published chan *protocol.PublishDiagnosticsParams
	done      chan error
	version   int32
}

// start lays out an archive and initializes a server for it, as a client with these capabilities.
func start(tb testing.TB, archive string, capabilities object) *session {
	tb.Helper()
	s := connect(tb, archive)
	var result protocol.InitializeResult
	s.request("initialize", object{"rootUri": uri.File(s.Root), "capabilities": capabilities}, &result)
	s.offer = result.Capabilities
	s.notify("initialized", object{})
	return s
}

func connect(tb testing.TB, archive string) *session {
	s := &session{TB: tb, Repo: fixture.Load(tb, archive), published: make(chan *protocol.PublishDiagnosticsParams, 4096), done: make(chan error, 1)}
	log := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.AddSync(failer{tb}), zap.ErrorLevel))
	near, far := net.Pipe()
	go func() {
		s.done <- Serve(context.Background(), far, Options{Offline: true, Log: log, Now: func() time.Time { return fixture.Now }})
	}()
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	s.conn.Go(context.Background(), func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		if req.Method() == protocol.MethodTextDocumentPublishDiagnostics {
			params := new(protocol.PublishDiagnosticsParams)
			_ = protocol.Unmarshal(req.Params(), params)
			s.published <- params
		}
		return nil, nil
	})
	tb.Cleanup(func() { near.Close() })
	return s
}

type failer struct{ testing.TB }

func (f failer) Write(entry []byte) (int, error) {
	f.Errorf("the server logged: %s", entry)
	return len(entry), nil
}

func (s *session) uri(rel string) uri.URI { return uri.File(filepath.Join(s.Root, rel)) }

func (s *session) notify(method string, params any) {
	s.Helper()
	if err := s.conn.Notify(context.Background(), method, params); err != nil {
		s.Fatal(err)
	}
}

// try sends a request that may fail.
func (s *session) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := s.conn.Call(ctx, method, params, result)
	return err
}

func (s *session) request(method string, params, result any) {
	s.Helper()
	if err := s.try(method, params, result); err != nil {
		s.Fatalf("%s: %v", method, err)
	}
}

func (s *session) open(rel, text string) {
	s.version++
	s.notify("textDocument/didOpen", object{"textDocument": object{"uri": s.uri(rel), "languageId": "yaml", "version": s.version, "text": text}})
}

func (s *session) change(rel string, changes ...any) {
	s.version++
	s.notify("textDocument/didChange", object{"textDocument": object{"uri": s.uri(rel), "version": s.version}, "contentChanges": changes})
}

// at returns the parameters of a request at a 0-based position.
func (s *session) at(rel string, line, character int) object {
	return object{"textDocument": object{"uri": s.uri(rel)}, "position": position(line, character)}
}

func position(line, character int) object { return object{"line": line, "character": character} }

func replacing(line, from, to int, text string) object {
	return object{"range": object{"start": position(line, from), "end": position(line, to)}, "text": text}
}

// diagnostics waits for a file's diagnostics at the session's newest version.
func (s *session) diagnostics(rel string) []protocol.Diagnostic {
	s.Helper()
	return s.await(rel, func(p *protocol.PublishDiagnosticsParams) bool {
		version, _ := p.Version.Get()
		return version == s.version
	})
}

// await waits for the first diagnostics of a file that satisfy wanted.
func (s *session) await(rel string, wanted func(*protocol.PublishDiagnosticsParams) bool) []protocol.Diagnostic {
	s.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case p := <-s.published:
			if p.URI == s.uri(rel) && wanted(p) {
				return p.Diagnostics
			}
		case <-timeout:
			s.Fatalf("no such diagnostics came for %s", rel)
		}
	}
}
