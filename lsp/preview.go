package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"workflowls/analysis/plan"
	"workflowls/analysis/rules"
	"workflowls/analysis/workspace"
)

const matrixCommand = "workflowls.matrix"

// commands show what a workflow will do. Each result has `text`, as the command line prints it.
var commands = map[string]func(f *file, argument *commandArgument) (any, error){
	matrixCommand:      previewMatrix,
	"workflowls.plan":  previewPlan,
	"workflowls.graph": previewGraph,
}

type commandArgument struct {
	URI string `json:"uri"`
	Job string `json:"job"`
	plan.Event
}

var _ = on(protocol.MethodWorkspaceExecuteCommand, func(c *call, params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command == applyEditCommand {
		return c.applyEdit(params.Arguments)
	}
	command := commands[params.Command]
	if command == nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf("there is no command %q", params.Command))
	}
	var argument commandArgument
	if len(params.Arguments) != 1 || json.Unmarshal(params.Arguments[0], &argument) != nil || argument.URI == "" {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, params.Command+" takes one object, with the uri of a workflow")
	}
	f := c.file(uri.URI(argument.URI))
	if f == nil || f.IsAction {
		return nil, refusal(errors.New("this is not a workflow in .github/workflows"))
	}
	result, err := command(f, &argument)
	if err != nil {
		return nil, refusal(err)
	}
	// The command line's encoder, so that both give the same JSON.
	raw, err := json.Marshal(result)
	return jsonrpc2.RawMessage(raw), err
}).inBackground().offered(func(c *client, offer *protocol.ServerCapabilities) {
	offer.ExecuteCommandProvider.Commands = slices.Sorted(maps.Keys(commands))
	if !c.can(takesLiterals) {
		offer.ExecuteCommandProvider.Commands = append(offer.ExecuteCommandProvider.Commands, applyEditCommand)
	}
})

func previewMatrix(f *file, argument *commandArgument) (any, error) {
	type job struct {
		ID      string         `json:"id"`
		Range   protocol.Range `json:"range"`
		Count   *float64       `json:"count"`
		Columns []string       `json:"columns"`
		Rows    []plan.Row     `json:"rows"`
	}
	tables, err := plan.Matrices(f.File, argument.Job)
	jobs := make([]job, len(tables))
	for i, t := range tables {
		jobs[i] = job{t.Job.ID, f.rangeOf(t.Job.Matrix.Node.Key.Span), t.Count, t.Columns, t.Rows}
	}
	return map[string]any{"text": tables.Text(), "jobs": jobs}, err
}

func previewPlan(f *file, argument *commandArgument) (any, error) {
	var views []*workspace.View
	for _, path := range f.Workflows() {
		view, err := f.Open(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", f.Rel(path), err)
		}
		views = append(views, view)
	}
	result, err := plan.Make(views, argument.Event, rules.Refusal)
	if err != nil {
		return nil, err
	}
	return map[string]any{"text": result.Text(true), "plan": result}, nil
}

func previewGraph(f *file, _ *commandArgument) (any, error) { //nolint:unparam // all commands have one signature
	type node struct {
		plan.Node
		Range protocol.Range `json:"range"`
	}
	graph := plan.GraphOf(f.View)
	nodes := make([]node, len(graph.Nodes))
	for i, n := range graph.Nodes {
		nodes[i] = node{n, f.rangeOf(n.Job.Node.Key.Span)}
	}
	return map[string]any{"text": graph.Text(), "mermaid": graph.Mermaid(), "nodes": nodes, "edges": graph.Edges}, nil
}
