package schema

import "strings"

// DocsURL is the root of GitHub's documentation on Actions.
const DocsURL = "https://docs.github.com/en/actions/"

// ContextsURL is GitHub's page on contexts; `NAME-context` is an anchor.
const ContextsURL = DocsURL + "reference/workflows-and-actions/contexts#"

// Contexts is the set of contexts and special functions that a key allows.
type Contexts uint16

// One bit for each context, in the order of AllContexts, then the special functions.
const (
	GitHub Contexts = 1 << iota
	Matrix
	Steps
	Inputs
	Env
	Secrets
	Needs
	Runner
	Vars
	Job
	Strategy
	Jobs
	Status // always, cancelled, success and failure
	HashFiles
)

// The sets that most keys allow.
const (
	beforeJobs  = GitHub | Inputs | Vars
	beforeSteps = beforeJobs | Needs | Strategy | Matrix
	onRunner    = beforeSteps | Job | Runner | Env | Steps
	inStep      = onRunner | Secrets | HashFiles
	inAction    = GitHub | Inputs | Strategy | Matrix | Steps | Job | Runner | Env
)

// Has reports whether the set holds all of other.
func (c Contexts) Has(other Contexts) bool { return c&other == other }

// Names lists the contexts of the set.
func (c Contexts) Names() (names []string) {
	for i, context := range AllContexts {
		if c.Has(1 << i) {
			names = append(names, context.Name)
		}
	}
	return names
}

// Property is a context, or a fixed property of one.
type Property struct {
	Name       string
	Kinds      Kinds
	Doc        string
	Values     []string // all that a string can be, where that is a fixed list
	Properties []*Property
	Variable   bool // the runner also exports it, as GITHUB_NAME or RUNNER_NAME
}

func text(name, doc string, values ...string) *Property {
	return &Property{Name: name, Kinds: String, Doc: doc, Values: values}
}

func exported(name, doc string, values ...string) *Property {
	return &Property{Name: name, Kinds: String, Doc: doc, Values: values, Variable: true}
}

func group(name, doc string, properties ...*Property) *Property {
	return &Property{Name: name, Kinds: Object, Doc: doc, Properties: properties}
}

var results = []string{"success", "failure", "cancelled", "skipped"}

// The properties of the things that a workflow names itself.
var (
	StepProperties = []*Property{
		group("outputs", "What the step wrote to `$GITHUB_OUTPUT`. Every output is a string."),
		text("outcome", "How the step ended, before `continue-on-error` is applied.", results...),
		text("conclusion", "How the step ended, after `continue-on-error` has turned a failure into a success.", results...),
	}
	JobProperties = []*Property{
		group("outputs", "The job's outputs. Every output is a string."),
		text("result", "How the job ended.", results...),
	}
	SecretProperties = []*Property{
		text("GITHUB_TOKEN", "The token that GitHub makes for each job. `permissions` decides what it may do."),
	}
	ServiceProperties = []*Property{
		group("ports", "Maps each exposed port of the container to the port on the host, as a string."),
		text("id", "The id of the service's container."),
		text("network", "The id of the Docker network that the job's containers share."),
	}
)

