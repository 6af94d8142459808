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
	if callee := r.callee(call); callee != nil && p.under() == schema.WithRole {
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
		if item := (Item{Label: text, Detail: detail(text)}); param.Type != "string" && survivesBare(text) {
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

// survivesBare reports whether text is a boolean or a number that arrives unchanged without quotes, as 3.10 does not.
func survivesBare(text string) bool {
	n := &syntax.Node{Text: text, Kind: syntax.KindOf(text)}
	return n.Kind.Has(schema.Bool|schema.Number) && expr.FromScalar(n).Text() == text
}

// namesakes offers the matrix keys, inputs and secrets whose names are like the key's.
func (r *request) namesakes(p *place) {
	separators := strings.NewReplacer("-", "", "_", "")
	letters := func(name string) string { return separators.Replace(strings.ToLower(name)) }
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
