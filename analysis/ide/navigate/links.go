package navigate

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// Link is text that names a file of the repository, or a page on GitHub.
type Link struct {
	syntax.Span
	Path, URL string // one of them
}

// Links returns all links of a file, in order.
func Links(v *workspace.View) []Link {
	links := codeLinks(v)
	for call := range v.AllCalls {
		links = append(links, usesLink(v, call)...)
	}
	slices.SortStableFunc(links, func(a, b Link) int { return a.Start - b.Start })
	return slices.CompactFunc(links, func(a, b Link) bool { return a.Span == b.Span })
}

// linksOf returns the links of the step or job around a site, and perhaps others.
func linksOf(v *workspace.View, site *workflow.Site) []Link {
	switch {
	case site.Step != nil:
		return append(usesLink(v, &site.Step.Call), scriptLinks(v, site.Step)...)
	case v.IsAction:
		return entryLinks(v)
	case site.Job != nil:
		return usesLink(v, &site.Job.Call)
	}
	return nil
}

func usesLink(v *workspace.View, call *workflow.Call) []Link {
	uses := call.Uses
	switch {
	case call.Target.Path != "":
		return []Link{{Span: call.UsesNode.Content(), Path: call.Target.Path}}
	case uses.IsLocal() && v.HasFile(path.Join(uses.Path, "Dockerfile")):
		return []Link{{Span: call.UsesNode.Content(), Path: v.Abs(path.Join(uses.Path, "Dockerfile"))}}
	case uses.Form != workflow.Remote || v.Site(call.UsesNode).Template != nil:
		return nil
	}
	view := "/tree/"
	if uses.NamesWorkflow() {
		view = "/blob/"
	}
	page := url.URL{
		Scheme: "https",
		Host:   cmp.Or(v.Snapshot.Actions.Host(), "github.com"),
		Path:   strings.TrimSuffix("/"+uses.Repository()+view+uses.Ref+"/"+uses.Path, "/"),
	}
	return []Link{{Span: call.UsesNode.Content(), URL: page.String()}}
}

// codeLinks returns the files that a workflow or an action runs or reads.
func codeLinks(v *workspace.View) []Link {
	links := entryLinks(v)
	for _, step := range v.Steps {
		links = append(links, scriptLinks(v, step)...)
	}
	return links
}

// entryLinks returns the entry points of a JavaScript or Docker action.
func entryLinks(v *workspace.View) (links []Link) {
	for _, key := range []string{"pre", "main", "post", "image", "entrypoint"} {
		if n := v.Root.Get("runs").Get(key); n.String() != "" {
			if rel := path.Join(v.Rel(filepath.Dir(v.Path)), n.Text); v.HasFile(rel) {
				links = append(links, Link{Span: n.Content(), Path: v.Abs(rel)})
			}
		}
	}
	return links
}

// scriptLinks returns the words of a step's commands that name files of the repository.
func scriptLinks(v *workspace.View, step *workflow.Step) (links []Link) {
	if len(step.Runs) == 0 {
		return nil
	}
	folder := workingDirectory(v, step)
	for _, call := range step.Runs[0].Calls {
		for _, word := range call.Args {
			if rel, ok := pathIn(v, folder, word); ok && v.HasFile(rel) {
				links = append(links, Link{Span: step.Code.Source(word.Span), Path: v.Abs(rel)})
			}
		}
		if len(call.Args) == 2 && call.Args[0].Text == "cd" {
			folder = path.Join(folder, call.Args[1].Text)
		}
	}
	return links
}

func workingDirectory(v *workspace.View, step *workflow.Step) string {
	const key = "working-directory"
	text := cmp.Or(step.Node.Get(key), step.Job.Node.Get("defaults").Get("run").Get(key), v.Root.Get("defaults").Get("run").Get(key)).String()
	if rel, ok := fromRoot(v, text+"/"); ok {
		return rel
	}
	return text
}

// pathIn returns the path from the repository's root that a word spells, if it looks like one.
func pathIn(v *workspace.View, folder string, word script.Word) (string, bool) {
	const longest = 260
	if len(word.Text) > longest || !strings.ContainsAny(word.Text, `./\`) || word.Text[0] == '-' {
		return "", false
	}
	text := strings.ReplaceAll(word.Text, `\`, "/")
	if !word.Literal {
		return fromRoot(v, strings.ReplaceAll(text, `"`, ""))
	}
	return path.Join(folder, text), !path.IsAbs(text) && !strings.ContainsAny(text, ":*\n")
}

// fromRoot resolves a path that starts with the workspace, or with the folder of the running action.
func fromRoot(v *workspace.View, text string) (string, bool) {
	start, rest, _ := strings.Cut(text, "/")
	switch strings.TrimPrefix(strings.Trim(start, "${} "), "env:") {
	case "GITHUB_WORKSPACE", "github.workspace":
		return path.Clean(rest), true
	case "GITHUB_ACTION_PATH", "github.action_path":
		return path.Join(v.Rel(filepath.Dir(v.Path)), rest), v.IsAction
	}
	return "", false
}
