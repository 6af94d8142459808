package navigate

import (
	"fmt"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// obstacle returns a Refusal if the name may be held somewhere that a rename cannot reach.
func (s *subject) obstacle() error {
	if len(s.symbols) == 0 {
		return s.origin.notOurs()
	}
	for _, m := range s.mentions {
		if err := s.mentionObstacle(m); err != nil {
			return err
		}
	}
	for _, f := range s.files {
		for _, check := range []func(*file) error{s.brokenText, s.aliasedText, s.vagueAccess, s.environmentReaders} {
			if err := check(f); err != nil {
				return err
			}
		}
	}
	for _, d := range s.symbols {
		if err := s.symbolObstacle(d); err != nil {
			return err
		}
	}
	return nil
}

func (m *mention) notOurs() error {
	message := fmt.Sprintf("the %s `%s` is not defined in a workflow or an action of this repository", m.kind(), m.name)
	switch m.kind() {
	case workflow.Builtin, workflow.PayloadField:
		message = fmt.Sprintf("GitHub defines `%s`", m.name)
	case workflow.Variable, workflow.Secret:
		if m.ref.Expr != nil {
			message = fmt.Sprintf("the %s `%s` is named in GitHub's settings, not in this file", m.kind(), m.name)
		}
	}
	return &Refusal{NotOurs, message}
}

func (s *subject) mentionObstacle(m *mention) error {
	d := s.declaration(m.view, m.symbol)
	switch {
	case d.Symbol == nil && (m.symbol != nil || m.ref == nil || m.ref.Open):
		return refuse(SharedText, m.view, m.Start, fmt.Sprintf("this text also serves where `%s` is defined outside the file", m.name))
	case m.ref != nil && m.ref.ViaEvent() && d.Symbol != nil && !d.declaredUnder("workflow_dispatch"):
		return refuse(OtherFile, m.view, m.Start, fmt.Sprintf("`%s` reads an input of the workflow that calls this file", m.ref.Path()))
	case m.exports() && m.name != m.symbol.Name:
		return refuse(Collision, m.view, m.Start, fmt.Sprintf("`%s` and `%s` are one variable on Windows and two elsewhere", m.name, m.symbol.Name))
	case m.def != nil && m.def.Writer != nil && hides(m.def.Writer, fileOf(m.symbol)):
		return refuse(HiddenWrite, m.view, m.Start, "the script that writes it also writes names that it computes")
	case m.assigns && m.passesToProgram():
		return refuse(Program, m.view, m.Start, fmt.Sprintf("a script sets `%s` for a program", m.name))
	}
	return nil
}

// brokenText looks for the name in what could not be read: lines and expressions with errors, and misplaced keys.
func (s *subject) brokenText(f *file) error {
	v, name := f.View, s.origin.name
	for at := range words(v.Text, name) {
		end := at + len(name)
		if f.understands(syntax.Span{Start: at, End: end}) || strings.HasSuffix(v.Text[:at], "-") || strings.HasPrefix(v.Text[end:], "-") {
			continue
		}
		if len(v.Errors) > 0 && isUnread(v, at) || isInUnreadExpression(v, at) {
			return refuse(BrokenLine, v, at, fmt.Sprintf("a line with an error may hold `%s`; mend it first", name))
		}
	}
	return nil
}

func isInUnreadExpression(v *workspace.View, offset int) bool {
	site := v.Site(v.At(offset))
	switch {
	case !site.IsScalar():
		return false
	case site.Template == nil:
		return site.Shape == nil && (strings.Contains(site.Text, "${{") || site.Name() == "if" || site.Name() == "run")
	}
	e := site.Template.ExpressionAt(site.Index(offset))
	return e != nil && e.Err != nil
}

// aliasedText looks for an alias that repeats one of the mentions where it is not a name at all.
func (s *subject) aliasedText(f *file) error {
	v := f.View
	if len(v.Anchors) == 0 {
		return nil
	}
	edited, understood := map[syntax.Span]bool{}, map[*syntax.Node]bool{}
	for _, m := range s.mentions {
		if m.view.Path == v.Path {
			edited[m.node.Span], understood[m.node] = true, true
		}
	}
	for _, n := range v.Nodes {
		if n.IsScalar() && edited[n.Span] && !understood[n] {
			place := n
			for place.Copied && place.Alias() == "" {
				place = place.Parent
			}
			return refuse(SharedText, v, place.Written().Start, fmt.Sprintf("through an alias, `%s` also stands where it means something else", s.origin.name))
		}
	}
	return nil
}

func (s *subject) symbolObstacle(d declared) error {
	v := d.view
	switch d.Kind {
	case workflow.JobID:
		return comparedJobID(d)
	case workflow.MatrixKey:
		if at := computedPart(d); at != nil {
			return refuse(Computed, v, at.Start, fmt.Sprintf("an expression makes part of this matrix, and may hold `%s`", d.Name))
		}
		return readByCallee(d, d.Job.Steps, nil, "matrix."+d.Name)
	case workflow.Service:
		if at := hostName(d); at != nil {
			return refuse(InText, v, at.Start, fmt.Sprintf("`%s` is also the service's host name, which this text may hold", d.Name))
		}
		return readByCallee(d, d.Job.Steps, nil, "job.services."+d.Name)
	case workflow.StepOutput:
		return writtenByProgram(d)
	case workflow.Input, workflow.Secret, workflow.Output:
		return s.interfaceObstacle(d)
	}
	return nil
}

// comparedJobID looks for the id as a string beside `github.job`.
func comparedJobID(d declared) error {
	for _, ref := range d.view.Refs {
		if ref.Site.Job != d.Job || ref.Expr == nil || ref.Expr.Parent == nil || !ref.Is("github.job") {
			continue
		}
		for n := range ref.Expr.Parent.All() {
			if n.IsString() && n.Parent.Op != expr.Index && holdsWord(strings.ToLower(n.Value.Text()), strings.ToLower(d.Name)) {
				return refuse(InText, d.view, ref.Start, "an expression compares `github.job` with this id")
			}
		}
	}
	return nil
}

// computedPart returns an expression that may give the matrix this key, or exclude jobs by it.
func computedPart(d declared) *syntax.Node {
	matrix := d.Job.Matrix.Node
	if d.view.Siblings(d.Symbol).Open {
		return matrix
	}
	for _, cell := range d.Cells {
		if cell.Node.Name() != cell.Key && !cell.Node.Parent.IsList() {
			return cell.Node
		}
	}
	for _, entry := range matrix.Get("exclude").List() {
		if d.view.Site(entry).Template != nil {
			return entry
		}
	}
	return nil
}

// hostName returns text that may address a service by name, as only other containers can.
func hostName(d declared) *syntax.Node {
	job := d.Job.Node
	places := []*syntax.Node{job.Get("services")}
	if job.Get("container") != nil {
		places = append(places, d.view.Root.Get("env"), job.Get("env"), job.Get("container"), job.Get("steps"))
	}
	for _, place := range places {
		for n := range values(place) {
			if n.Within(d.Defs[0].Node) || n.Name() == "image" || n.Name() == "name" || n.Name() == "uses" {
				continue
			}
			for range plainWords(d.view, n, d.Name) {
				return n
			}
		}
	}
	return nil
}

// readByCallee looks for an access path in the local actions and workflows that run with this file's contexts.
func readByCallee(d declared, steps []*workflow.Step, jobs []*workflow.Job, path string) error {
	for _, callee := range callees(d.view, steps, jobs) {
		// A callee's index stops where a path leaves what that file knows, so this reads the expressions.
		for _, t := range callee.Templates {
			for _, e := range t.Exprs {
				for n := range e.Tree.All() {
					if spells(n, path) {
						return refuse(OtherFile, callee, t.Source(n.Span).Start, fmt.Sprintf("a file that runs as part of this one reads `%s` too", path))
					}
				}
			}
		}
	}
	return nil
}

// callees returns the local files that some steps and jobs use, directly or not.
func callees(v *workspace.View, steps []*workflow.Step, jobs []*workflow.Job) (all []*workspace.View) {
	seen := map[string]bool{v.Path: true}
	add := func(call *workflow.Call) {
		if path := call.Target.Path; !seen[path] {
			seen[path] = true
			if callee := v.Callee(call); callee != nil {
				all = append(all, callee)
			}
		}
	}
	for next := 0; ; next++ {
		for _, step := range steps {
			add(&step.Call)
		}
		for _, job := range jobs {
			add(&job.Call)
		}
		if next == len(all) {
			return all
		}
		steps, jobs = all[next].Steps, all[next].Jobs
	}
}

// spells reports whether an expression is the access path, case ignored.
func spells(n *expr.Node, path string) bool {
	dot := strings.LastIndexByte(path, '.')
	if name, _, ok := n.Member(); !ok || !strings.EqualFold(name, path[dot+1:]) || (dot < 0) != (n.Op == expr.Context) {
		return false
	}
	return dot < 0 || spells(n.Args[0], path[:dot])
}
