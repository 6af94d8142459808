package workflow

import (
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Interface is what a caller may pass to an action or a reusable workflow, and gets back.
type Interface struct {
	Name, Description        string
	Using                    string // an action's runtime, in lower case; empty for a workflow
	Callable                 bool   // a workflow that lists workflow_call
	Inputs, Outputs, Secrets []Param
}

// Param is an input, an output or a secret.
type Param struct {
	Name, Description string
	Type              string // as declared by a workflow; action inputs have none
	Default           string
	HasDefault        bool
	Required          bool
	Deprecated        bool
	Deprecation       string
	Span              syntax.Span // of the name, in the file that declares it
}

// InterfaceOf reads the interface of an action or a workflow, telling them apart by `runs`.
func InterfaceOf(doc *syntax.Document) *Interface {
	root := doc.Root
	i := &Interface{Name: root.Get("name").String(), Description: root.Get("description").String()}
	declarations := root
	if runs := root.Get("runs"); runs != nil {
		i.Using = strings.ToLower(runs.Get("using").String())
	} else if on := root.Get("on"); on != nil {
		declarations = on.Get("workflow_call")
		i.Callable = declarations != nil
		for _, event := range on.List() {
			i.Callable = i.Callable || event.Text == "workflow_call"
		}
		i.Secrets = params(declarations.Get("secrets"))
	}
	i.Inputs, i.Outputs = params(declarations.Get("inputs")), params(declarations.Get("outputs"))
	return i
}

func params(mapping *syntax.Node) []Param {
	var all []Param
	for _, declaration := range mapping.Entries() {
		all = append(all, ParamOf(declaration))
	}
	return all
}

// ParamOf reads the declaration of an input, an output or a secret: the value under its name.
func ParamOf(n *syntax.Node) Param {
	// The runner reads an action's input keys without regard to case.
	fallback, deprecation := n.Find("default"), n.Find("deprecationMessage")
	return Param{
		Name:        n.Name(),
		Description: n.Get("description").String(),
		Type:        n.Get("type").String(),
		Default:     fallback.String(),
		HasDefault:  fallback != nil && fallback.Kind != schema.Null,
		Required:    strings.EqualFold(n.Get("required").String(), "true"),
		Deprecated:  deprecation != nil,
		Deprecation: deprecation.String(),
		Span:        n.Key.Content(),
	}
}

// Demands reports whether a caller has to pass a parameter. An action's default satisfies `required`; a workflow's does not.
func (i *Interface) Demands(p *Param) bool {
	return p.Required && (i.Using == "" || !p.HasDefault && !p.Deprecated)
}

// FindParam returns the parameter of that name, case ignored, or nil.
func FindParam(all []Param, name string) *Param {
	for i := range all {
		if strings.EqualFold(all[i].Name, name) {
			return &all[i]
		}
	}
	return nil
}
