package complete

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
	"workflowls/schema/catalog"
)

// arguments offers likely values for an input or a secret that a step or a job passes.
func (r *request) arguments(p *place) {
	call, key := p.call(), p.key()
	r.namesakes(p)
	param := &workflow.Param{}
	if callee := call.Target.Interface; callee != nil && p.under() == schema.WithRole {
		if found := workflow.FindParam(callee.Inputs, key); found != nil {
			param = found
		}
	}
	detail := func(text string) string {
		if text == param.Default {
			return "default"
		}
		return ""
	}
	choices := catalog.Choices(call.Uses.Name(), key)
	// People set a flag in order to change it.
	switch {
	case choices != nil:
	case param.Default == "true":
		choices = []string{"false", "true"}
	case param.Default == "false" || param.Type == "boolean":
		choices = []string{"true", "false"}
	}
	for _, text := range append(choices, param.Default) {
		// A number stays bare only if YAML gives the same text back, which it does not for 3.10.
		if item := (Item{Label: text, Detail: detail(text)}); param.Type != "string" && (syntax.KindOf(text) == schema.Bool || text != "" && strings.Trim(text, "0123456789") == "" && (text[0] != '0' || text == "0")) {
			r.addRaw(p, item)
		} else if !strings.Contains(text, "${{") {
			r.addString(p, item)
		}
	}
	if call.Uses.Is("actions/download-artifact") && key == "name" {
		for _, step := range r.Steps {
			if step.Uses.Is("actions/upload-artifact") {
				r.addWritten(p, step.Input("name"), "uploaded by "+step.Job.ID)
			}
		}
	}
	for _, other := range r.sameCalls(call) {
		r.addWritten(p, other.Get(p.fields[len(p.fields)-2].Name).Find(key), usedElsewhere)
	}
}

// namesakes offers the matrix keys, inputs and secrets whose names are like the key's.
func (r *request) namesakes(p *place) {
	letters := func(name string) string { return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name)) }
	key := letters(p.key())
	fits := func(s *workflow.Symbol) bool {
		name := letters(s.Name)
		return name == key || name+"version" == key
	}
	read := func(context string, names []*workflow.Symbol) {
		for _, s := range names {
			if expr.IsName(s.Name) && fits(s) {
				r.addString(p, Item{Label: "${{ " + context + "." + s.Name + " }}"})
			}
		}
	}
	r.matrixReads(p, fits)
	read("inputs", r.Inputs.All)
	switch {
	case key == "token" || key == "ghtoken" || key == "githubtoken" || key == "repotoken":
		r.addString(p, Item{Label: "${{ github.token }}"})
	case p.Contexts.Has(schema.Secrets):
		read("secrets", r.Secrets.All)
	}
	if p.under() == schema.SecretsRole {
		read("secrets", []*workflow.Symbol{{Name: strings.ToUpper(strings.ReplaceAll(p.key(), "-", "_"))}})
	}
}
