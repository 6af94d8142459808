package rules

import (
	"iter"
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "archived-repository",
	Severity: Information,
	Summary:  "The repository of an action or a called workflow is archived.",
	Doc:      "It still runs, but gets no fixes, not for security and not when GitHub retires its runtime. Look for a maintained replacement.",
	Bad:      "- uses: actions-rs/cargo@v1\n  with: {command: test}",
	Good:     "- run: cargo test",
	Check: func(p *Pass) {
		for call, state := range p.repositoryStates() {
			if state.Archived {
				p.Report(call.UsesNode.Source(repositorySpan(call)), "%s is archived, so it gets no more fixes", call.Uses.Repository()).Outdated = true
			}
		}
	},
})

// repositoryStates yields the remote calls with the state of their repository. It asks only about those that could
// be read, as each question costs one of an anonymous user's 60 requests an hour.
func (p *Pass) repositoryStates() iter.Seq2[*workflow.Call, actions.State] {
	return func(yield func(*workflow.Call, actions.State) bool) {
		for call := range p.Calls() {
			if call.Uses.Form != workflow.Remote || call.Target.Interface == nil {
				continue
			}
			state, asked := p.states[call.Target.Interface]
			if !asked {
				state = p.Snapshot.Actions.State(call.Uses)
				p.states[call.Target.Interface] = state
			}
			if !yield(call, state) {
				return
			}
		}
	}
}

// repositorySpan returns the owner/name in the Text of a remote `uses`.
func repositorySpan(call *workflow.Call) syntax.Span {
	name := call.Uses.Repository()
	return syntax.Span{End: len(name)}.Shift(max(0, strings.Index(call.UsesNode.Text, name)))
}
