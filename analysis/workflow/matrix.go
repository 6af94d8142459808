package workflow

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Matrix is a job's matrix with the jobs that it makes.
type Matrix struct {
	matrix.Matrix
	*matrix.Expansion
	Node   *syntax.Node // the value of `matrix`, or of a `strategy` that is one expression
	Faults []MatrixFault

	hiddenKeys bool // an expression may add keys
}

// MatrixFault is a reason why GitHub refuses a matrix. Written values of the wrong kind are left to the schema.
type MatrixFault struct {
	*syntax.Node
	Message string
	Stray   *matrix.Cell // set for a key of `exclude` that names no axis
}

// Matrix reads and expands a job's matrix under the evaluator's assumptions. It returns nil if there is none.
func (e *Evaluator) Matrix(job *Job) *Matrix {
	strategy := job.Node.Get("strategy")
	whole := &matrix.Cell{Key: "matrix", Node: strategy.Get("matrix")}
	if e.Site(strategy).Template != nil {
		if whole.Node, whole.Value = strategy, e.Node(strategy).Get(expr.String("matrix")); whole.Value.Is(schema.Null) {
			return nil
		}
	} else if whole.Node.IsScalar() {
		whole.Value = e.Node(whole.Node)
	}
	if e.Site(whole.Node).Shape == nil {
		return nil
	}
	m := &Matrix{Node: whole.Node}
	keys, complete := m.parts(e, whole, schema.Object, `"matrix"`)
	m.hiddenKeys = !complete || !e.Intact(strategy)
	for _, key := range keys {
		items, complete := m.parts(e, key, schema.Array, `"`+key.Key+`"`)
		switch key.Key {
		case "include":
			m.Include, complete = m.entries(e, key.Key, items, complete)
			m.hiddenKeys = m.hiddenKeys || !complete
		case "exclude":
			m.Exclude, complete = m.entries(e, key.Key, items, complete)
		default:
			m.addAxis(key, items, complete)
		}
		m.Computed = m.Computed || !complete
	}
	m.Computed = m.Computed || m.hiddenKeys
	if complete && e.Intact(strategy) {
		m.checkAxes()
	}
	m.Expansion = m.Expand()
	return m
}

func (m *Matrix) fault(at *syntax.Node, format string, args ...any) *MatrixFault {
	m.Faults = append(m.Faults, MatrixFault{Node: at, Message: fmt.Sprintf(format, args...)})
	return &m.Faults[len(m.Faults)-1]
}

// parts is members for a place where GitHub takes only that kind.
func (m *Matrix) parts(e *Evaluator, whole *matrix.Cell, kind schema.Kinds, what string) ([]*matrix.Cell, bool) {
	_, literal := e.Literal(whole.Node)
	if found := whole.Value.Kinds(); whole.Node.IsScalar() && !literal && !found.Has(kind) {
		fault := m.fault(whole.Node, "%s must be %s, and this expression gives %s", what, kind.Phrase(), found.Phrase())
		if found.Has(schema.String) {
			fault.Message += "; fromJSON() reads JSON text"
		}
	}
	return e.members(whole, kind)
}

func (m *Matrix) addAxis(key *matrix.Cell, items []*matrix.Cell, complete bool) {
	if !complete {
		items = append(items, &matrix.Cell{Value: expr.Unknown(schema.Any), Node: key.Node})
	} else if len(items) == 0 {
		m.fault(key.Node, "the axis %q has no values", key.Key)
	}
	for _, item := range items {
		item.Key = key.Key
	}
	m.Axes = append(m.Axes, &matrix.Axis{Key: key.Key, Cells: items, Node: key.Node})
}

func (m *Matrix) entries(e *Evaluator, list string, items []*matrix.Cell, complete bool) (entries []*matrix.Entry, _ bool) {
	what := "an entry of " + list
	for _, item := range items {
		cells, whole := m.parts(e, item, schema.Object, what)
		if whole && len(cells) == 0 {
			m.fault(item.Node, "this entry of %s is empty", list)
		}
		entries, complete = append(entries, &matrix.Entry{Cells: cells, Node: item.Node}), complete && whole
	}
	return entries, complete
}

