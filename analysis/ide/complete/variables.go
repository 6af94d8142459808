package complete

import (
	"strings"

	"workflowls/analysis/ide/describe"
	"workflowls/analysis/workflow"
	"workflowls/schema"
	"workflowls/schema/catalog"
)

// variables offers environment variables in a script, after `$`, `${` or PowerShell's `$env:`.
func (r *request) variables(site *workflow.Site) {
	r.word = r.nameAround()
	before := r.Text[:r.word.Start]
	if !strings.HasSuffix(before, "$") && !strings.HasSuffix(before, "${") && !strings.HasSuffix(before, "$env:") {
		return
	}
	// To a shell, a hyphen ends a name.
	if hyphen := strings.IndexByte(r.Text[r.offset:r.word.End], '-'); hyphen >= 0 {
		r.word.End = r.offset + hyphen
	}
	add := func(name, detail string) {
		r.add(Item{Label: name, Kind: Context, Detail: detail, Insert: literal(name)})
	}
	names := r.EnvAt(site)
	for _, s := range names.All() {
		add(s.Name, describe.Summary(s))
	}
	r.exportedByActions(site, add)
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_STEP_SUMMARY", "GITHUB_PATH"} {
		add(name, "a file that the runner reads after the step")
	}
	for _, context := range schema.AllContexts {
		for _, p := range context.Properties {
			if p.Variable {
				add(strings.ToUpper(context.Name+"_"+p.Name), context.Name+"."+p.Name)
			}
		}
	}
}

// exportedByActions offers the variables that the actions of earlier steps are known to set.
func (r *request) exportedByActions(site *workflow.Site, add func(name, detail string)) {
	if site.Job == nil || !site.Contexts.Has(schema.Steps) {
		return
	}
	for _, step := range site.Job.Steps {
		if step.Uses.Form == workflow.Remote && step.DoneBefore(site.Step) {
			for _, name := range catalog.Exports(step.Uses.Name()) {
				add(name, "set by "+step.Uses.Name())
			}
		}
	}
}
