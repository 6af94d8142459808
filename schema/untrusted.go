package schema

import "sync"

// Source is text in the `github` context that someone without write access can choose.
type Source struct {
	Path   string   // below `github`; `*` is any item of a list
	What   string   // for a sentence
	Events []string // the triggers under which it can be an outsider's, the most dangerous first
	Merged bool     // it gets here with an outsider's commit, in an event that a maintainer fires
	Line   bool     // it cannot hold a line break
}

// Sources lists them. Logins, repository names, numbers and commit ids cannot carry code; releases, tags, labels,
// deployments and dispatches take write access. Git allows `$`, `;`, quotes and brackets in a branch's name.
var Sources = sync.OnceValue(func() []*Source {
	pull := []string{"pull_request_target", "pull_request", "pull_request_review", "pull_request_review_comment"}
	issue := []string{"issues", "issue_comment"}
	discussion := []string{"discussion", "discussion_comment"}
	run := []string{"workflow_run"}
	all := []*Source{
		{Path: "head_ref", What: "the name of a fork's branch", Events: pull[:2], Line: true},
		{Path: "event.pull_request.title", What: "a pull request's title", Events: pull},
		{Path: "event.pull_request.body", What: "a pull request's description", Events: pull},
		{Path: "event.pull_request.head.ref", What: "the name of a fork's branch", Events: pull, Line: true},
		{Path: "event.pull_request.head.label", What: "the name of a fork's branch", Events: pull, Line: true},
		{Path: "event.pull_request.head.repo.default_branch", What: "the name of a fork's branch", Events: pull, Line: true},
		{Path: "event.pull_request.head.repo.description", What: "a fork's description", Events: pull},
		{Path: "event.pull_request.head.repo.homepage", What: "a fork's home page", Events: pull},
		{Path: "event.issue.title", What: "an issue's title", Events: issue},
		{Path: "event.issue.body", What: "an issue's text", Events: issue},
		{Path: "event.comment.body", What: "a comment", Events: []string{"issue_comment", "discussion_comment", "pull_request_review_comment"}},
		{Path: "event.comment.path", What: "the name of a changed file", Events: pull[3:]},
		{Path: "event.comment.diff_hunk", What: "a pull request's diff", Events: pull[3:]},
		{Path: "event.review.body", What: "a review", Events: pull[2:3]},
		{Path: "event.discussion.title", What: "a discussion's title", Events: discussion},
		{Path: "event.discussion.body", What: "a discussion's text", Events: discussion},
		{Path: "event.answer.body", What: "a discussion's answer", Events: discussion[:1]},
		{Path: "event.changes.title.from", What: "an earlier title", Events: []string{"issues", "pull_request_target", "pull_request", "discussion"}},
		{Path: "event.changes.body.from", What: "an earlier text", Events: []string{"issues", "issue_comment", "pull_request_target", "pull_request", "discussion", "discussion_comment"}},
		{Path: "event.pages.*.title", What: "a wiki page's title", Events: []string{"gollum"}},
		{Path: "event.pages.*.page_name", What: "a wiki page's name", Events: []string{"gollum"}},
		{Path: "event.forkee.description", What: "a fork's description", Events: []string{"fork"}},
		{Path: "event.workflow_run.head_branch", What: "the name of a fork's branch", Events: run, Line: true},
		{Path: "event.workflow_run.head_repository.description", What: "a fork's description", Events: run},
		{Path: "event.workflow_run.pull_requests.*.head.ref", What: "the name of a fork's branch", Events: run, Line: true},
		{Path: "event.workflow_run.display_title", What: "a pull request's title or a commit message", Events: run, Merged: true},
		{Path: "event.commits.*.added.*", What: "the name of a changed file", Events: []string{"push"}, Merged: true},
		{Path: "event.commits.*.modified.*", What: "the name of a changed file", Events: []string{"push"}, Merged: true},
	}
	for _, commit := range [][2]string{
		{"event.head_commit", "push"}, {"event.commits.*", "push"}, {"event.workflow_run.head_commit", "workflow_run"},
		{"event.merge_group.head_commit", "merge_group"}, {"event.check_suite.head_commit", "check_suite"}, {"event.commit.commit", "status"},
	} {
		events := []string{commit[1]}
		all = append(all, &Source{Path: commit[0] + ".message", What: "a commit message", Events: events, Merged: true})
		for _, person := range []string{".author.name", ".author.email", ".committer.name", ".committer.email"} {
			all = append(all, &Source{Path: commit[0] + person, What: "a name or an address in a commit", Events: events, Merged: true, Line: true})
		}
	}
	return all
})

// PrivilegedEvents are fired by a fork's pull request, yet run with the repository's secrets and a token that can write.
var PrivilegedEvents = []string{"pull_request_target", "workflow_run"}

// MaintainerActivities are the types of a pull request's event that its author cannot cause from outside.
var MaintainerActivities = []string{"labeled", "unlabeled", "assigned", "unassigned", "milestoned", "demilestoned", "locked", "unlocked",
	"enqueued", "dequeued", "auto_merge_enabled", "auto_merge_disabled"}

// OutsiderAssociations are the values of `author_association` for someone without access.
var OutsiderAssociations = []string{"NONE", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER"}

// ForkCommits are the paths that name a commit of a pull request, and ForkRepositories those that name the fork.
var (
	ForkCommits = []string{"github.event.pull_request.head.sha", "github.event.pull_request.merge_commit_sha", "github.event.after",
		"github.event.workflow_run.head_sha", "github.event.workflow_run.head_commit.id", "github.event.workflow_run.pull_requests.*.head.sha"}
	ForkRepositories = []string{"github.event.pull_request.head.repo.*", "github.event.workflow_run.head_repository.*"}
)

// InertFields are the strings that GitHub or the runner forms from characters that no shell acts on.
var InertFields = []string{
	"github.sha", "github.run_id", "github.run_number", "github.run_attempt", "github.repository", "github.repository_owner",
	"github.repository_id", "github.repository_owner_id", "github.actor_id", "github.event_name", "github.job", "github.token",
	"github.server_url", "github.api_url", "github.graphql_url", "github.workflow_sha", "github.workspace", "github.action_path",
	"github.event_path", "github.event.before", "github.event.after", "github.event.action", "github.event.repository.name",
	"github.event.pull_request.*.sha", "github.event.pull_request.merge_commit_sha", "github.event.*.head_sha", "github.event.*.base_sha",
	"secrets.GITHUB_TOKEN", "runner.temp", "runner.tool_cache", "runner.workspace", "job.container.*", "job.services.*.id", "job.services.*.ports.*",
}
