package schema

import (
	"strings"
	"time"
)

// More of GitHub's limits.
const (
	MinScheduleGap           = 5 * time.Minute
	MaxHostedMinutes         = 360
	MaxSlimMinutes           = 15
	MaxServerCallLevels      = 4 // on Enterprise Server
	MaxServerCalledWorkflows = 20
)

// GroupPrefixes may stand before the name of a runner group, with a slash.
var GroupPrefixes = []string{"org", "organization", "ent", "enterprise"}

// BuiltInWorkflows run in a repository without a file, so `workflow_run` can follow them.
var BuiltInWorkflows = []string{
	"pages-build-deployment", "pages build and deployment", "CodeQL", "Dependabot Updates", "Dependency Graph",
	"Automatic Dependency Submission", "Copilot", "Copilot code review", "Copilot coding agent", "Copilot cloud agent",
}

// CurrentRuntime is the only Node that runners have; actions for OldRuntimes run on it too.
const CurrentRuntime = "node24"

// OldRuntimes are still accepted in `runs.using`.
var OldRuntimes = []string{"node12", "node16", "node20"}

// ActionEnd is a range of an action's versions that has reached its end on github.com.
type ActionEnd struct {
	Owner, Repo string
	FromMajor   int
	Before      []int  // the first version after the range
	Effect      string // continues "this version of ..."
	Refused     bool   // the job fails as it starts
	Harmless    bool   // it still works
}

const shutDown = "is shut down, so the job fails as it starts"

// Source: GitHub's changelog, to November 2026.
var actionEnds = []ActionEnd{
	{Owner: "actions", Repo: "upload-artifact", Before: []int{4, 0, 0}, Effect: shutDown, Refused: true},
	{Owner: "actions", Repo: "download-artifact", Before: []int{4, 0, 0}, Effect: shutDown, Refused: true},
	{Owner: "actions", Repo: "cache", Before: []int{3, 4, 0}, Effect: shutDown, Refused: true},
	{Owner: "actions", Repo: "cache", FromMajor: 4, Before: []int{4, 2, 0}, Effect: shutDown, Refused: true},
	{Owner: "actions", Repo: "upload-pages-artifact", Before: []int{3, 0, 0}, Effect: shutDown, Refused: true},
	{Owner: "actions", Repo: "deploy-pages", Before: []int{4, 0, 0}, Effect: "cannot read the artifacts of any working upload-pages-artifact"},
	{Owner: "actions", Repo: "ai-inference", Before: []int{3, 0, 0}, Effect: "calls GitHub Models by default, which has closed"},
	{Owner: "github", Repo: "codeql-action", Before: []int{3, 0, 0}, Effect: "is no longer supported, and logs an error"},
	{Owner: "github", Repo: "codeql-action", FromMajor: 3, Before: []int{4, 0, 0}, Effect: "is deprecated", Harmless: true},
}

// ActionEnds returns those of one repository, or nil.
func ActionEnds(owner, repo string) (ends []ActionEnd) {
	for i := range actionEnds {
		if end := &actionEnds[i]; len(end.Repo) == len(repo) && strings.EqualFold(end.Repo, repo) && strings.EqualFold(end.Owner, owner) {
			ends = append(ends, *end)
		}
	}
	return ends
}

// CurrentMajor returns the newest major tag known of one of GitHub's own actions, or "".
func CurrentMajor(repository string) string {
	switch strings.ToLower(repository) {
	case "actions/ai-inference":
		return "v3"
	case "github/codeql-action":
		return "v4"
	case "actions/setup-java", "actions/upload-pages-artifact", "actions/deploy-pages":
		return "v5"
	case "actions/cache", "actions/setup-dotnet", "actions/configure-pages":
		return "v6"
	case "actions/checkout", "actions/upload-artifact", "actions/setup-node", "actions/setup-python", "actions/setup-go":
		return "v7"
	case "actions/download-artifact":
		return "v8"
	case "actions/github-script":
		return "v9"
	}
	return ""
}

// Commands are the workflow commands that a script may print today.
var Commands = []string{"debug", "notice", "warning", "error", "group", "endgroup", "add-mask", "stop-commands", "echo", "add-matcher", "remove-matcher"}

// OldCommand is a workflow command that a file has replaced.
type OldCommand struct {
	Name, File string // File names the variable that holds the file's path
	Disabled   bool
}

var oldCommands = []OldCommand{
	{"set-output", "GITHUB_OUTPUT", false},
	{"save-state", "GITHUB_STATE", false},
	{"set-env", "GITHUB_ENV", true},
	{"add-path", "GITHUB_PATH", true},
}

// FindOldCommand returns the replaced command of that name, in lower case, or nil.
func FindOldCommand(name string) *OldCommand {
	for i := range oldCommands {
		if oldCommands[i].Name == name {
			return &oldCommands[i]
		}
	}
	return nil
}