// AllContexts lists the contexts, the most used first. Sources: the runner's source and GitHub's reference.
var AllContexts = []*Property{
	group("github", "The run, the repository and the event that started it. In a called workflow, it describes the caller.",
		group("event", "The full webhook payload of the event that started the run."),
		exported("event_name", "The event that started the run. In a called workflow, this is the caller's event."),
		exported("ref", "The full ref of the run: `refs/heads/BRANCH`, `refs/tags/TAG`, or `refs/pull/N/merge` for an open pull request."),
		exported("ref_name", "The branch or tag without its `refs/...` prefix; `N/merge` for an open pull request."),
		exported("sha", "The commit that the run is for. Under `pull_request`, it is the temporary merge commit."),
		exported("repository", "The repository, as `owner/name`."),
		exported("workflow", "The workflow's name, or its path if it has none. In a called workflow, this is the caller's."),
		exported("workspace", "The default working directory, where a checkout puts the repository."),
		text("token", "The job's token, the same as `secrets.GITHUB_TOKEN`."),
		exported("actor", "The user who started the first attempt of the run."),
		exported("head_ref", "The source branch of a pull request. Empty outside `pull_request` and `pull_request_target`."),
		exported("base_ref", "The target branch of a pull request. Empty outside `pull_request` and `pull_request_target`."),
		exported("run_id", "A number that identifies the run in the repository, and stays the same when it is rerun."),
		exported("run_number", "Counts the runs of this workflow, from 1. It stays the same on a rerun."),
		exported("run_attempt", "Counts the attempts of this run, from 1."),
		exported("repository_owner", "The user or organization that owns the repository."),
		exported("server_url", "The address of the GitHub site, such as `https://github.com`."),
		exported("job", "The id of the current job. It is null outside steps."),
		exported("ref_type", "Whether the ref is a branch or a tag.", "branch", "tag"),
		&Property{Name: "ref_protected", Kinds: Bool, Doc: "Whether branch protection or a ruleset applies to the ref.", Variable: true},
		exported("action", "The id of the current step, or a generated one such as `__run_2`."),
		exported("action_path", "The folder of the composite action that is running."),
		exported("action_ref", "The ref of the action that is running. In a composite action, pass it through `env`."),
		exported("action_repository", "The `owner/name` of the action that is running. In a composite action, pass it through `env`."),
		text("action_status", "The result so far of the composite action that is running."),
		exported("actor_id", "The account id of `actor`."),
		exported("triggering_actor", "The user who started this attempt, who differs from `actor` on a rerun."),
		exported("api_url", "The address of the REST API."),
		exported("graphql_url", "The address of the GraphQL API."),
		exported("event_path", "The path of the file that holds the event's payload."),
		exported("env", "The path of the file through which this step sets variables for later steps."),
		exported("path", "The path of the file through which this step adds folders to `PATH`."),
		exported("output", "The path of the file through which this step sets its outputs."),
		exported("state", "The path of the file through which an action passes state to its post step."),
		exported("step_summary", "The path of the Markdown file that is shown on the run's summary page."),
		exported("artifacts", "The path of the file in which this step declares artifacts, one on each line."),
		exported("artifacts_list", "The path of a read-only JSON file of the artifacts declared so far."),
		exported("repository_id", "The numeric id of the repository, as a string."),
		exported("repository_owner_id", "The account id of the repository's owner."),
		text("repositoryUrl", "The Git address of the repository."),
		text("repository_visibility", "Who can see the repository. GitHub does not document this property."),
		exported("retention_days", "For how many days logs and artifacts are kept."),
		text("secret_source", "Where the run's secrets come from.", "None", "Actions", "Codespaces", "Dependabot"),
		exported("workflow_ref", "The top-level workflow, as `owner/name/path@ref`."),
		exported("workflow_sha", "The commit of the top-level workflow's file."),
		&Property{Name: "artifact_cache_size_limit", Kinds: Number, Doc: "The repository's cache limit. GitHub does not document this property."},
	),
	{Name: "matrix", Kinds: Object | Null, Doc: "The values of this job of the matrix. A key that this job lacks is null."},
	group("steps", "The earlier steps of this job that have an `id`."),
	group("inputs", "The inputs of the manual run, the workflow call or the action."),
	group("env", "The variables set by `env` and through `$GITHUB_ENV`. It holds neither the runner's default variables nor the machine's."),
	group("secrets", "The secrets that the run may read. One that is not set is empty."),
	group("needs", "The results and outputs of the jobs listed under `needs`; not of the jobs that those need."),
	group("runner", "The machine that runs the job.",
		exported("os", "The runner's operating system.", "Linux", "Windows", "macOS"),
		exported("arch", "The runner's processor.", "X64", "ARM64", "X86", "ARM"),
		exported("temp", "A folder that is emptied before and after each job."),
		exported("tool_cache", "The folder of preinstalled tools."),
		exported("name", "The runner's name, which need not be unique."),
		exported("debug", "`1` when debug logging is on; otherwise absent."),
		exported("environment", "Who provides the runner.", "github-hosted", "self-hosted"),
		exported("workspace", "The parent of `github.workspace`. GitHub does not document this property."),
	),
	group("vars", "The configuration variables of the organization, the repository and the environment. One that is not set is empty."),
	group("job", "The job that is running.",
		text("status", "The job's status so far.", results[:3]...),
		group("container", "The container that the job runs in.",
			text("id", "The id of the job's container."), ServiceProperties[2]),
		group("services", "The job's service containers."),
		&Property{Name: "check_run_id", Kinds: Number, Doc: "The id of the job's check run."},
		text("workflow_ref", "The workflow that defines this job, as `owner/name/path@ref`; in a called workflow, the callee."),
		text("workflow_sha", "The commit of the workflow that defines this job."),
		text("workflow_repository", "The repository of the workflow that defines this job."),
		text("workflow_file_path", "The path of the workflow that defines this job, from its repository's root."),
	),
	group("strategy", "How the job's matrix is run. It is filled in for a job without a matrix too.",
		&Property{Name: "job-index", Kinds: Number, Doc: "This job's position in the matrix, from 0."},
		&Property{Name: "job-total", Kinds: Number, Doc: "The number of jobs in the matrix."},
		&Property{Name: "fail-fast", Kinds: Bool, Doc: "Whether one failed job cancels the rest of the matrix."},
		&Property{Name: "max-parallel", Kinds: Number, Doc: "How many jobs of the matrix may run at once."},
	),
	group("jobs", "The results and outputs of this workflow's jobs, for passing on to its caller."),
}

// DefaultVariable reports whether the runner sets an environment variable of this name, and returns the
// expression that gives its value, if one does.
func DefaultVariable(name string) (expression string, ok bool) {
	prefix, rest, _ := strings.Cut(name, "_")
	if prefix != "GITHUB" && prefix != "RUNNER" {
		return "", name == "CI"
	}
	for _, context := range AllContexts {
		if !strings.EqualFold(context.Name, prefix) {
			continue
		}
		for _, p := range context.Properties {
			if p.Variable && strings.EqualFold(p.Name, rest) {
				return context.Name + "." + p.Name, true
			}
		}
	}
	return "", name == "GITHUB_ACTIONS"
}
