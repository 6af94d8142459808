package workflow

import (
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// ParamOf reads one declaration of an input, an output or a secret: the value under its name.
func ParamOf(declaration *syntax.Node) Param {
	return params(&syntax.Node{Kind: schema.Object, Items: []*syntax.Node{declaration}})[0]
}
