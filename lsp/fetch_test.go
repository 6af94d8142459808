package lsp

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"workflowls/internal/fakehub"
	"workflowls/internal/fixture"
)

// question is a request of the server's, which the test answers.
type question struct {
	method, params string
	answer         chan any
}

// startOnline is start for a server that may use a GitHub on loopback, and whose requests the test sees.
func startOnline(t *testing.T, replies fakehub.Replies, capabilities object) (*session, *fakehub.Server, chan question) {
	s := &session{TB: t, Repo: fixture.Load(t, ""), published: make(chan *protocol.PublishDiagnosticsParams, 4096)}
	hub, questions := fakehub.Start(t, replies), make(chan question, 100)
	near, far := net.Pipe()
	ended := make(chan error)
	go func() {
		ended <- Serve(context.Background(), far, Options{Log: zap.NewNop(), Now: func() time.Time { return fixture.Now }})
	}()
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	reply := protocol.Handlers(func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		q := question{req.Method(), string(req.Params()), make(chan any, 1)}
		questions <- q
		select {
		case answer := <-q.answer:
			return answer, nil
		case <-t.Context().Done():
			return nil, nil
		}
	})
	s.conn.Go(context.Background(), func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		if req.IsCall() {
			return reply(ctx, req)
		}
		if params := new(protocol.PublishDiagnosticsParams); req.Method() == protocol.MethodTextDocumentPublishDiagnostics {
			_ = protocol.Unmarshal(req.Params(), params)
			s.published <- params
		}
		return nil, nil
	})
	t.Cleanup(func() { near.Close(); <-ended })
	s.request("initialize", object{"capabilities": capabilities, "initializationOptions": object{"shellcheck": false}}, nil)
	s.notify("initialized", object{})
	return s, hub, questions
}

const usingRemote = clean + "      - {uses: o/r@v1, with: {other: x}}\n"

var remoteAction = fakehub.Replies{"o/r/contents/action.yml@v1": "inputs: {who: {}}\nruns: {using: node24}"}

func hasFindings(p *protocol.PublishDiagnosticsParams) bool { return len(p.Diagnostics) > 0 }

func TestKeystrokesDoNotWaitForAFetch(t *testing.T) {
	refreshing := object{"refreshSupport": true}
	s, hub, questions := startOnline(t, remoteAction, object{"workspace": object{"inlayHint": refreshing, "codeLens": refreshing}})
	release := hub.Hang()
	s.open(ci, usingRemote)
	<-hub.Arrived
	for range 20 {
		s.change(ci, replacing(0, 0, 0, "# typing\n"))
		if found := s.diagnostics(ci); len(found) > 0 {
			t.Fatalf("before the reply: %+v", found)
		}
	}
	release()
	if found := s.await(ci, hasFindings); found[0].Code != protocol.String("unknown-input") {
		t.Errorf("after the reply: %+v", found)
	}
	if n := strings.Count(strings.Join(hub.Requests(), " "), "action.yml"); n != 1 {
		t.Errorf("fetched it %d times", n)
	}
	for _, want := range []string{protocol.MethodWorkspaceInlayHintRefresh, protocol.MethodWorkspaceCodeLensRefresh} {
		q := <-questions
		if q.answer <- nil; q.method != want {
			t.Errorf("got %s, want %s", q.method, want)
		}
	}
}

func TestNothingIsFetchedBeforeTheSettingsAllowIt(t *testing.T) {
	s, hub, questions := startOnline(t, remoteAction, object{"workspace": object{"configuration": true}})
	quiet := func(when string) {
		for range 20 {
			s.change(ci, replacing(0, 0, 0, "# typing\n"))
			s.diagnostics(ci)
		}
		if asked := hub.Requests(); len(asked) > 0 {
			t.Fatalf("%s: asked for %q", when, asked)
		}
	}
	s.open(ci, usingRemote)
	quiet("before the settings")
	(<-questions).answer <- []any{object{"offline": true}}
	quiet("offline")
	s.notify("workspace/didChangeConfiguration", object{"settings": nil})
	(<-questions).answer <- []any{object{"offline": false}}
	s.await(ci, hasFindings)
}
