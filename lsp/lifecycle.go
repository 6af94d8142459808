package lsp

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/syntax"
)

type initializeParams struct {
	RootURI               string          `json:"rootUri"`
	WorkspaceFolders      []folder        `json:"workspaceFolders"`
	Capabilities          any             `json:"capabilities"`
	InitializationOptions protocol.LSPAny `json:"initializationOptions"`
}

type folder struct {
	URI uri.URI `json:"uri"`
}

var _ = on(protocol.MethodInitialize, func(c *call, params *initializeParams) (any, error) {
	if c.client != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	}
	capabilities, _ := params.Capabilities.(map[string]any)
	c.client = &client{capabilities: capabilities}
	offer := protocol.ServerCapabilities{PositionEncoding: protocol.PositionEncodingKindUTF16, Workspace: &protocol.WorkspaceOptions{}}
	if c.client.lists("general.positionEncodings", string(protocol.PositionEncodingKindUTF8)) {
		c.client.unit, offer.PositionEncoding = syntax.Bytes, protocol.PositionEncodingKindUTF8
	}
	for _, f := range features {
		if f.declare != nil {
			f.declare(c.client, &offer)
		}
	}
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []folder{{uri.URI(params.RootURI)}}
	}
	c.changeFolders(params.WorkspaceFolders, nil)
	c.applySettings(params.InitializationOptions, !c.client.can("workspace.configuration"))
	return &protocol.InitializeResult{
		Capabilities: offer,
		ServerInfo:   protocol.ServerInfo{Name: "workflowls", Version: protocol.NewOptional(c.Version)},
	}, nil
})

var _ = on(protocol.MethodInitialized, func(c *call, _ *none) (any, error) {
	go c.pullSettings()
	go c.watchFiles()
	return nil, nil
})

var _ = on(protocol.MethodShutdown, func(c *call, _ *none) (any, error) {
	c.closing = true
	return nil, nil
})

var _ = on(protocol.MethodExit, func(c *call, _ *none) (any, error) {
	err := ErrNoShutdown
	if c.closing {
		err = nil
	}
	select {
	case c.exit <- err:
	default:
	}
	return nil, nil
})

type foldersParams struct {
	Event struct {
		Added   []folder `json:"added"`
		Removed []folder `json:"removed"`
	} `json:"event"`
}

var _ = on(protocol.MethodWorkspaceDidChangeWorkspaceFolders, func(c *call, params *foldersParams) (any, error) {
	c.changeFolders(params.Event.Added, params.Event.Removed)
	return nil, nil
}).offered(func(_ *client, offer *protocol.ServerCapabilities) {
	offer.Workspace.WorkspaceFolders = &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)}
})

func (s *server) changeFolders(added, removed []folder) {
	s.update(func(next *state) {
		folders := slices.Clone(next.snapshot.Folders)
		for _, f := range removed {
			folders = slices.DeleteFunc(folders, func(path string) bool { return path == pathOf(f.URI) })
		}
		for _, f := range added {
			if path := pathOf(f.URI); path != "" {
				folders = append(folders, path)
			}
		}
		next.snapshot.Folders = folders
	})
}
