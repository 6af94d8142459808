package schema

import "slices"

// MetadataURL is GitHub's reference of action.yml. An anchor is a key's path without its dots.
const MetadataURL = DocsURL + "reference/workflows-and-actions/metadata-syntax#"

// Action is the shape of action.yml. Source: the runner, which is laxer than the docs.
var Action = &Shape{Kinds: Object, Noun: "an action", Lax: true, Fields: keys(
	key("name", anyText, "The action's name. The Marketplace needs one."),
	key("description", anyText, "What the action does. The Marketplace needs this."),
	key("inputs", named(key("input_id", actionInput, "An input, set under `with` and read as `inputs.NAME`. It is always a string.")).or(Null),
		"What users of the action may pass to it."),
	key("outputs", named(key("output_id", mapping(
		key("description", anyText, "What the output holds."),
		key("value", anyText, "For a composite action, where the output comes from, such as a step's output.").in(inAction),
	).or(Null), "An output, read by the caller as `steps.ID.outputs.NAME`.")).or(Null), "What the action hands back."),
	key("runs", runs, "How the action is carried out: by JavaScript, in a container, or as a list of steps.").required(),
	key("author", anyText, "Who wrote the action."),
	key("branding", mapping(
		key("icon", anyText, "The name of a Feather icon."),
		key("color", oneOf(Value{Name: "white"}, Value{Name: "black"}, Value{Name: "yellow"}, Value{Name: "blue"}, Value{Name: "green"},
			Value{Name: "orange"}, Value{Name: "red"}, Value{Name: "purple"}, Value{Name: "gray-dark"}).lax(), "The colour behind the icon."),
	).lax(), "The action's badge in the Marketplace."),
)}

var actionInput = mapping(
	key("description", anyText, "What the input is for. A `${{ }}` example in it breaks the action."),
	key("required", (&Shape{Kinds: Bool}).lax(), "Tells users that the input is needed. The runner does not enforce it."),
	key("default", anyText, "The value when the caller does not set the input.").in(GitHub|Strategy|Matrix|Job|Runner|HashFiles),
	key("deprecationMessage", anyText, "Marks the input as deprecated; a run that sets it logs this warning."),
).lax().or(Null)

var (
	nodeRuntimes = []Value{
		{"node24", "A JavaScript action on Node 24, the only current runtime."},
		{"node20", "Outdated: the action runs on Node 24, with a warning."},
		{"node16", "Outdated: the action runs on Node 24."},
		{"node12", "Outdated: the action runs on Node 24."},
	}
	compositeRuntime = Value{"composite", "A list of steps that run as one step of the caller."}
	dockerRuntime    = Value{"docker", "A container action. It needs a Linux runner."}
)

func using(values ...Value) *Field {
	return key("using", &Shape{Kinds: String, Values: values, AnyCase: true}, "The kind of action, or for JavaScript its runtime.").required()
}

var stageConditions = keys(
	key("pre-if", condition, "Runs the setup only if this holds; by default always. Write it without `${{ }}`.").in(inAction&^Steps|Status|HashFiles),
	key("post-if", condition, "Runs the clean-up only if this holds; by default always. Write it without `${{ }}`.").in(inAction&^Steps|Status|HashFiles),
)

const inComposite = inAction | HashFiles

var compositeBasics = keys(stepName.in(inComposite), stepIf.in(inComposite|Status), stepID, stepEnv.in(inComposite), stepMayFail.in(inComposite))

var compositeStep = either("a step of a composite action", StepRole,
	variant("a `uses` step of a composite action", keys(stepUses, stepWith.in(inComposite)), compositeBasics),
	variant("a `run` step of a composite action", keys(stepRun.in(inComposite),
		key("shell", shell, "The program that runs the script. A composite action has no default.").required().in(inComposite),
		stepDirectory.in(inComposite)), compositeBasics),
)

var runs = func() *Shape {
	shape := either("`runs`", NoRole,
		variant("a composite action", keys(using(compositeRuntime),
			key("steps", listOf(compositeStep), "The steps of the action, in order.").required())),
		variant("a JavaScript action", keys(using(nodeRuntimes...),
			key("main", filledText, "The file that holds the action's code.").required(),
			key("pre", filledText, "A file to run when the job starts. It is skipped for an action used as `./path`."),
			key("post", filledText, "A file to run when the job ends."),
		), stageConditions),
		variant("a Docker action", keys(using(dockerRuntime),
			key("image", filledText, "The path of a `Dockerfile`, or `docker://IMAGE`.").required(),
			key("args", listOf(anyText), "The arguments for the container's entry point.").in(Inputs),
			key("env", named(environment.Rest), "Environment variables inside the container.").in(Inputs),
			key("entrypoint", filledText, "Replaces the image's entry point."),
			key("pre-entrypoint", filledText, "An entry point to run when the job starts."),
			key("post-entrypoint", filledText, "An entry point to run when the job ends."),
		), stageConditions),
	)
	shape.Fields[0] = using(slices.Concat([]Value{compositeRuntime}, nodeRuntimes[:1], []Value{dockerRuntime}, nodeRuntimes[1:])...)
	return shape
}()
