package schema

// SyntaxURL is GitHub's reference of workflow keys. An anchor is a key's path without its dots.
const SyntaxURL = DocsURL + "reference/workflows-and-actions/workflow-syntax#"

// GitHub's limits on workflows.
const (
	MaxWorkflowBytes   = 512_000
	MaxWorkflowDepth   = 50
	MaxActionDepth     = 100
	MaxIDLength        = 99
	MaxGroupLength     = 400
	MaxDispatchInputs  = 25
	MaxMatrixJobs      = 256
	MaxStepMinutes     = 360
	MaxExpressions     = 254 // in one scalar
	MaxCallLevels      = 10
	MaxCalledWorkflows = 50
	MaxCompositeLevels = 9
)

// Workflow is the shape of a workflow file. Sources: the runner's parser and GitHub's reference.
var Workflow = &Shape{Kinds: Object, Noun: "a workflow", Fields: keys(
	key("name", anyText, "The workflow's name in the Actions tab. Without one, GitHub shows the file's path."),
	key("on", triggers, "The events that start the workflow: one name, a list, or a mapping with each event's filters.").required(),
	key("jobs", named(key("job_id", job, "A job, under an id of your choice. Other jobs refer to it by that id.")).filled(),
		"The work to do. Jobs run side by side, each on a fresh runner, unless `needs` orders them.").required(),
	key("permissions", permissions, "What `GITHUB_TOKEN` may do in every job that has no `permissions` of its own. Scopes not listed get `none`."),
	key("env", environment, "Environment variables for every step of every job. They do not reach a called workflow.").in(beforeJobs|Secrets),
	key("concurrency", concurrency, "Lets only one run with this group name go at a time, across the repository.").in(beforeJobs),
	key("defaults", defaults(0), "Settings for every `run` step of every job."),
	key("run-name", anyText, "The title of each run in the list of runs.").in(beforeJobs),
	key("cache-mode", cacheMode, "What the jobs may do with the Actions cache. A refused operation is skipped, not failed."),
	key("description", anyText, "Describes the workflow. GitHub accepts this key and does not document it.").hidden(),
)}

var job = either("a job", JobRole,
	variant("a job that runs steps", keys(
		key("runs-on", runsOn, "The runner: a label, a list of labels that must all match, or a runner group.").required().in(beforeSteps),
		key("steps", listOf(step), "What the job does, in order. Steps share the runner's files, but each has a process of its own."),
	), jobBasics, keys(
		key("env", environment, "Environment variables for every step of this job.").in(beforeSteps|Secrets),
		key("timeout-minutes", number, "How long the job may run before it is cancelled. The default is 360.").in(beforeSteps),
		key("outputs", named(key("output_id", anyText, "An output of this job, read by later jobs as `needs.JOB.outputs.NAME`.").in(onRunner|Secrets)),
			"Strings that this job hands to the jobs that need it."),
		key("environment", deployment, "The deployment environment, whose protection rules, secrets and variables then apply.").in(beforeSteps),
		key("container", container(), "Runs the steps in this container. It needs a Linux runner.").in(beforeSteps),
		key("services", named(key("service_id", container(
			key("command", anyText, "Replaces the image's command."),
			key("entrypoint", anyText, "Replaces the image's entry point."),
		), "A service container. Its id is also its host name.")), "Containers, such as a database, that run beside the job. They need a Linux runner.").in(beforeSteps),
		key("defaults", defaults(beforeSteps|Env), "Settings for every `run` step of this job."),
		key("continue-on-error", boolean, "If true, the run can succeed even when this job fails.").in(beforeSteps),
		key("snapshot", snapshot, "Saves the runner as a custom image when the job succeeds. It needs an image-generation runner.").in(beforeSteps),
		key("cancel-timeout-minutes", number, "How long a cancelled job may take to clean up. GitHub does not document this key.").hidden().in(beforeSteps),
	)),
	variant("a job that calls a workflow", keys(
		key("uses", textOf(UsesRole), "The reusable workflow to call: `./.github/workflows/FILE`, `$/.github/workflows/FILE` or `owner/repo/.github/workflows/FILE@ref`.").required(),
		key("with", named(key("input_id", anyScalar, "An input of the called workflow.").in(beforeSteps)).as(WithRole), "The inputs for the called workflow."),
		key("secrets", &Shape{Kinds: Object | String, Role: SecretsRole,
			Rest:   key("secret_id", anyScalar, "A secret of the called workflow.").in(beforeSteps | Secrets),
			Values: []Value{{"inherit", "Passes all the caller's secrets. It works within one organization or enterprise."}},
		}, "The secrets for the called workflow, by name, or `inherit` for all."),
	), jobBasics),
)

