package describe

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
)

// Bounds on what is quoted from other files, in characters and in items.
const (
	maxDescription = 1000
	maxSummary     = 100
	maxListed      = 20
)

// Traits sums a parameter up in a few words.
func Traits(p *workflow.Param) string {
	var traits []string
	if p.Deprecated {
		traits = append(traits, "deprecated")
	}
	if p.Required {
		traits = append(traits, "required")
	}
	if p.Type != "" {
		traits = append(traits, p.Type)
	}
	if p.HasDefault && p.Default != "" {
		traits = append(traits, "default: "+plain.Clip(p.Default, maxSummary/2))
	}
	return strings.Join(traits, ", ")
}

// Param describes an input, an output or a secret, to follow a line that names it.
func Param(p *workflow.Param) rich.Text {
	text := rich.Text{}.Say(rich.Plain(plain.Clip(p.Description, maxDescription)))
	if p.Deprecated {
		text = text.Say(rich.Bold("Deprecated."), rich.Plain(" "+plain.Clip(p.Deprecation, maxDescription)))
	}
	var facts rich.Line
	if p.Required {
		facts = append(facts, rich.Plain("Required. "))
	}
	if p.HasDefault {
		value := plain.Clip(p.Default, maxDescription)
		if value == "" {
			value = "''"
		}
		facts = append(facts, rich.Plain("Default: "), rich.Code(value))
	}
	return text.Say(facts...)
}

// RequiredFirst orders parameters as people need them: those that must be passed, the others, the deprecated.
func RequiredFirst(callee *workflow.Interface, params []workflow.Param) []workflow.Param {
	rank := func(p workflow.Param) int {
		switch {
		case p.Deprecated:
			return 3
		case callee.Demands(&p):
			return 0
		case p.Required:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(params), func(a, b workflow.Param) int { return rank(a) - rank(b) })
}

// Runtime says what kind of action or workflow this is.
func Runtime(callee *workflow.Interface) string {
	switch version, isNode := strings.CutPrefix(callee.Using, "node"); {
	case isNode:
		return "JavaScript action for Node " + version
	case callee.Using == "docker":
		return "Docker action"
	case callee.Using != "":
		return callee.Using + " action"
	case callee.Callable:
		return "reusable workflow"
	}
	return "workflow that cannot be called"
}

// Callee describes an action or a reusable workflow, to follow a line that names it. It may be nil.
func Callee(callee *workflow.Interface) (text rich.Text) {
	if callee == nil {
		return nil
	}
	text = text.Say(rich.Bold(plain.Clip(callee.Name, maxSummary))).Say(rich.Plain(plain.Clip(callee.Description, maxDescription)))
	text = text.Then(paramList("Inputs", RequiredFirst(callee, callee.Inputs))).Then(paramList("Secrets", callee.Secrets))
	outputs := make([]string, len(callee.Outputs))
	for i, output := range callee.Outputs {
		outputs[i] = output.Name
	}
	return text.Say(labelled("Outputs", outputs)...)
}

func paramList(title string, params []workflow.Param) rich.Text {
	if len(params) == 0 {
		return nil
	}
	var items []rich.Line
	for _, p := range params[:min(len(params), maxListed)] {
		item := rich.Line{rich.Code(p.Name)}
		if traits := Traits(&p); traits != "" {
			item = append(item, rich.Plain(" ("+traits+")"))
		}
		if p.Description != "" {
			item = append(item, rich.Plain(": "+plain.Clip(p.Description, maxSummary)))
		}
		items = append(items, item)
	}
	if more := len(params) - maxListed; more > 0 {
		items = append(items, rich.Line{rich.Plain(fmt.Sprintf("and %d more", more))})
	}
	return rich.Text{}.Say(rich.Plain(title + ":")).List(items)
}
