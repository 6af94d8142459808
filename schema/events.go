package schema

import "strings"

// EventsURL is GitHub's page on triggers; an event's name is its anchor.
const EventsURL = DocsURL + "reference/workflows-and-actions/events-that-trigger-workflows#"

// Events has a field for each event that can start a workflow, the most used first.
var Events = mapping(
	event("push", "A push of commits or tags. With only branch filters, tags do not start it, and the reverse.", "",
		branches, branchesIgnore, tags, tagsIgnore, paths, pathsIgnore),
	event("pull_request", "Activity on a pull request; by default, its opening, a new commit or its reopening. It runs on the merge commit, and a fork's run gets no secrets.",
		pullRequestTypes, branches, branchesIgnore, paths, pathsIgnore),
	event("workflow_dispatch", "A manual start, from the Actions tab, the CLI or the API.", "",
		key("inputs", named(key("input_id", dispatchInput, "An input of the form, read as `inputs.NAME`.")).or(Null), "The fields of the form; 25 at most.")),
	eventOf("schedule", "Set times. It runs on the default branch only, and often starts late when GitHub is busy.", listOf(mapping(
		key("cron", textOf(CronRole), "Five fields: minute, hour, day of the month, month and day of the week. The time is UTC unless `timezone` is set.").required(),
		key("timezone", textOf(ZoneRole), "The IANA time zone of this schedule, such as `Europe/Paris`."),
	))),
	eventOf("workflow_call", "A call from another workflow's job, which makes this a reusable workflow.", workflowCall),
	event("merge_group", "A pull request enters the merge queue. Required checks must run on this event too.", "checks_requested destroyed",
		branches, branchesIgnore),
	event("release", "Activity on a release. To cover both releases and prereleases, use the type `published`.",
		"published unpublished created edited deleted prereleased released"),
	event("pull_request_target", "Activity on a pull request, run from the default branch with secrets and a token that may write, even for forks. Never run the pull request's code in it.",
		pullRequestTypes, branches, branchesIgnore, paths, pathsIgnore),
	event("workflow_run", "Another workflow is requested, starts or ends. It runs from the default branch, with secrets.", "completed requested in_progress",
		key("workflows", oneOrMany(textOf(WorkflowNameRole)), "The names of the workflows to follow. They are patterns, so `+`, `?` and `[` need a backslash."),
		branches, branchesIgnore),
	event("issues", "Activity on an issue.",
		"opened edited closed reopened labeled unlabeled assigned unassigned deleted transferred pinned unpinned locked unlocked milestoned demilestoned typed untyped field_added field_removed"),
	event("issue_comment", "A comment on an issue or on a pull request's conversation. It runs from the default branch.", changes),
	event("repository_dispatch", "A request to the REST API. What it sends is in `github.event.client_payload`.", "",
		key("types", oneOrMany(&Shape{Kinds: String, Filled: true}), "The values of the request's `event_type` that start the workflow.")),
	event("pull_request_review", "A review of a pull request.", "submitted edited dismissed"),
	event("pull_request_review_comment", "A comment on a line of a pull request's diff.", changes),
	event("discussion", "Activity on a discussion.",
		"created edited deleted transferred pinned unpinned labeled unlabeled locked unlocked category_changed answered unanswered"),
	event("discussion_comment", "A comment in a discussion.", changes),
	event("create", "A branch or tag is created. This event has no filters.", ""),
	event("delete", "A branch or tag is deleted. This event has no filters.", ""),
	event("branch_protection_rule", "A branch protection rule changes.", changes),
	event("check_run", "Activity on a check run that Actions did not create.", "created rerequested completed requested_action"),
	event("check_suite", "A check suite that Actions did not create ends.", "completed"),
	event("deployment", "A deployment is created.", ""),
	event("deployment_status", "A deployment gets a new status.", ""),
	event("fork", "Someone forks the repository.", ""),
	event("gollum", "A wiki page is created or changed.", ""),
	event("image_version", "A new version of a custom runner image is ready.", "created ready deleted",
		key("names", oneOrMany(&Shape{Kinds: String, Filled: true}), "The images to follow."),
		key("versions", oneOrMany(&Shape{Kinds: String, Filled: true}), "Patterns of the versions to follow.")),
	event("label", "One of the repository's labels is created, changed or deleted; not its use on an issue.", changes),
	event("milestone", "Activity on a milestone.", "created closed opened edited deleted"),
	event("page_build", "A push to the branch that GitHub Pages publishes.", ""),
	event("public", "The repository becomes public.", ""),
	event("registry_package", "A package is published or updated.", "published updated"),
	event("status", "A commit's status changes.", ""),
	event("watch", "Someone stars the repository.", "started"),
	event("project", "Activity on a classic project, which GitHub has closed down.", "created closed reopened edited deleted").hidden(),
	event("project_card", "Activity on a card of a classic project, which GitHub has closed down.", "created moved converted edited deleted").hidden(),
	event("project_column", "Activity on a column of a classic project, which GitHub has closed down.", "created updated moved deleted").hidden(),
	event("pull_request_comment", "Not a usable trigger: comments on a pull request arrive as `issue_comment`.", changes).hidden(),
	event("member", "Not a documented trigger.", "added edited deleted").hidden(),
)

