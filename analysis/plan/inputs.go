package plan

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// declaration returns what declares an input under an event, or nil. The input may be nil.
func declaration(input *workflow.Symbol, event string) *syntax.Node {
	if input != nil {
		for _, def := range input.Defs {
			if def.Event() == event {
				return def.Node
			}
		}
	}
	return nil
}

// inputKind returns the kind that `inputs.NAME` has. A manual run passes a number as text.
func inputKind(declared *syntax.Node, event string) schema.Kinds {
	switch kind := declared.Get("type").String(); {
	case kind == "boolean":
		return schema.Bool
	case kind == "number" && event == "workflow_call":
		return schema.Number
	}
	return schema.String
}

// setInputs gives each input the value that is passed, or else its default. It returns why GitHub refuses them, or "".
func (s *scope) setInputs(event string, passed func(name string, kind schema.Kinds) (expr.Value, bool)) string {
	var names []string
	var values []expr.Value
	for _, input := range s.File.Inputs.All {
		declared := declaration(input, event)
		if declared == nil {
			continue
		}
		kind := inputKind(declared, event)
		value, ok := passed(input.Name, kind)
		if !ok {
			value = s.defaultOf(declared, event, kind)
		}
		if kind == schema.String {
			value = expr.Concat(value)
		}
		options := declared.Get("options").List()
		offered := slices.ContainsFunc(options, func(n *syntax.Node) bool { return expr.FromScalar(n).Text() == value.Text() })
		switch {
		case ok && !value.Kinds().Has(kind):
			return fmt.Sprintf("the input %s must be %s, and is %s", input.Name, kind.Phrase(), value)
		case ok && len(options) > 0 && !offered:
			return fmt.Sprintf("the input %s has no option %s", input.Name, value)
		case event == "workflow_dispatch":
			s.event["github.event.inputs."+strings.ToLower(input.Name)] = expr.Concat(value)
		}
		names, values = append(names, input.Name), append(values, value)
	}
	s.inputs = expr.Object(names, values)
	return ""
}

func (s *scope) defaultOf(declared *syntax.Node, event string, kind schema.Kinds) expr.Value {
	switch fallback := declared.Get("default"); {
	case fallback != nil && fallback.Kind != schema.Null:
		value := s.evaluator(nil).Node(fallback)
		if kind == schema.Bool && value.Is(schema.String) { // a form takes 'true' for true
			return typed(value.Text(), kind)
		}
		return value
	case declared.Get("required").IsTrue(), event == "workflow_dispatch" && declared.Get("options") != nil:
		return expr.Unknown(kind)
	case kind == schema.Bool:
		return expr.Bool(false)
	case kind == schema.Number:
		return expr.Number(0)
	}
	return expr.String("")
}

// input returns what the user gave for an input.
func (e *Event) input(name string, kind schema.Kinds) (expr.Value, bool) {
	for given, text := range e.Inputs {
		if strings.EqualFold(given, name) {
			return typed(text, kind), true
		}
	}
	return expr.Null, false
}

// typed reads text as a value of a kind. What is not of that kind stays text.
func typed(text string, kind schema.Kinds) expr.Value {
	switch number := expr.String(text).Number(); {
	case kind == schema.Bool && (text == "true" || text == "false"):
		return expr.Bool(text == "true")
	case kind == schema.Number && text != "" && !math.IsNaN(number):
		return expr.Number(number)
	}
	return expr.String(text)
}