var jobBasics = keys(
	key("name", anyText, "The job's name on GitHub. A matrix adds its values in brackets, unless the name holds an expression.").in(beforeSteps),
	key("needs", oneOrMany(&Shape{Kinds: String, Role: NeedRole}), "The jobs that must succeed before this one starts."),
	key("if", condition, "Runs the job only if this holds. It is decided before the matrix is expanded, and implies `success()` unless it calls a status function.").in(beforeJobs|Needs|Status),
	key("strategy", mapping(
		key("matrix", matrix, "Runs the job once for each combination of these lists, up to 256 times."),
		key("fail-fast", boolean, "If true, as by default, one failed job cancels the rest of the matrix."),
		key("max-parallel", number, "How many jobs of the matrix may run at once."),
	), "Runs the job in several variations.").in(beforeJobs|Needs),
	key("permissions", permissions, "What `GITHUB_TOKEN` may do in this job. It replaces the workflow's `permissions`; scopes not listed get `none`."),
	key("concurrency", concurrency, "Lets only one job or run with this group name go at a time, across the repository.").in(beforeSteps),
	key("cache-mode", cacheMode, "What this job may do with the Actions cache. It also caps a called workflow."),
)

var (
	condition   = &Shape{Kinds: String, Role: ConditionRole}
	environment = named(key("name", anyText, "An environment variable. Scripts read it as `$NAME`, and expressions as `env.NAME`.")).as(EnvRole)
)

var matrixValue = func() *Shape {
	shape := &Shape{Kinds: Any, Role: MatrixRole}
	shape.Item, shape.Rest = shape, key("key", shape, "A key of the matrix, read through the `matrix` context.")
	return shape
}()

var matrix = &Shape{Kinds: Object, Role: MatrixRole,
	Rest: key("key", listOf(matrixValue).as(MatrixRole), "An axis of the matrix: the job runs with each of these values as `matrix.KEY`."),
	Fields: keys(
		key("include", listOf(named(matrixValue.Rest).as(MatrixRole)).as(MatrixRole),
			"Each entry adds its extra keys to the combinations whose axis values it matches. One that matches none becomes a job of its own."),
		key("exclude", listOf(named(matrixValue.Rest).as(MatrixRole)).as(MatrixRole),
			"Each entry removes the combinations that match all its values. It is applied before `include`, and a list in it does not mean \"any of\"."),
	)}

var labels = oneOrMany(textOf(LabelRole))

var runsOn = &Shape{Kinds: String | Array | Object, Role: LabelRole, Filled: true, Item: labels.Item, Fields: keys(
	key("group", filledText, "The runner group to choose from."),
	key("labels", labels, "The labels that a runner of the group must have."),
)}

var concurrency = mapping(
	key("group", filledText, "The name that runs or jobs share so as to wait for each other. Case is ignored.").required(),
	key("cancel-in-progress", boolean, "If true, a new run cancels the one in progress rather than waiting for it."),
	key("queue", oneOf(
		Value{"single", "One run may wait, and a newer one replaces it. This is the default."},
		Value{"max", "Up to 100 runs may wait. It cannot be combined with `cancel-in-progress: true`."},
	), "How many runs may wait in the group."),
).or(String)

var cacheMode = oneOf(
	Value{"read", "Restore only. This is the default for low-trust triggers."},
	Value{"write", "Restore and save. This is the default for other triggers."},
	Value{"write-only", "Save, but never restore."},
	Value{"none", "No access to the cache."},
)

var deployment = mapping(
	key("name", textOf(EnvironmentRole), "The environment's name. GitHub creates one that does not exist.").required(),
	key("url", anyText, "The address shown with the deployment. It is evaluated after the steps, so it can read their outputs.").in(onRunner),
	key("deployment", boolean, "If false, the job uses the environment without recording a deployment."),
).or(String).as(EnvironmentRole)

var snapshot = mapping(
	key("image-name", filledText, "The name of the image to create.").required(),
	key("version", filledText, "The image's major version, as `N.*`. The default is `1.*`."),
	key("if", condition, "Takes the snapshot only if this holds.").in(onRunner|Status|HashFiles),
).or(String).filled()

func defaults(contexts Contexts) *Shape {
	return mapping(key("run", mapping(
		key("shell", shell, "The shell of `run` steps that name none."),
		key("working-directory", filledText, "The folder in which `run` steps start, unless they name one."),
	), "Defaults for `run` steps. They do not reach the steps of a composite action.").in(contexts))
}

func container(more ...*Field) *Shape {
	return mapping(append(keys(
		key("image", anyText, "The image, as `docker pull` takes it. An expression that gives `''` means no container."),
		key("env", named(environment.Rest.in(onRunner|Secrets)), "Environment variables inside the container."),
		key("ports", listOf(filledText), "The ports to expose, as `HOST:CONTAINER` or only `CONTAINER`."),
		key("options", anyText, "More arguments for `docker create`, such as a health check."),
		key("volumes", listOf(filledText), "The volumes to mount, as `SOURCE:DESTINATION`."),
		key("credentials", mapping(
			key("username", filledText, "The user name for the registry."),
			key("password", filledText, "The password or token for the registry. Take it from a secret."),
		), "How to sign in to the image's registry.").in(Env|Secrets),
	), more...)...).or(String)
}
