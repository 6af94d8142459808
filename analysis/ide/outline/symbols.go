// Package outline describes the structure of a file to an editor: its symbols, what folds, how a selection
// grows, and the colours of expressions. It knows nothing of the protocol.
package outline

import (
	"cmp"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// Kind is what a symbol stands for.
type Kind uint8

// The kinds of symbol.
const (
	Section Kind = iota // a key that only groups others
	File
	Event
	Job
	Step
	Parameter // an input or a secret
	Output
	Variable
	MatrixKey
	Service
)

// Symbol is an entry of the outline. Its span holds its Head and its children.
type Symbol struct {
	syntax.Span
	Head         syntax.Span
	Name, Detail string // each of one line; Name is never empty
	Kind         Kind
	Children     []Symbol
}

// Symbols returns the outline of a file, in text order.
func Symbols(v *workspace.View) []Symbol {
	return children(v.Root, func(n *syntax.Node) []Symbol {
		switch n.Name() {
		case "on":
			return entry(n, Section, "", events(v, n))
		case "jobs":
			return entry(n, Section, "", children(n, func(job *syntax.Node) []Symbol {
				return entry(job, Job, cmp.Or(job.Get("name"), job.Get("uses")).String(), parts(v, job))
			}))
		case "runs":
			return entry(n, Section, n.Get("using").String(), parts(v, n))
		}
		return part(v, n)
	})
}

// children describes the items of a collection. What an alias stands for is written elsewhere, so it has none.
func children(n *syntax.Node, describe func(*syntax.Node) []Symbol) (all []Symbol) {
	if n == nil || n.Copied {
		return nil
	}
	for _, item := range n.Items {
		all = append(all, describe(item)...)
	}
	return all
}

// entry returns the one symbol for a key with its value, or none for a node without a key.
func entry(n *syntax.Node, kind Kind, detail string, children []Symbol) []Symbol {
	if name := oneLine(n.Name()); name != "" {
		return []Symbol{{n.Entry(), n.Key.Written(), name, oneLine(detail), kind, children}}
	}
	return nil
}

func oneLine(text string) string {
	const longest = 120
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

func events(v *workspace.View, on *syntax.Node) (all []Symbol) {
	for _, n := range on.List() {
		if name := oneLine(n.String()); name != "" && !on.Copied {
			all = append(all, Symbol{Span: n.Written(), Head: n.Written(), Name: name, Kind: Event})
		}
	}
	return append(all, children(on, func(n *syntax.Node) []Symbol { return entry(n, Event, "", parts(v, n)) })...)
}

func parts(v *workspace.View, n *syntax.Node) []Symbol {
	return children(n, func(item *syntax.Node) []Symbol { return part(v, item) })
}

// part describes a key of a file, an event or a job.
func part(v *workspace.View, n *syntax.Node) []Symbol {
	section := func(kind Kind, detail string) []Symbol {
		return entry(n, Section, "", children(n, func(item *syntax.Node) []Symbol {
			return entry(item, kind, cmp.Or(item.Get(detail).String(), item.String()), nil)
		}))
	}
	if v.Site(n).Shape == nil {
		return nil
	}
	switch n.Name() {
	case "inputs", "secrets":
		if v.Site(n).Role() != schema.SecretsRole {
			return section(Parameter, "type")
		}
	case "outputs":
		return section(Output, "value")
	case "env":
		return section(Variable, "")
	case "services":
		return section(Service, "image")
	case "strategy":
		return parts(v, n)
	case "matrix":
		return section(MatrixKey, "")
	case "steps", "parallel":
		return children(n, func(item *syntax.Node) []Symbol { return step(v, v.Site(item)) })
	}
	return nil
}

func step(v *workspace.View, site *workflow.Site) []Symbol {
	if site.Step == nil || site.Step.Node != site.Node {
		return nil
	}
	n := site.Node
	s := Symbol{Span: n.Entry(), Head: n.Written(), Name: cmp.Or(oneLine(site.Step.Title()), "step"), Kind: Step}
	if id := oneLine(site.Step.ID); id != s.Name {
		s.Detail = id
	}
	if title := cmp.Or(n.Get("name"), n.Get("id"), n.Get("uses"), n.Get("run")); title != nil && !title.Copied {
		s.Head = title.Head()
	}
	s.Children = children(n, func(item *syntax.Node) []Symbol {
		if item.Name() != "parallel" {
			return nil
		}
		return part(v, item)
	})
	return []Symbol{s}
}

// Located is a symbol outside its tree.
type Located struct {
	*Symbol
	Path      string
	Container string // the name of the symbol above it
}

// Flat returns all symbols of a file, parents first.
func Flat(v *workspace.View) (all []Located) {
	var add func(symbols []Symbol, container string)
	add = func(symbols []Symbol, container string) {
		for i := range symbols {
			all = append(all, Located{&symbols[i], v.Path, container})
			add(symbols[i].Children, symbols[i].Name)
		}
	}
	add(Symbols(v), "")
	return all
}
