package rules

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "linux-only",
	Severity: Warning,
	Summary:  "A container, a service or a Docker action is used on macOS or Windows.",
	Doc:      "They need a Linux runner; elsewhere the job fails. In a matrix, an image that evaluates to `''` means no container.",
	Bad:      "runs-on: macos-latest\ncontainer: alpine:3",
	Good:     "runs-on: ubuntu-latest\ncontainer: alpine:3",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			for _, container := range containersOf(p, job) {
				checkContainerSystem(p, job, container)
			}
		}
		for _, step := range p.Steps {
			if step.Uses.Form != workflow.Docker && (step.Target.Interface == nil || step.Target.Using != "docker") {
				continue
			}
			if legs, runs := p.legsThatRun(step); runs {
				if systems := p.onSystems(step.Job, legs, schema.MacOS, schema.Windows); systems != "" {
					p.Report(step.UsesNode.Content(), "a Docker action needs Linux, and fails on %s", systems)
				}
			}
		}
	},
})

// containersOf returns a job's container and its services.
func containersOf(p *Pass, job *workflow.Job) []*syntax.Node {
	services, container := job.Node.Get("services"), job.Node.Get("container")
	var all []*syntax.Node
	if p.Site(services).Shape != nil {
		all = slices.Clip(services.Entries())
	}
	if p.Site(container).Shape != nil {
		all = append(all, container)
	}
	return all
}

func checkContainerSystem(p *Pass, job *workflow.Job, container *syntax.Node) {
	if system := job.System(nil); system.Is(schema.String) && system.Text() == schema.Linux {
		return
	}
	var legs []*matrix.Leg
	used := false
	for _, c := range p.Cases(job.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Node(container) }) {
		image := c.Value
		if image.Is(schema.Object) {
			image = image.Get(expr.String("image"))
		}
		if !image.MayBe(false) {
			legs, used = append(legs, c.Legs...), true
		}
	}
	if systems := p.onSystems(job, legs, schema.MacOS, schema.Windows); used && systems != "" {
		p.Report(container.Key.Span, "a container needs Linux, so the job fails on %s", systems)
	}
}
