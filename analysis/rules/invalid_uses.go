package rules

import (
	"fmt"
	"path"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "invalid-uses",
	Severity: Error,
	Summary:  "A `uses` value has none of the forms that GitHub takes.",
	Doc: "A step uses `owner/repo[/path]@ref`, `./path`, `$/path` or `docker://image`. " +
		"A job calls `owner/repo/.github/workflows/FILE@ref`, or `./` or `$/` and then `.github/workflows/FILE`, without a ref.\n\n" +
		"What GitHub accepts and fails on later is a warning: a workflow used as a step, a path to `action.yml` itself, a shortened commit id.",
	Bad:  "- uses: actions/checkout",
	Good: "- uses: actions/checkout@v7",
	Check: func(p *Pass) {
		for call, owner := range p.Calls() {
			text, _ := p.Literal(call.UsesNode)
			if text == "" {
				continue
			}
			fault := stepUsesFault
			if owner.Step == nil {
				fault = jobUsesFault
			}
			found := fault(call, text)
			if found.message == "" {
				found = refFault(call)
			}
			if found.message == "" {
				continue
			}
			d := p.Report(call.UsesNode.Content(), "%s", found.message).As(found.severity)
			if better := (workflow.Call{Uses: workflow.ParseUses(found.better)}); found.better != "" && fault(&better, found.better).message == "" {
				d.Message += "; write " + clip(found.better)
				d.Offer("Change to "+clip(found.better), edit.Set(p.Document, call.UsesNode, found.better))
			}
		}
	},
})

type usesFault struct {
	severity        Severity
	message, better string
}

// withoutRef drops the `@ref` from a `uses` value.
func withoutRef(text string) string {
	name, _, _ := strings.Cut(text, "@")
	return name
}

func malformedUses(uses workflow.Uses, text, form string) usesFault {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		_, rest, _ = strings.Cut(rest, "/")
		return usesFault{Error, "`uses` takes no URL", rest}
	}
	switch {
	case text == ".":
		return usesFault{Error, "a local path starts with ./", "./"}
	case strings.HasPrefix(text, "../"):
		return usesFault{Error, "a local path starts with ./, and leads from the workspace, not from this file", ""}
	case strings.HasPrefix(text, "."), strings.HasPrefix(text, "/") && uses.Ref == "":
		return usesFault{Error, "a local path starts with ./", "./" + strings.TrimPrefix(withoutRef(text), "/")}
	case strings.Count(text, "@") > 1:
		return usesFault{Error, "`uses` takes exactly one @, before the ref", ""}
	case uses.Owner != "" && uses.Repo != "" && uses.Ref == "":
		return usesFault{Error, "the version is missing: add @ and a tag, a branch or a commit", ""}
	}
	return usesFault{Error, "expected " + form, ""}
}

func stepUsesFault(call *workflow.Call, text string) usesFault {
	uses := call.Uses
	switch {
	case uses.Form == workflow.Malformed:
		return malformedUses(uses, text, "owner/repo@ref, ./path, $/path or docker://image")
	case uses.Form == workflow.Docker:
		return usesFault{Warning, imageFault(uses.Path), ""}
	case call.Target.Path != "":
	case uses.Form == workflow.Self && strings.Contains(text, "@"):
		return usesFault{Error, "$/ means this very commit, and takes no ref", withoutRef(text)}
	case text == "$/":
		return usesFault{Warning, "the runner refuses a bare $/; name a folder", ""}
	case uses.NamesWorkflow():
		return usesFault{Warning, "this is a workflow, which only a job can call: put `uses` in the place of a job's `runs-on` and `steps`", ""}
	case workspace.IsAction(uses.Path):
		file := path.Base(uses.Path)
		better := strings.Replace(text, "/"+file, "", 1)
		if uses.Path == file && uses.IsLocal() {
			better += "/"
		}
		return usesFault{Warning, "an action is named by its folder, without " + file, better}
	case uses.Form == workflow.Workspace && call.Target.Missing && strings.Contains(path.Base(uses.Path)[1:], "@"):
		return usesFault{Warning, "a local action takes no ref", withoutRef(text)}
	}
	return usesFault{}
}

func jobUsesFault(call *workflow.Call, text string) usesFault {
	uses := call.Uses
	switch {
	case uses.Form == workflow.Malformed:
		return malformedUses(uses, text, "owner/repo/.github/workflows/FILE@ref or ./.github/workflows/FILE")
	case uses.NamesWorkflow():
		return usesFault{}
	case uses.IsLocal() && strings.Contains(text, "@"):
		return usesFault{Error, "a local workflow is taken from this very commit, and takes no ref", withoutRef(text)}
	case !workflow.IsYAML(uses.Path) && !strings.HasPrefix(uses.Path, ".github/workflows/"), workspace.IsAction(uses.Path):
		return usesFault{Error, "a job can call only a workflow file in .github/workflows; an action goes under `steps`", ""}
	case !workflow.IsYAML(uses.Path):
		return usesFault{Error, "a workflow's file name ends in .yml or .yaml", ""}
	case strings.HasPrefix(uses.Path, ".github/workflows/"):
		return usesFault{Error, "a called workflow must lie directly in .github/workflows, not in a folder below it", ""}
	}
	return usesFault{Error, "a called workflow must lie in .github/workflows", strings.Replace(text, "/"+uses.Path, "/.github/workflows/"+path.Base(uses.Path), 1)}
}

func refFault(call *workflow.Call) usesFault {
	switch ref := call.Uses.Ref; {
	case call.Uses.Form != workflow.Remote || call.Uses.IsPinned():
	case strings.ContainsAny(strings.TrimSpace(call.Uses.Name()+ref), " \t"):
		return usesFault{Warning, "no repository or ref has a space in its name; a comment needs a space before its #", ""}
	case len(ref) >= 7 && strings.Trim(ref, "0123456789abcdef") == "" && strings.ContainsAny(ref, "abcdef") && strings.ContainsAny(ref, "0123456789"):
		return usesFault{Warning, fmt.Sprintf("GitHub takes a commit only by its full id of 40 characters, and this has %d", len(ref)), ""}
	}
	return usesFault{}
}
