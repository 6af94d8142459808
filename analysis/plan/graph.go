package plan

import (
	"fmt"
	"strconv"
	"strings"

	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// Graph is the jobs of a workflow, and which waits for which.
type Graph struct {
	File   string   `json:"file"`
	Nodes  []Node   `json:"nodes"`
	Edges  []Edge   `json:"edges"`
	Called []*Graph `json:"called,omitempty"` // only at the top: each local workflow that is reached, once
}

// Node is a job.
type Node struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Detail string `json:"detail"`
	Stage  int    `json:"stage"`           // from 1; 0 in or behind a cycle
	Calls  string `json:"calls,omitempty"` // a File of the graph, or the `uses` of a workflow that is not in it

	Job *workflow.Job `json:"-"`
}

// Edge says that the job To needs the job From.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// GraphOf returns the graph of a workflow, with those of the workflows that it calls.
func GraphOf(top *workspace.View) *Graph {
	var graphs []*Graph
	seen := map[string]bool{top.Path: true}
	for queue := []*workspace.View{top}; len(queue) > 0; queue = queue[1:] {
		view := queue[0]
		g, stage := &Graph{File: view.Rel(view.Path), Nodes: []Node{}, Edges: []Edge{}}, stages(view.File)
		for _, job := range inOrder(view.File, stage) {
			if view.Job(job.ID) != job { // a second job of the same id
				continue
			}
			g.add(view, job, stage[job])
			if path := job.Target.Path; !seen[path] && len(seen) <= schema.MaxCalledWorkflows {
				if callee := view.Callee(&job.Call); callee != nil {
					seen[path], queue = true, append(queue, callee)
				}
			}
		}
		graphs = append(graphs, g)
	}
	graphs[0].Called = graphs[1:]
	return graphs[0]
}

func (g *Graph) add(view *workspace.View, job *workflow.Job, stage int) {
	n := Node{ID: job.ID, Label: job.ID, Stage: stage, Calls: callTarget(view, job), Job: job}
	if name, _ := view.Literal(job.Node.Get("name")); name != "" {
		n.Label = name
	}
	var details []string
	if job.Matrix != nil {
		details = append(details, Summary(job.Matrix))
	}
	if n.Calls != "" {
		details = append(details, "calls "+strings.TrimPrefix(n.Calls, ".github/workflows/"))
	}
	if stage == 0 {
		details = append(details, "never starts: its needs form a cycle")
	}
	n.Detail = strings.Join(details, "; ")
	g.Nodes = append(g.Nodes, n)
	for _, need := range job.Needs {
		g.Edges = append(g.Edges, Edge{need.ID, job.ID})
	}
}

func callTarget(view *workspace.View, job *workflow.Job) string {
	if job.Target.Path != "" {
		return view.Rel(job.Target.Path)
	}
	return job.UsesNode.String()
}

// Text lays the graph out for people, as one table for each workflow.
func (g *Graph) Text() string {
	var out strings.Builder
	fmt.Fprintln(&out, plain.Printable(g.File+": "+plain.Counted(len(g.Nodes), "job", "jobs")))
	var table plain.Table
	for i, n := range g.Nodes {
		stage, name, needs := "", n.ID, ""
		if n.Stage > 0 && (i == 0 || g.Nodes[i-1].Stage != n.Stage) {
			stage = "stage " + strconv.Itoa(n.Stage)
		}
		if !strings.EqualFold(n.Label, n.ID) {
			name += " (" + plain.Clip(n.Label, 50) + ")"
		}
		if len(n.Job.Needs) > 0 {
			needs = "needs " + strings.Join(ids(n.Job.Needs), ", ")
		}
		table.Add(stage, name, n.Detail, needs)
	}
	table.Write(&out, "  ")
	for _, called := range g.Called {
		out.WriteString("\n" + called.Text())
	}
	return out.String()
}

func ids(jobs []*workflow.Job) []string {
	ids := make([]string, len(jobs))
	for i, job := range jobs {
		ids[i] = job.ID
	}
	return ids
}
