package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unpinned-image",
	Severity: Warning,
	Audit:    true,
	Summary:  "A container image is not pinned to a digest.",
	Doc: "Whoever can push to the registry can move a tag, and their code then runs in the job. " +
		"Add the digest, which `docker buildx imagetools inspect IMAGE` prints.",
	Bad:  "container: node:24",
	Good: "container: node:24@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
	Check: func(p *Pass) {
		check := func(n *syntax.Node) {
			if !n.IsScalar() || strings.Contains(n.Text, "@sha256:") {
				return
			}
			images := p.Evaluator().Node(n).Choices()
			unpinned := func(image expr.Value) bool { return image.Text() != "" && !strings.Contains(image.JSON(), "@sha256:") }
			if images == nil && p.Site(n).Template.Tree() == nil || slices.ContainsFunc(images, unpinned) {
				p.Report(n.Head(), "the tag of this image can be moved to other code; add its digest, as @sha256:...")
			}
		}
		for _, job := range p.Jobs {
			for _, container := range containersOf(p, job) {
				check(container)
				check(container.Get("image"))
			}
			if image := job.Node.Get("image"); p.IsAction && strings.HasPrefix(image.String(), "docker://") {
				check(image)
			}
		}
		for _, step := range p.Steps {
			if step.Uses.Form == workflow.Docker {
				check(step.UsesNode)
			}
		}
	},
})
