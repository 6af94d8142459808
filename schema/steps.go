package schema

// The keys that the steps of workflows and of composite actions share.
var (
	stepName       = key("name", anyText, "The step's name in the log.")
	stepID         = key("id", filledText, "The name by which later steps read this one's outputs and outcome, as `steps.ID`.")
	stepIf         = key("if", condition, "Runs the step only if this holds. It implies `success()` unless it calls a status function.")
	stepEnv        = key("env", environment, "Environment variables for this step alone.")
	stepMayFail    = key("continue-on-error", boolean, "If true, the job goes on as a success even when this step fails.")
	stepRun        = key("run", &Shape{Kinds: String, Role: ScriptRole}, "The script to run. Any `${{ }}` is pasted into its text before the shell sees it.").required()
	stepDirectory  = key("working-directory", anyText, "The folder in which the script starts, from the workspace.")
	stepUses       = key("uses", textOf(UsesRole), "The action to run: `owner/repo@ref`, `./path` in the workspace, `$/path` in this repository, or `docker://image`.").required()
	stepWith       = key("with", named(key("input_id", anyText, "An input of the action. It arrives as a string.")).as(WithRole), "The inputs for the action.")
	stepBackground = key("background", boolean, "If true, the job goes on while this step runs. Its outputs and any failure arrive at the `wait` that covers it.")
)

var shell = &Shape{Kinds: String, Role: ShellRole, Filled: true, Open: true, AnyCase: true, Values: []Value{
	{"bash", "Bash with `-e` and `pipefail`, on every system. Without `shell`, Linux and macOS run Bash without `pipefail`."},
	{"pwsh", "PowerShell 7, on every system. It is the default on Windows."},
	{"sh", "The POSIX shell with `-e`, on Linux and macOS. It is the default inside a job container."},
	{"python", "Runs the script with Python."},
	{"powershell", "Windows PowerShell 5, on Windows only."},
	{"cmd", "The Windows command prompt. It does not stop when a command fails."},
}}

// Shells lists the built-in values of `shell`.
var Shells = shell

var workStep = keys(
	stepName.in(inStep), stepIf.in(onRunner|Status|HashFiles), stepID, stepEnv.in(inStep), stepMayFail.in(inStep),
	key("timeout-minutes", number, "How long the step may run before it fails, in whole minutes up to 360.").in(inStep),
)

var runKeys = keys(stepRun.in(inStep), stepDirectory.in(inStep),
	key("shell", shell, "The program that runs the script: a built-in name, or a command with `{0}` for the script's file."))

var usesKeys = keys(stepUses, stepWith.in(inStep))

var controlStep = keys(stepName.in(inStep), stepID, stepMayFail.in(inStep))

var step = either("a step", StepRole,
	variant("a `uses` step", usesKeys, workStep, keys(stepBackground)),
	variant("a `run` step", runKeys, workStep, keys(stepBackground)),
	variant("a `parallel` step", keys(key("parallel", listOf(either("a step inside `parallel`", StepRole,
		variant("a `uses` step inside `parallel`", usesKeys, workStep),
		variant("a `run` step inside `parallel`", runKeys, workStep),
	)).filled(), "Runs these steps side by side, and waits for all of them.").required())),
	variant("a `wait` step", keys(key("wait", oneOrMany(textOf(BackgroundRole)),
		"Waits for these background steps, and takes over their outputs and any failure.").required()), controlStep),
	variant("a `wait-all` step", keys(key("wait-all", &Shape{Kinds: Bool | Null},
		"Waits for every background step so far.").required()), controlStep),
	variant("a `cancel` step", keys(key("cancel", textOf(BackgroundRole),
		"Stops the background step with this id.").required()), controlStep),
)

// ExportNothing lists much-used actions that set no environment variable for later steps.
var ExportNothing = []string{"actions/checkout", "actions/upload-artifact", "actions/download-artifact", "actions/cache"}
