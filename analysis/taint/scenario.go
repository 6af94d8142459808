package taint

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// Scenario is a run that an outsider causes. The zero value is any run at all.
type Scenario struct {
	Event  string
	Merged bool   // a maintainer fires the event, for an outsider's commit
	Alone  bool   // no maintainer has labelled or merged the pull request
	Actor  string // a bot that the outsider has made act; empty for the outsider
}

// No login or repository has a space in its name, so these equal nothing that a guard lists.
const (
	outsider       = "an outsider"
	ownRepository  = "this repository"
	forkRepository = "a fork"
)

func (s Scenario) covers(source *schema.Source) bool {
	return s.Event == "" || s.Merged == source.Merged && slices.Contains(source.Events, s.Event)
}

// assume gives the facts by which conditions tell outsiders from maintainers.
func (s Scenario) assume(ref *workflow.Ref) (expr.Value, bool) {
	isPull := strings.HasPrefix(s.Event, "pull_request")
	switch {
	case ref.Is("github.event_name"):
		return expr.String(s.Event), true
	case s.Merged:
	case ref.Is("github.actor"), ref.Is("github.triggering_actor"), ref.Is("github.event.sender.login"), ref.Is("github.event.workflow_run.actor.login"):
		if s.Actor != "" {
			return expr.String(s.Actor), true
		}
		return expr.String(outsider), true
	case ref.Is("github.event.*.user.login"):
		return expr.String(outsider), true
	case ref.Is("github.event.*.author_association"):
		return expr.OneOfStrings(schema.OutsiderAssociations...), true
	case ref.Is("github.event.pull_request.head.repo.fork"), ref.Is("github.event.workflow_run.head_repository.fork"):
		return expr.Bool(true), isPull || s.Event == "workflow_run"
	case ref.Is("github.event.workflow_run.event"):
		return expr.OneOfStrings("pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment"), true
	case namesFork(ref):
		return expr.String(forkRepository), true
	case s.Alone && ref.Is("github.event.pull_request.merged"):
		return expr.Bool(false), true
	case s.Alone && ref.Is("github.event.pull_request.labels"):
		return expr.Array(), true
	case s.Alone && ref.Is("github.event.label.name"):
		return expr.Null, true
	}
	return expr.Null, false
}

func namesFork(ref *workflow.Ref) bool {
	return ref != nil && slices.ContainsFunc([]string{
		"github.event.pull_request.head.repo.full_name", "github.event.pull_request.head.repo.id", "github.event.pull_request.head.repo.owner.login",
		"github.event.workflow_run.head_repository.full_name", "github.event.workflow_run.head_repository.id", "github.event.workflow_run.head_repository.owner.login",
	}, ref.Is)
}

// Evaluator returns one that assumes the scenario.
func (s Scenario) Evaluator(f *workflow.File) *workflow.Evaluator {
	e := f.Evaluator()
	if s.Event == "" {
		return e
	}
	e.Assume = func(ref *workflow.Ref) (expr.Value, bool) {
		// Whatever the fork is compared with stands for the repository itself, and the outsider is not its owner.
		if parent := ref.Expr.Parent; parent != nil && parent.IsEquality() && !s.Merged && !namesFork(ref) &&
			(ref.Is("github.repository_owner") && !slices.ContainsFunc(parent.Args, (*expr.Node).IsString) ||
				slices.ContainsFunc(parent.Args, func(n *expr.Node) bool { return namesFork(f.RefOf(n)) })) {
			return expr.String(ownRepository), true
		}
		return s.assume(ref)
	}
	return e
}

// CanStart reports whether the filters of the workflow's trigger let the scenario through.
func (s Scenario) CanStart(f *workflow.File) bool {
	trigger := f.Trigger(s.Event)
	if trigger == nil {
		return f.AnyEvent()
	}
	types, branches := trigger.Config.Get("types").List(), trigger.Config.Get("branches").List()
	switch {
	case s.Merged:
		return true
	case s.Event == "workflow_run":
		// A pull request can give the followed workflow a trigger that it fires. It can also name its branch
		// `main`, but then that name carries nothing.
		fixedBranch := branches != nil && !slices.ContainsFunc(branches, func(n *syntax.Node) bool { return strings.Contains(n.Text, "*") })
		return s.Alone || !fixedBranch
	case s.Alone && types != nil:
		return slices.ContainsFunc(types, func(n *syntax.Node) bool { return !slices.Contains(schema.MaintainerActivities, n.Text) })
	}
	return true
}

// Guards tells which jobs and steps of a file can run in a scenario.
type Guards struct {
	*workflow.Evaluator
	anyRun bool
	open   map[*syntax.Node]bool
}

// Guards returns the guards of a file.
func (s Scenario) Guards(f *workflow.File) *Guards {
	return &Guards{s.Evaluator(f), s.Event == "", map[*syntax.Node]bool{}}
}

// Pass reports whether a job, and its step unless that is nil, can run.
func (g *Guards) Pass(job *workflow.Job, step *workflow.Step) bool {
	return g.anyRun || job == nil || g.runs(job.Node, job.Needs) && (step == nil || g.runs(step.Node, nil))
}

func (g *Guards) runs(owner *syntax.Node, needs []*workflow.Job) bool {
	if known, ok := g.open[owner]; ok {
		return known
	}
	condition := owner.Get("if")
	runs := g.Condition(condition).MayBe(true)
	g.open[owner] = runs // which also ends a cycle
	if tree := g.Site(condition).Template.Tree(); runs && (tree == nil || !tree.ChecksStatus()) {
		runs = !slices.ContainsFunc(needs, func(need *workflow.Job) bool { return !g.Pass(need, nil) })
		g.open[owner] = runs
	}
	return runs
}