// checkAxes finds the faults that show only when all axes are known.
func (m *Matrix) checkAxes() {
	if len(m.Axes)+len(m.Include) == 0 && !m.hiddenKeys {
		m.fault(m.Node, "this matrix has no axis and no include entry")
	}
	if len(m.Exclude) == 0 || !m.Affordable() {
		return
	}
	for _, entry := range m.Exclude {
		for _, cell := range entry.Cells {
			if m.Axis(cell.Key) < 0 {
				m.fault(cell.Node, "exclude names %q, which is no axis of this matrix", cell.Key).Stray = cell
			}
		}
	}
}

func (f *File) readMatrix(job *Job) {
	m := f.Evaluator().Matrix(job)
	if job.Matrix = m; m == nil {
		job.MatrixKeys.open = job.Node != nil && !f.Intact(job.Node) && job.Node.Get("strategy") != nil
		return
	}
	job.MatrixKeys.open = m.hiddenKeys
	for _, axis := range m.Axes {
		s := f.declareMatrixKey(&job.MatrixKeys, axis.Key, axis.Node)
		for _, cell := range axis.Cells {
			f.addMatrixValue(s, cell)
		}
	}
	for _, entry := range m.Include {
		for _, cell := range entry.Cells {
			f.addMatrixValue(f.declareMatrixKey(&job.MatrixKeys, cell.Key, cell.Node), cell)
		}
	}
	for _, entry := range m.Exclude {
		f.referExcluded(entry.Node, nil, namespace(f.Site(m.Node), MatrixKey, &job.MatrixKeys))
	}
	m.summarize(&job.MatrixKeys)
}

// declareMatrixKey declares the key of a value, which has a definition unless an expression made it.
func (f *File) declareMatrixKey(t *Table, key string, value *syntax.Node) *Symbol {
	var s *Symbol
	if value.Name() == key {
		s = f.define(t, MatrixKey, value.Key, value)
	} else {
		s = f.declare(t, MatrixKey, key, f.Site(value))
	}
	if s.Cells == nil {
		s.Kinds = schema.Null
	}
	return s
}

func (f *File) addMatrixValue(s *Symbol, cell *matrix.Cell) {
	if s.Cells == nil {
		s.Kinds = 0
	}
	s.Cells, s.Kinds = append(s.Cells, cell), s.Kinds|cell.Value.Kinds()
	if !cell.Value.Kinds().Has(schema.Object) {
		return
	}
	nested, complete := f.Evaluator().members(cell, schema.Object)
	s.members.open = s.members.open || !complete
	for _, cell := range nested {
		f.addMatrixValue(f.declareMatrixKey(&s.members, cell.Key, cell.Node), cell)
	}
}

func (f *File) referExcluded(mapping *syntax.Node, of *Ref, names Namespace) {
	for _, value := range mapping.Entries() {
		if ref := f.refer(value.Key, of, names); ref != nil && ref.Symbol != nil {
			// A list here is a mistake, but its keys are still meant as this key's members.
			for _, item := range slices.Concat([]*syntax.Node{value}, value.List()) {
				f.referExcluded(item, ref, f.Members(ref))
			}
		}
	}
}

// summarize gives each key the values that it takes over all legs.
func (m *Matrix) summarize(keys *Table) {
	counts := make(map[*Symbol]int, len(keys.All))
	used := map[*matrix.Cell]bool{}
	for _, leg := range m.Legs {
		for _, cell := range leg.Cells {
			counts[keys.Find(cell.Key)]++
			used[cell] = true
		}
	}
	for _, s := range keys.All {
		var values []expr.Value
		for _, cell := range s.Cells {
			if m.Legs == nil || used[cell] {
				values = append(values, cell.Value)
			}
		}
		switch {
		case m.hiddenKeys:
			values = append(values, expr.Unknown(schema.Any))
		case m.Legs == nil, counts[s] < len(m.Legs):
			values = append(values, expr.Null)
		}
		s.value = expr.OneOf(values...)
	}
}

// JobName returns the name that GitHub shows for a job in the evaluator's leg, with `?` for what is unknown.
func (e *Evaluator) JobName(job *Job) string {
	base, name := job.ID, job.Node.Get("name")
	if text, ok := e.Literal(name); !ok && name != nil {
		if shown := e.Shown(name); strings.TrimSpace(shown) != "" {
			return shown
		}
	} else if text != "" {
		base = text
	}
	if e.Leg == nil {
		return base
	}
	return e.Leg.Name(base)
}

// LegName returns the name that GitHub shows for one job of a matrix.
func (f *File) LegName(job *Job, leg *matrix.Leg) string {
	return (&Evaluator{File: f, Leg: leg}).JobName(job)
}
