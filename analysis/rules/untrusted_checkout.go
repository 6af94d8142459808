package rules

import (
	"path"
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = vulnerability(&Rule{
	Code:     "untrusted-checkout",
	Severity: Warning,
	Summary:  "A privileged workflow checks out a pull request's code and runs it.",
	Doc: "`pull_request_target` and `workflow_run` run with the repository's secrets and a token that can write, also for a fork. " +
		"Whoever opens a pull request then gets both, through a build script, a dependency's hook or a local action.\n\n" +
		"Build under `pull_request`, and hand the results to the privileged workflow as an artifact. " +
		"A job that only reads the files, that forks cannot reach, or that waits for a label or an `environment`, is not reported.",
	Bad: "on: pull_request_target\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v6\n" +
		"        with:\n          ref: ${{ github.event.pull_request.head.sha }}\n      - run: npm test",
	Good: "on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v6\n      - run: npm test",
	Check: func(p *Pass) {
		reported := map[*workflow.Job]bool{}
		for _, event := range schema.PrivilegedEvents {
			scenario := taint.Scenario{Event: event, Alone: true}
			if p.Trigger(event) == nil || !scenario.CanStart(p.File) {
				continue
			}
			guards := scenario.Guards(p.File)
			for _, job := range p.Jobs {
				if job.Node.Get("environment") == nil && !reported[job] {
					before := len(p.found)
					checkForkCode(p, job, scenario, guards)
					reported[job] = len(p.found) > before
				}
			}
		}
	},
})

// forkCheckout is a step that puts a fork's files in a folder of the workspace.
type forkCheckout struct {
	syntax.Span
	step   *workflow.Step
	folder string // empty for the workspace itself
	after  int    // the offset in the step's own script from which they are there
}

func checkForkCode(p *Pass, job *workflow.Job, scenario taint.Scenario, guards *taint.Guards) {
	var last *forkCheckout
	for _, step := range job.Steps {
		found := p.forkCheckoutIn(step)
		switch {
		case found != nil && guards.Pass(job, step):
			last = found
		case last != nil && step.Uses.Is("actions/checkout") && checkoutFolder(step) == last.folder && step.Node.Get("if") == nil:
			last = nil
		}
		if last == nil {
			continue
		}
		if at, ok := last.runBy(step); ok && guards.Pass(job, step) {
			d := p.Report(last.Span, "this checks out a pull request's code, and line %d runs it with the secrets and the token of %s; build it under pull_request",
				p.Lines.Line(at.Start)+1, scenario.Event).See(p.Path, at, "this runs the pull request's code")
			if refusesForks(last.step) {
				d.Message += " (this version of actions/checkout refuses a fork here, so the step fails instead)"
			}
			last = nil
		}
	}
}

func refusesForks(checkout *workflow.Step) bool {
	const input = "allow-unsafe-pr-checkout"
	return checkout.Target.Interface != nil && workflow.FindParam(checkout.Target.Inputs, input) != nil && checkout.Input(input) == nil
}

// checkoutFolder returns where actions/checkout puts its files; it is empty for the workspace itself.
func checkoutFolder(step *workflow.Step) string { return workspacePath(step.Input("path").String()) }

// workspacePath cleans a path, and takes it from the workspace; that itself is empty.
func workspacePath(text string) string {
	if inner, rest, ok := strings.Cut(text, "}}"); ok && strings.Join(strings.Fields(inner), "") == "${{github.workspace" {
		text = "./" + rest
	}
	if text = path.Clean(text); text == "." {
		return ""
	}
	return text
}

func (p *Pass) forkCheckoutIn(step *workflow.Step) *forkCheckout {
	if step.Uses.Is("actions/checkout") {
		ref, repository := step.Input("ref"), step.Input("repository")
		switch {
		case ref != nil && (strings.Contains(ref.Text, "pull/") || p.reads(ref, syntax.Span{End: len(ref.Text)}, schema.ForkCommits, 0)):
			return &forkCheckout{Span: ref.Head(), step: step, folder: checkoutFolder(step)}
		case repository != nil && p.reads(repository, syntax.Span{End: len(repository.Text)}, schema.ForkRepositories, 0):
			return &forkCheckout{Span: repository.Head(), step: step, folder: checkoutFolder(step)}
		}
	}
	for _, run := range step.Runs {
		fetched := false
		for _, call := range run.Calls {
			has := func(words ...string) bool {
				return slices.ContainsFunc(call.Args, func(w script.Word) bool { return slices.Contains(words, w.Text) })
			}
			isGit := call.Args[0].Text == "git"
			namesFork := isGit && (strings.Contains(call.Span.In(step.Code.Text), "pull/") || p.reads(step.Code, call.Span, schema.ForkCommits, 0))
			fetched = fetched || namesFork && has("fetch")
			// With `--`, only the named files are taken.
			if call.Args[0].Text == "gh" && has("pr") && has("checkout") || isGit && (namesFork || fetched) && has("checkout", "switch", "merge", "pull", "--hard") && !has("--") {
				return &forkCheckout{Span: step.Code.Source(call.Span), step: step, after: call.Span.End}
			}
		}
	}
	return nil
}

// reads reports whether a part of a scalar reads one of the paths, itself or through `env`.
func (p *Pass) reads(n *syntax.Node, part syntax.Span, paths []string, depth int) bool {
	site := p.Site(n)
	defines := func(s *workflow.Symbol) bool {
		return depth < 2 && s != nil && s.Kind == workflow.EnvVariable && s.Defs[0].Writer == nil && p.reads(s.Defs[0].Node, syntax.Span{End: len(s.Defs[0].Node.Text)}, paths, depth+1)
	}
	if site.Step != nil && site.Step.Code == n && len(site.Step.Runs) > 0 {
		env := p.EnvAt(site)
		for _, read := range site.Step.Runs[0].Reads {
			if read.Span.Overlaps(part) {
				if s, _ := env.Find(read.Name); defines(s) {
					return true
				}
			}
		}
	}
	if site.Template == nil {
		return false
	}
	for _, e := range site.Template.Exprs {
		for node := range e.Tree.All() {
			if ref := p.RefOf(node); ref != nil && e.Overlaps(part) && (slices.ContainsFunc(paths, ref.Is) || defines(ref.Symbol)) {
				return true
			}
		}
	}
	return false
}

// runBy returns the place at which a step runs the checked-out code.
func (c *forkCheckout) runBy(step *workflow.Step) (syntax.Span, bool) {
	inFolder := func(text string) bool { return strings.HasPrefix(workspacePath(text)+"/", c.folder+"/") }
	if step.UsesNode != nil && step != c.step {
		isLocal := step.Uses.Form == workflow.Workspace && (c.folder == "" || inFolder(step.Uses.Path))
		builds := slices.ContainsFunc(schema.BuildActions, step.Uses.Is) &&
			(c.folder == "" || slices.ContainsFunc(step.Node.Get("with").Entries(), func(n *syntax.Node) bool { return inFolder(n.Text) }))
		return step.UsesNode.Span, isLocal || builds
	}
	directory := step.Node.Get("working-directory")
	if directory == nil {
		directory = step.Job.Node.Get("defaults").Get("run").Get("working-directory")
	}
	inside := c.folder == "" || inFolder(directory.String())
	for _, run := range step.Runs {
		for _, call := range run.Calls {
			program, named := call.Args[0].Text, slices.ContainsFunc(call.Args, func(w script.Word) bool { return inFolder(w.Text) })
			inside = inside || program == "cd" && named
			if (step != c.step || call.Span.Start >= c.after) && (inside && runsLocalCode(call) || slices.Contains(schema.BuildTools, program) && named || inFolder(scriptFile(call))) {
				return step.Code.Source(call.Span), true
			}
		}
	}
	return syntax.Span{}, false
}

func runsLocalCode(call script.Call) bool {
	return scriptFile(call) != "/" || slices.Contains(schema.BuildTools, call.Args[0].Text) ||
		len(call.Args) > 1 && call.Args[0].Text == "docker" && (call.Args[1].Text == "build" || call.Args[1].Text == "compose")
}

// scriptFile returns the relative path of the file that a command runs, or else "/".
func scriptFile(call script.Call) string {
	file := call.Args[0]
	switch {
	case slices.Contains(schema.Interpreters, file.Text) && len(call.Args) > 1 && call.Args[1].Text == "-m":
		return "." // Python looks for the module in the working directory first
	case slices.Contains(schema.Interpreters, file.Text) && len(call.Args) > 1:
		file = call.Args[1]
	case !strings.Contains(file.Text, "/"):
		return "/"
	}
	if !file.Literal || file.Text == "" || strings.ContainsAny(file.Text[:1], "-/~") {
		return "/"
	}
	return file.Text
}
