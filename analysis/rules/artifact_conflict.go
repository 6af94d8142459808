package rules

import (
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "artifact-conflict",
	Severity: Warning,
	Summary:  "Two jobs or steps upload an artifact of the same name.",
	Doc: "Since v4 of `actions/upload-artifact`, the second upload fails. Give each its own name, for example with a matrix " +
		"value, and collect them with the `pattern` and `merge-multiple` inputs of `actions/download-artifact`. " +
		"Uploads that set `overwrite`, or whose conditions may exclude each other, are not reported; " +
		"one that takes place only after a failure is information.",
	Bad: "strategy:\n  matrix:\n    mode: [debug, release]\nsteps:\n  - run: make ${{ matrix.mode }}\n" +
		"  - uses: actions/upload-artifact@v7\n    with:\n      name: dist\n      path: out",
	Good: "strategy:\n  matrix:\n    mode: [debug, release]\nsteps:\n  - run: make ${{ matrix.mode }}\n" +
		"  - uses: actions/upload-artifact@v7\n    with:\n      name: dist-${{ matrix.mode }}\n      path: out",
	Check: func(p *Pass) {
		firsts := map[string]upload{}
		deletes := sync.OnceValue(func() bool { return strings.Contains(p.Text, "delete-artifact") })
		for _, step := range p.Steps {
			if len(firsts) > maxArtifacts || !refusesSecondUpload(p, step) {
				continue
			}
			for _, u := range uploadsOf(p, step) {
				first, taken := firsts[u.name]
				if !taken {
					firsts[u.name] = u
				}
				if len(u.legs) > 1 {
					d := p.Report(u.span(), "%d jobs of the matrix upload the artifact %q%s, and all but the first fail; put a value in the name that tells them apart",
						len(u.legs), clip(u.name), p.inJobs(step.Job, u.legs))
					if !u.whenAllSucceeds(p).Condition(step.Node.Get("if")).MayBe(true) {
						d.As(Information)
					}
					break
				}
				if taken && !deletes() && (first.certain(p) || u.certain(p)) {
					p.Report(u.span(), "the artifact %q is also uploaded on line %d, and the later upload fails%s",
						clip(u.name), p.Lines.Line(first.span().Start)+1, p.inJobs(step.Job, u.legs)).See(p.Path, first.span(), "the other upload")
					break
				}
			}
		}
	},
})

// maxArtifacts bounds the names that are compared, as steps and matrices multiply.
const maxArtifacts = 20_000

// upload is a step with the jobs of its matrix in which it uploads under one name.
type upload struct {
	*workflow.Step
	name string
	legs []*matrix.Leg
}

func (u upload) span() syntax.Span {
	if name := u.Input("name"); name != nil {
		return name.Head()
	}
	return u.UsesNode.Span
}

func (u upload) whenAllSucceeds(p *Pass) *workflow.Evaluator {
	e := p.Evaluator()
	if e.Status = workflow.AllSucceeds; u.legs != nil {
		e.Leg = u.legs[0]
	}
	return e
}

// certain reports whether the upload takes place in every run that succeeds.
func (u upload) certain(p *Pass) bool {
	e := u.whenAllSucceeds(p)
	for job := range u.Job.Ancestors() {
		if e.Condition(job.Node.Get("if")).MayBe(false) {
			return false
		}
	}
	return !e.Condition(u.Job.Node.Get("if")).MayBe(false) && !e.Condition(u.Node.Get("if")).MayBe(false)
}

func refusesSecondUpload(p *Pass, step *workflow.Step) bool {
	if !step.Uses.Is("actions/upload-artifact") || !p.Intact(step.Node) || p.Site(step.Node.Get("with")).Template != nil {
		return false
	}
	// Before v4, which brought compression-level, uploads of one name were merged.
	major, _, _ := strings.Cut(step.Uses.Ref, ".")
	if slices.Contains([]string{"v1", "v2", "v3", "v3-node20"}, major) || step.Target.Interface != nil && workflow.FindParam(step.Target.Inputs, "compression-level") == nil {
		return false
	}
	unsetOr := func(input, value string) bool {
		return step.Input(input) == nil || strings.EqualFold(step.Input(input).String(), value)
	}
	return unsetOr("overwrite", "false") && unsetOr("archive", "true") // without an archive, the file gives the name
}

// uploadsOf groups the jobs of a step by the name that they upload, leaving out what cannot be told.
func uploadsOf(p *Pass, step *workflow.Step) (uploads []upload) {
	condition := step.Node.Get("if")
	if step.Job.Matrix != nil && len(step.Legs) == 0 || !p.Evaluator().Condition(step.Job.Node.Get("if")).MayBe(true) {
		return nil
	}
	alike := isAlikeInAllJobs(p, condition)
	cases := p.Cases(step.Legs, func(e *workflow.Evaluator) expr.Value {
		e.Status = func(function string) expr.Value { return expr.Bool(function != "cancelled") }
		if runs := e.Condition(condition); !runs.MayBe(true) || runs.MayBe(false) && !alike {
			return expr.Null
		}
		if step.Input("name") == nil {
			return expr.String("artifact")
		}
		// What is unknown but the same for the whole run stands for itself.
		e.Assume = func(ref *workflow.Ref) (expr.Value, bool) {
			return expr.String("${{ " + ref.Path() + " }}"), ref.Expr.Parent == nil && isFixedForRun(ref) && !strings.Contains(ref.Path(), "*")
		}
		return expr.Concat(e.Node(step.Input("name")))
	})
	positions := map[string]int{}
	for _, c := range cases {
		name := c.Value.Text()
		if at, seen := positions[name]; seen {
			uploads[at].legs = slices.Concat(uploads[at].legs, c.Legs)
		} else if name != "" {
			positions[name], uploads = len(uploads), append(uploads, upload{step, name, c.Legs})
		}
	}
	return uploads
}

func isFixedForRun(ref *workflow.Ref) bool {
	return slices.Contains([]string{"github", "inputs", "needs"}, strings.ToLower(ref.Root().Name)) && !ref.Is("github.job") && !ref.Is("github.action")
}

// isAlikeInAllJobs reports whether a condition reads only what is fixed for the whole run.
func isAlikeInAllJobs(p *Pass, condition *syntax.Node) bool {
	tree := p.Site(condition).Template.Tree()
	if tree == nil {
		return false
	}
	for n := range tree.All() {
		if n.Op == expr.Context && (p.RefOf(n) == nil || !isFixedForRun(p.RefOf(n))) || n.Function != nil && n.Function.Needs != 0 && n.Function.Needs != schema.Status {
			return false
		}
	}
	return true
}
