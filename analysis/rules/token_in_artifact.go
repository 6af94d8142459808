package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/actions"
	"workflowls/analysis/workflow"
)

var _ = vulnerability(&Rule{
	Code:     "token-in-artifact",
	Severity: Warning,
	Summary:  "An artifact holds the `.git` folder in which a checkout left its token.",
	Doc: "Before v6, actions/checkout writes its token to `.git/config`. Everyone who can read the repository can download the artifact, " +
		"while the job still runs and the token still works. Set `persist-credentials: false`, or upload only what was built.\n\n" +
		"Since v4.4, actions/upload-artifact leaves `.git` out unless `include-hidden-files` is true.",
	Bad:  "- uses: actions/checkout@v5\n- uses: actions/upload-artifact@v6\n  with:\n    path: .\n    include-hidden-files: true",
	Good: "- uses: actions/checkout@v5\n  with:\n    persist-credentials: false\n- uses: actions/upload-artifact@v6\n  with:\n    path: .\n    include-hidden-files: true",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			var checkouts []*workflow.Step
			for _, step := range job.Steps {
				if step.Uses.Is("actions/checkout") && len(checkouts) < 20 {
					checkouts = append(checkouts, step)
				}
				if !step.Uses.Is("actions/upload-artifact") || !uploadsHiddenFiles(step) {
					continue
				}
				paths := step.Input("path")
				for _, checkout := range checkouts {
					if coversGitFolder(paths.String(), checkoutFolder(checkout)) && p.persistsToken(checkout) && p.keepsTokenInGit(checkout.Uses) {
						p.Report(paths.Head(), "this uploads .git/config, in which the checkout left its token; set persist-credentials: false, or upload less").
							See(p.Path, checkout.UsesNode.Span, "this leaves the token").Offer("Do not keep the token", forgetToken(p, checkout))
						break
					}
				}
			}
		}
	},
})

func uploadsHiddenFiles(upload *workflow.Step) bool {
	const input = "include-hidden-files"
	if upload.Target.Interface != nil && workflow.FindParam(upload.Target.Inputs, input) == nil {
		return true
	}
	return strings.EqualFold(upload.Input(input).String(), "true")
}

// coversGitFolder reports whether the lines of an upload's `path` take in the `.git` of a folder.
func coversGitFolder(paths, folder string) (covers bool) {
	git := strings.TrimPrefix(folder+"/.git/config/", "/")
	for line := range strings.Lines(paths) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "!") && slices.ContainsFunc(strings.Split(line[1:], "/"), func(part string) bool { return part == ".git" || part == ".git*" }) {
			return false
		}
		uploaded := workspacePath(line)
		for strings.HasSuffix(uploaded, "/*") || strings.HasSuffix(uploaded, "/**") {
			uploaded = uploaded[:strings.LastIndexByte(uploaded, '/')]
		}
		covers = covers || line != "" && (slices.Contains([]string{"", "..", "*", "**"}, uploaded) || strings.HasPrefix(git, uploaded+"/"))
	}
	return covers
}

// keepsTokenInGit is false for the versions of actions/checkout that keep it in the runner's temporary folder.
func (p *Pass) keepsTokenInGit(checkout workflow.Uses) bool {
	name := checkout.Ref
	if versions := p.Snapshot.Actions.Refs(checkout).VersionsOf(name); len(versions) > 0 {
		name = versions[0]
	}
	version, ok := actions.ParseVersion(name)
	return ok && version.Numbers[0] < 6
}
