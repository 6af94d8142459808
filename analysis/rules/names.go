package rules

import (
	"iter"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// collectUnresolved finds the references that lead nowhere. It leaves out those in an expression that has
// a louder fault, and text that an alias shares with a place where the name does exist.
func (p *Pass) collectUnresolved() {
	var shared map[syntax.Span]bool
	if len(p.Anchors) > 0 {
		shared = map[syntax.Span]bool{}
		for _, ref := range p.Refs {
			if ref.Symbol != nil && !ref.Hidden && ref.Of != nil {
				shared[ref.Span] = true
			}
		}
	}
	for _, ref := range p.Refs {
		if ref.Symbol != nil && !ref.Hidden || shared[ref.Span] || ref.Of != nil && ref.Of.Hidden {
			continue
		}
		if ref.Expr == nil || ref.Site.Contexts != 0 && !ref.Site.Template.HasError(ref.Expr) {
			p.unresolved = append(p.unresolved, ref)
		}
	}
}

// Unresolved yields the names of one kind that expressions read, and that are not there to be read.
func (p *Pass) Unresolved(kind workflow.Kind) iter.Seq[*workflow.Ref] {
	return func(yield func(*workflow.Ref) bool) {
		for _, ref := range p.unresolved {
			if ref.Holds == kind && ref.Expr != nil && ref.Of != nil && !yield(ref) {
				return
			}
		}
	}
}

// ReportUnknown reports a name that does not exist. Where it may exist unseen, it needs the evidence of a
// near miss; without that, the finding that it returns is a dummy.
func (p *Pass) ReportUnknown(ref *workflow.Ref, format string, args ...any) *Diagnostic {
	if !ref.Open {
		return p.Suggest(p.Report(ref.Span, format, args...), ref.Name, p.Names(ref))
	}
	if best, ok := p.likelyMeant(ref); ok {
		return p.Report(ref.Span, format, args...).Meant(best)
	}
	return &Diagnostic{}
}

// likelyMeant looks for a near miss among the names that are known, then among those that the file reads.
func (p *Pass) likelyMeant(ref *workflow.Ref) (string, bool) {
	if best, ok := p.Slip(ref.Name, p.Names(ref)); ok {
		return best, true
	}
	if p.readings == nil {
		p.readings = map[string]map[string]int{}
		for _, other := range p.unresolved {
			if other.Of != nil {
				p.countReading(other.Of.Path(), other.Name)
			}
		}
	}
	return p.slipAmong(ref.Name, p.readings[strings.ToLower(ref.Of.Path())])
}

func (p *Pass) countReading(object, name string) {
	if object = strings.ToLower(object); p.readings[object] == nil {
		p.readings[object] = map[string]int{}
	}
	p.readings[object][name]++
}

// slipAmong finds the name that word misspells among names that are only known to be read. With so little
// evidence, word must be the only one of its spelling, and have lost or swapped a letter inside.
func (p *Pass) slipAmong(word string, counts map[string]int) (best string, ok bool) {
	if p.comparisons += len(counts); counts[word] > 1 || len(word) < 4 || p.comparisons > maxComparisons {
		return "", false
	}
	for name := range counts {
		lost := len(name) == len(word)+1 && !strings.HasPrefix(name, word) && !strings.HasSuffix(name, word)
		if (lost || len(name) == len(word) && isSwap(word, name)) && (!ok || name < best) {
			if _, isSlip := p.Slip(word, []string{name}); isSlip {
				best, ok = name, true
			}
		}
	}
	return best, ok
}

func isSwap(a, b string) bool {
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i]
		}
	}
	return false
}

// whole returns the end of the access path that starts at n.
func whole(n *expr.Node) *expr.Node {
	for n.Accessed() {
		n = n.Parent
	}
	return n
}

// expectsAbsence reports whether an expression has a plan for a value that is missing: a fallback, or a test.
func expectsAbsence(ref *workflow.Ref) bool {
	for n := whole(ref.Expr); n.Parent != nil; n = n.Parent {
		if op := n.Parent.Op; op == expr.Or || op == expr.And || op == expr.Not || op == expr.Compare || n.Parent.Function != nil && n.Parent.Function.Returns == schema.Bool {
			return true
		}
	}
	return ref.Site.Role() == schema.ConditionRole
}

// hasFallback reports whether `||` offers another value in the place of a missing one.
func hasFallback(ref *workflow.Ref) bool {
	parent := whole(ref.Expr).Parent
	return parent != nil && parent.Op == expr.Or
}