// DefaultPullRequestTypes start a pull request event that lists no `types`.
var DefaultPullRequestTypes = []string{"opened", "synchronize", "reopened"}

const (
	changes          = "created edited deleted"
	pullRequestTypes = "opened synchronize reopened ready_for_review labeled unlabeled edited closed assigned unassigned converted_to_draft " +
		"locked unlocked enqueued dequeued milestoned demilestoned review_requested review_request_removed auto_merge_enabled auto_merge_disabled stacked"
)

var triggers = func() *Shape {
	name := textOf(EventRole)
	for _, e := range Events.Fields {
		name.Values = append(name.Values, Value{e.Name, e.Doc})
	}
	shape := oneOrMany(name).or(Object)
	shape.Fields, shape.Noun = Events.Fields, "`on`"
	return shape
}()

func eventOf(name, doc string, shape *Shape) *Field {
	return &Field{Name: name, Doc: doc, Shape: shape, URL: EventsURL + name}
}

// event describes one whose unknown keys GitHub ignores; types lists its activity types.
func event(name, doc, types string, filters ...*Field) *Field {
	if types != "" {
		activity := oneOf().lax()
		for name := range strings.FieldsSeq(types) {
			activity.Values = append(activity.Values, Value{Name: name})
		}
		filters = append(filters, key("types", oneOrMany(activity), "The kinds of activity that start the workflow, as in `github.event.action`."))
	}
	return eventOf(name, doc, mapping(filters...).lax().or(Null))
}

var (
	refFilter      = oneOrMany(textOf(RefFilterRole))
	pathFilter     = oneOrMany(textOf(PathFilterRole))
	branches       = key("branches", refFilter, "Runs only for branches that match; for a pull request, its target branch. `*` stops at `/`, `**` does not, and a later `!pattern` takes matches away.")
	branchesIgnore = key("branches-ignore", refFilter, "Runs for every branch but those that match. It cannot stand beside `branches`.")
	tags           = key("tags", refFilter, "Runs only for tags that match. Path filters do not apply to tags.")
	tagsIgnore     = key("tags-ignore", refFilter, "Runs for every tag but those that match. It cannot stand beside `tags`.")
	paths          = key("paths", pathFilter, "Runs only if a changed file matches. A pattern must match the whole path from the repository's root.")
	pathsIgnore    = key("paths-ignore", pathFilter, "Skips the run if every changed file matches. It cannot stand beside `paths`.")
)

var dispatchInput = mapping(
	key("description", anyText, "The label of the field in the form."),
	key("type", oneOf(
		Value{"string", "A text field. This is the default."},
		Value{"boolean", "A check box. `inputs.NAME` is a real boolean, but `github.event.inputs.NAME` is a string."},
		Value{"choice", "A drop-down list of `options`."},
		Value{"number", "A number field. The value arrives as a string."},
		Value{"environment", "A drop-down list of the repository's environments."},
	), "The kind of field."),
	key("required", boolean, "If true, the run cannot be started without a value."),
	key("default", anyScalar, "What the form starts with. It does not apply when another event starts the run."),
	key("options", listOf(anyText), "The entries of a `choice` input."),
).lax().or(Null)

var workflowCall = mapping(
	key("inputs", named(key("input_id", mapping(
		key("type", oneOf(
			Value{"string", "Takes any scalar, as text. It is `''` if omitted."},
			Value{"boolean", "Takes only a real boolean. It is false if omitted."},
			Value{"number", "Takes only a real number. It is 0 if omitted."},
		), "The type that callers must pass.").required(),
		key("description", anyText, "What the input is for."),
		key("required", boolean, "If true, every caller must pass the input, even if it has a default."),
		key("default", anyScalar, "The value when the caller does not pass the input.").in(beforeJobs),
	), "An input, passed under `with` and read as `inputs.NAME`.")).or(Null), "What callers may pass under `with`."),
	key("secrets", named(key("secret_id", mapping(
		key("description", anyText, "What the secret is for."),
		key("required", boolean, "If true, every caller must pass the secret, or use `secrets: inherit`."),
	).or(Null), "A secret, passed under `secrets` and read as `secrets.NAME`.")).or(Null), "What callers may pass under `secrets`."),
	key("outputs", named(key("output_id", mapping(
		key("value", anyText, "Where the output comes from, such as `jobs.JOB.outputs.NAME`.").required().in(beforeJobs|Jobs),
		key("description", anyText, "What the output holds."),
	), "An output, read by the caller as `needs.JOB.outputs.NAME`.")).or(Null), "What the workflow hands back to its caller."),
).or(Null)
