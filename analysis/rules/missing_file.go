package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "missing-file",
	Severity: Warning,
	Summary:  "An action's code or Dockerfile does not exist.",
	Doc: "`main`, `pre`, `post` and `image` lead from the folder of `action.yml`; an image from a registry starts with `docker://`. " +
		"If the file's whole folder is missing, a build may make it before a release, so that is a hint.",
	Bad:  "-- action.yml --\nname: Greet\ndescription: Greets\nruns:\n  using: node24\n  main: indx.js\n-- index.js --",
	Good: "-- action.yml --\nname: Greet\ndescription: Greets\nruns:\n  using: node24\n  main: index.js\n-- index.js --",
	Check: func(p *Pass) {
		if !workspace.IsAction(p.Path) {
			return
		}
		for _, value := range p.Root.Get("runs").Entries() {
			text, _ := p.Literal(value)
			if text == "" || p.Site(value).Field == nil || !slices.Contains([]string{"main", "pre", "post", "image"}, value.Name()) {
				continue
			}
			if image, ok := strings.CutPrefix(text, "docker://"); !ok {
				checkActionFile(p, value, path.Join(path.Dir(p.Rel(p.Path)), text))
			} else if fault := imageFault(image); fault != "" {
				p.Report(value.Content(), "%s", fault)
			}
		}
	},
})

func checkActionFile(p *Pass, value *syntax.Node, file string) {
	// Node adds the extension by itself.
	if !filepath.IsLocal(file) || p.Exists(file) || p.Exists(file+".js") {
		return
	}
	d := p.Report(value.Content(), "%s does not exist", clip(file))
	if best, ok := p.Closest(path.Base(file), p.Entries(path.Dir(file))); ok {
		offerOtherName(p, d, value, path.Base(file), best)
	} else if value.Name() == "image" && !strings.Contains(strings.ToLower(value.Text), "dockerfile") {
		d.Message += "; an image from a registry starts with docker://"
		d.Offer("Add docker://", edit.Set(p.Document, value, "docker://"+value.Text))
	} else if !p.Exists(path.Dir(file)) {
		d.As(Hint)
	}
}
