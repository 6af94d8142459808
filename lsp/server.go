// Package lsp speaks the Language Server Protocol: the connection, open documents and position encodings.
// It is the only importer of go.lsp.dev, and holds no analysis: each feature converts a request into a call
// of the analysis packages and converts the answer back.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"workflowls/analysis/actions"
	"workflowls/analysis/shellcheck"
	"workflowls/analysis/workspace"
)

// Options configure a server.
type Options struct {
	Version string
	Offline bool
	Log     *zap.Logger
	Now     func() time.Time // time.Now if nil
}

// ErrNoShutdown says that the client sent `exit` without `shutdown`, for which LSP asks for exit status 1.
var ErrNoShutdown = errors.New("the client exited without a shutdown request")

type server struct {
	Options
	ctx     context.Context // ends with the connection
	conn    jsonrpc2.Conn
	async   jsonrpc2.Handler
	client  *client // nil until `initialize`
	closing bool    // after `shutdown`
	exit    chan error

	writing sync.Mutex // held while a new state is derived
	state   atomic.Pointer[state]
	wake    chan struct{} // tells the publisher that the state has changed
}

// Serve runs a language server on a stream until the stream ends or the client says `exit`.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if options.Now == nil {
		options.Now = time.Now
	}
	s := &server{Options: options, ctx: ctx, exit: make(chan error, 1), wake: make(chan struct{}, 1)}
	// Nothing is fetched until the user's settings are known.
	store := actions.NewStore(actions.Options{Offline: true, Describe: true, OnChange: s.refresh, OnNotice: s.tell})
	defer store.Close()
	first := workspace.New(store, s.Now())
	first.Shellcheck = shellcheck.New(shellcheck.Options{OnChange: s.refresh, OnNotice: s.tell})
	defer first.Shellcheck.Close()
	s.state.Store(&state{snapshot: first})

	// protocol.NewServer would reorder edits, and end the connection on any bad notification.
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s.async = protocol.Handlers(func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		return features[req.Method()].handle(&call{s, ctx.Value(stateKey{}).(*state), ctx}, req.Params())
	})
	s.conn.Go(ctx, s.route)
	go s.publish()
	select {
	case <-s.conn.Done():
		return s.conn.Err()
	case err := <-s.exit:
		return err
	}
}

type stateKey struct{}

// route runs on the read loop, so messages take effect in their order. A failure costs one reply.
func (s *server) route(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
	method, isCall := req.Method(), req.IsCall()
	defer func() {
		if cause := recover(); cause != nil {
			s.logPanic(zap.String("method", method), cause)
			result, err = nil, jsonrpc2.ErrInternal
		}
		switch {
		case !isCall && err != nil: // the library would close the connection
			s.Log.Warn("ignored a notification", zap.String("method", method), zap.Error(err))
			err = nil
		case errors.Is(err, context.Canceled):
			err = protocol.ErrRequestCancelled
		}
	}()
	switch f := features[method]; {
	case method == protocol.MethodExit:
	case s.client == nil && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the server is not initialized")
	case s.closing:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shutting down")
	case method == protocol.MethodCancelRequest:
		return s.async(ctx, req)
	case f == nil:
		return jsonrpc2.MethodNotFoundHandler(ctx, req)
	case f.slow && isCall:
		return s.async(context.WithValue(ctx, stateKey{}, s.state.Load()), req)
	}
	// The library recycles ctx when this returns, so a handler gets the server's.
	return features[method].handle(&call{s, s.state.Load(), s.ctx}, req.Params())
}

// logPanic does without zap.Any, which would link in an encoder for every type, and so slow each start.
func (s *server) logPanic(where zap.Field, cause any) {
	s.Log.Error("panic", where, zap.String("cause", fmt.Sprint(cause)), zap.Stack("stack"))
}

func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.Log.Warn("cannot notify the client", zap.String("method", method), zap.Error(err))
	}
}

// ask sends a request to the client and waits. It must not run on the read loop.
func (s *server) ask(method string, params, result any) error {
	_, err := s.conn.Call(s.ctx, method, params, result)
	if err != nil && s.ctx.Err() == nil {
		s.Log.Warn("the client refused a request", zap.String("method", method), zap.Error(err))
	}
	return err
}

// tell shows the user a message.
func (s *server) tell(message string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: "workflowls: " + message})
}

// codec encodes with the protocol package, as other encoders mishandle its optional fields.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if raw, ok := v.(jsonrpc2.RawMessage); ok {
		return raw, nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
