package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// feature is one method that the server answers.
type feature struct {
	handle  func(c *call, params []byte) (any, error)
	declare func(c *client, offer *protocol.ServerCapabilities)
	slow    bool
}

// features is filled by each feature's file as the package loads.
var features = map[string]*feature{}

// on registers the handler of a request or a notification. It runs on the read loop, so it must be quick
// and never wait for the client.
func on[Params any](method string, handle func(c *call, params *Params) (any, error)) *feature {
	features[method] = &feature{handle: func(c *call, raw []byte) (any, error) {
		var params Params
		if len(raw) == 0 {
			return handle(c, &params)
		}
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		return handle(c, &params)
	}}
	return features[method]
}

// offered adds the feature to the capabilities with which the server answers `initialize`.
func (f *feature) offered(declare func(c *client, offer *protocol.ServerCapabilities)) *feature {
	f.declare = declare
	return f
}

// inBackground is for a request that may read a whole repository: edits go on meanwhile, and it can be cancelled.
func (f *feature) inBackground() *feature {
	f.slow = true
	return f
}

// call is one message being handled, with the state that was current when it arrived.
type call struct {
	*server
	at  *state
	ctx context.Context
}

// refusal is the error for a request that is understood and cannot be carried out. Editors show its message.
func refusal(err error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

// none is the parameters of a method that needs none.
type none = protocol.LSPAny
