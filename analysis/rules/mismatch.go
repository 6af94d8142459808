package rules

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// mismatch is a part of an `exclude` or `include` entry that no value of its axis fits.
type mismatch struct {
	*syntax.Node
	path   string
	values []expr.Value // what the axis has at that path
}

// mismatches returns the innermost such parts of an entry. It leaves out whatever an expression has a say in.
func (p *Pass) mismatches(m *workflow.Matrix, entry *matrix.Entry) (all []mismatch) {
	for _, cell := range entry.Cells {
		axis := m.Axis(cell.Key)
		if axis < 0 || p.holdsExpression(cell.Node) || p.holdsExpression(m.Axes[axis].Node) {
			continue
		}
		whole := mismatch{Node: cell.Node, path: cell.Key}
		for _, candidate := range m.Axes[axis].Cells {
			whole.values = append(whole.values, candidate.Value)
		}
		all = append(all, p.narrow(whole)...)
	}
	return all
}

func (p *Pass) fits(pattern *syntax.Node, values []expr.Value) bool {
	wanted := p.Evaluator().Node(pattern)
	return slices.ContainsFunc(values, func(v expr.Value) bool { return matrix.Matches(wanted, v).MayBe(true) })
}

func (p *Pass) narrow(whole mismatch) (parts []mismatch) {
	if len(whole.values) == 0 || p.fits(whole.Node, whole.values) {
		return nil
	}
	for _, item := range whole.Entries() {
		part := mismatch{Node: item, path: whole.path + "." + item.Name()}
		for _, value := range whole.values {
			if value.Is(schema.Object) {
				part.values = append(part.values, value.Get(expr.String(item.Name())))
			}
		}
		parts = append(parts, p.narrow(part)...)
	}
	if parts == nil {
		return []mismatch{whole}
	}
	return parts
}

func (x mismatch) all(kinds schema.Kinds) bool {
	return !slices.ContainsFunc(x.values, func(v expr.Value) bool { return !v.Is(kinds) })
}

// texts lists the distinct scalars among the values.
func (x mismatch) texts() (texts []string) {
	seen := map[string]bool{"": true}
	for _, v := range x.values {
		if v.Is(schema.Scalar) && !seen[v.Text()] {
			seen[v.Text()], texts = true, append(texts, v.Text())
		}
	}
	return texts
}

// meansAnyOf reports whether this is a list of which an item alone would fit.
func (p *Pass) meansAnyOf(x mismatch) bool {
	return x.IsList() && slices.ContainsFunc(x.Items, func(item *syntax.Node) bool { return p.fits(item, x.values) })
}

// explainSlip ends a finding with the slip that keeps an entry from matching, and its fix. It reports whether it found one.
func (p *Pass) explainSlip(d *Diagnostic, entry *matrix.Entry, all []mismatch) bool {
	x := all[0]
	mend := func(title string, edits []edit.Edit) {
		if len(all) == 1 {
			d.Offer(title, edits)
		}
	}
	text := expr.FromScalar(x.Node).Text()
	twin := slices.IndexFunc(x.values, func(v expr.Value) bool {
		return x.IsScalar() && v.Is(schema.Scalar) && strings.EqualFold(v.Text(), text)
	})
	switch best, near := p.Slip(text, x.texts()); {
	case p.meansAnyOf(x) && len(x.Items) == 1:
		d.Message += fmt.Sprintf("%q is written as a list here, but the axis holds no such list", x.path)
		d.Repair("Take the value out of the list", p.splitEntry(entry.Node, all))
	case p.meansAnyOf(x):
		d.Message += fmt.Sprintf("a list under %q does not mean \"any of\"; write one entry for each value", x.path)
		d.Repair("Write one entry for each value", p.splitEntry(entry.Node, all))
	case twin >= 0:
		d.Message += fmt.Sprintf("%s is %s here, and %s in the axis %q", text, x.Kind.Phrase(), x.values[twin].Kinds().Phrase(), x.path)
		mend("Change to "+x.values[twin].String(), edit.Value(x.Node, x.values[twin].String()))
	case x.Kind == schema.String && near:
		d.Message += fmt.Sprintf("%q has no value %q; did you mean %q?", x.path, clip(text), clip(best))
		mend(fmt.Sprintf("Change to %q", best), edit.Set(p.Document, x.Node, best))
	default:
		return false
	}
	return true
}

// maxSplit bounds how many entries a fix makes of one.
const maxSplit = 64

// splitEntry writes an entry once for each combination of the items of its lists, if all of them fit.
func (p *Pass) splitEntry(entry *syntax.Node, lists []mismatch) []edit.Edit {
	source := entry.Written().In(p.Text)
	if entry.Copied || strings.ContainsAny(source, "&*!") {
		return nil
	}
	variants := [][]edit.Edit{nil}
	for _, x := range lists {
		if !p.meansAnyOf(x) || strings.Contains(x.Entry().In(p.Text), "#") || len(variants)*len(x.Items) > maxSplit {
			return nil
		}
		var next [][]edit.Edit
		for _, variant := range variants {
			for _, item := range x.Items {
				if !p.fits(item, x.values) || item.IsBlockScalar() || item.Len() == 0 {
					return nil
				}
				span := syntax.Span{Start: x.Key.End, End: x.End}.Shift(-entry.Start)
				next = append(next, slices.Concat(variant, edit.Replace(span, ":"+p.asValueOf(x.Node, item))))
			}
		}
		variants = next
	}
	texts := make([]string, len(variants))
	for i, variant := range variants {
		texts[i] = edit.Apply(source, variant)
	}
	if edit.InFlow(entry) {
		return edit.Replace(entry.Span, strings.Join(texts, ", "))
	}
	dash := "-" + strings.Repeat(" ", max(1, p.Lines.Column(entry.Start)-p.Lines.Column(entry.Parent.Start)-1))
	return edit.Replace(entry.Span, strings.Join(texts, p.Lines.Break()+strings.Repeat(" ", p.Lines.Column(entry.Parent.Start))+dash))
}

// asValueOf returns the text that puts an item of a list in the list's own place, after the colon.
func (p *Pass) asValueOf(list, item *syntax.Node) string {
	text := item.In(p.Text)
	switch {
	case item.Style == syntax.Flow && item.IsMap() && !strings.HasPrefix(text, "{"): // the `a: b` of `[a: b]`
		return " {" + text + "}"
	case item.Style != syntax.Block:
		return " " + text
	}
	indent := "\n" + strings.Repeat(" ", p.Lines.Column(list.Key.Start)+edit.Step(p.Document))
	return p.Lines.Break() + indent[1:] + strings.ReplaceAll(text, "\n"+strings.Repeat(" ", p.Lines.Column(item.Start)), indent)
}
