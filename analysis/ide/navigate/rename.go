package navigate

import (
	"cmp"
	"fmt"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// Change is the edits of one file.
type Change struct {
	Path  string
	Edits []edit.Edit
}

// Refusal is the error for a rename that would break something.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r *Refusal) Error() string { return "cannot rename: " + r.Message }

// Reason is the kind of a refusal.
type Reason string

// The reasons for which a rename is refused.
const (
	NoName       Reason = "no name"
	NotOurs      Reason = "defined elsewhere"
	InvalidName  Reason = "invalid name"
	Collision    Reason = "collision"
	Capture      Reason = "capture"
	SharedText   Reason = "shared text"
	BrokenLine   Reason = "broken line"
	Computed     Reason = "computed name"
	WholeObject  Reason = "whole object"
	ActionCode   Reason = "action's code"
	OtherFile    Reason = "other file"
	Program      Reason = "program"
	OnlyPrograms Reason = "only programs read it"
	HiddenWrite  Reason = "hidden write"
	InText       Reason = "named in text"
)

// refuse names the line that stands in the way.
func refuse(reason Reason, v *workspace.View, offset int, message string) error {
	return &Refusal{reason, fmt.Sprintf("%s (%s:%d)", message, v.Rel(v.Path), v.Lines.Line(offset)+1)}
}

var errNoName = &Refusal{NoName, "there is no id, key, variable, input, output, secret or anchor here"}

// PrepareRename returns the span of the name at offset, or the Refusal that any new name would meet.
func PrepareRename(v *workspace.View, offset int) (syntax.Span, error) {
	if anchor, span := anchorAt(v, offset); anchor != nil {
		return span, anchorObstacle(v, anchor)
	}
	s := subjectAt(v, offset, inRepository)
	if s == nil {
		return syntax.Span{}, errNoName
	}
	return s.origin.Span, s.obstacle()
}

// Rename returns the changes that give what stands at offset a new name, or a Refusal.
func Rename(v *workspace.View, offset int, name string) ([]Change, error) {
	name = strings.TrimSpace(name)
	if anchor, _ := anchorAt(v, offset); anchor != nil {
		return renameAnchor(v, anchor, name)
	}
	s := subjectAt(v, offset, inRepository)
	if s == nil {
		return nil, errNoName
	}
	if err := s.obstacle(); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.invalid(name), s.conflict(name)); err != nil {
		return nil, err
	}
	var changes []Change
	for _, o := range s.occurrences() {
		if len(changes) == 0 || changes[len(changes)-1].Path != o.Path {
			changes = append(changes, Change{Path: o.Path})
		}
		last := &changes[len(changes)-1]
		last.Edits = append(last.Edits, edit.Edit{Span: o.Span, Text: name})
	}
	return changes, nil
}

// maxID is the longest id of a job or a step that GitHub takes.
const maxID = 99

// invalid refuses a name that cannot stand at all mentions. A valid one needs no quotes or escapes anywhere.
func (s *subject) invalid(name string) error {
	problem := ""
	switch {
	case !expr.IsName(name):
		problem = "a name starts with a letter or `_`, and holds only letters, digits, `-` and `_`"
	case syntax.KindOf(name) != schema.String:
		problem = fmt.Sprintf("YAML does not read `%s` as text", name)
	}
	for _, m := range s.mentions {
		switch kind := m.kind(); {
		case problem != "":
		case m.run != nil && strings.Contains(name, "-"):
			problem = "a script reads this variable, so its name cannot hold `-`"
		case kind == workflow.EnvVariable && isWellKnown(name):
			problem = fmt.Sprintf("`%s` has a meaning of its own for the runner or for common programs", name)
		case kind == workflow.Secret && strings.EqualFold(name, "github_token"):
			problem = fmt.Sprintf("GitHub reserves the secret `%s`", name)
		case kind == workflow.MatrixKey && (name == "include" || name == "exclude") && m.def != nil && m.symbol.Job.MatrixKeys.Find(m.name) == m.symbol:
			problem = fmt.Sprintf("`%s` has a meaning of its own in a matrix", name)
		case kind != workflow.JobID && kind != workflow.StepID:
		case strings.HasPrefix(name, "__"):
			problem = "GitHub reserves ids that start with `__`"
		case len(name) > maxID:
			problem = fmt.Sprintf("an id has at most %d characters", maxID)
		}
	}
	if problem == "" {
		return nil
	}
	return &Refusal{InvalidName, problem}
}

// conflict refuses a name under which some mention, of the subject or of that name, would change its meaning.
func (s *subject) conflict(name string) error {
	for _, m := range s.mentions {
		other := m.lookUp(name)
		if other != nil && !s.includes(m.view, other) && (m.symbol == nil || m.distance(other) <= m.distance(m.symbol)) {
			v, at := m.view, m.Start
			if d := s.declaration(m.view, other); d.Symbol != nil {
				v, at = d.view, d.Defs[0].Start
			}
			return refuse(Collision, v, at, fmt.Sprintf("the %s `%s` already exists", other.Kind, other.Name))
		}
	}
	for _, f := range s.files {
		for m := range named(f.View, name) {
			if s.includes(m.view, m.symbol) || !m.ignoresCase() && m.name != name {
				continue
			}
			if ours := m.lookUp(s.symbols[0].Name); s.includes(m.view, ours) && (m.symbol == nil || m.distance(ours) <= m.distance(m.symbol)) {
				return refuse(Capture, m.view, m.Start, fmt.Sprintf("`%s` is already in use, and would come to mean this %s", m.name, ours.Kind))
			}
		}
	}
	return nil
}
