package plan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// MatrixTable is the jobs of one matrix, in GitHub's order.
type MatrixTable struct {
	Job     *workflow.Job
	Summary string
	Count   *float64 // nil if it is not known
	Columns []string
	Rows    []Row // empty if the jobs cannot be listed
}

// Row is one job of a matrix.
type Row struct {
	Name   string   `json:"name"`
	Values []string `json:"values"` // by column; empty for a key that the job lacks

	leg *matrix.Leg
}

// MatrixTables is the matrices of a workflow.
type MatrixTables []MatrixTable

// Matrices lists the matrix of the job with that id, or without one, all of a file's.
func Matrices(f *workflow.File, id string) (MatrixTables, error) {
	var tables MatrixTables
	var ids []string
	for _, job := range f.Jobs {
		if ids = append(ids, job.ID); job.Matrix != nil && (id == "" || job == f.Job(id)) {
			tables = append(tables, tableOf(f, job))
		}
	}
	if id != "" && f.Job(id) == nil {
		return nil, fmt.Errorf("there is no job %q; the jobs are %s", id, plain.Clip(strings.Join(ids, ", "), 200))
	}
	return tables, nil
}

// Summary says in a few words what a job's matrix makes.
func Summary(m *workflow.Matrix) string {
	switch {
	case len(m.Faults) > 0:
		return "invalid matrix"
	case m.Count > schema.MaxMatrixJobs:
		return fmt.Sprintf("%s, over GitHub's limit of %d", m.Size(), schema.MaxMatrixJobs)
	}
	return m.Size()
}

// refusal returns why GitHub does not run a matrix, or "".
func refusal(m *workflow.Matrix) string {
	switch {
	case len(m.Faults) > 0:
		return Summary(m) + ": " + m.Faults[0].Message
	case m.Count > schema.MaxMatrixJobs:
		return Summary(m)
	}
	return ""
}

// whyUnknown names what keeps a matrix from being counted.
func whyUnknown(e *workflow.Evaluator, m *workflow.Matrix) string {
	if names := unknowns(e, m.Node); names != "" && !m.TooHard {
		return m.Size() + ", as the matrix depends on " + names
	}
	return m.Size()
}

func tableOf(f *workflow.File, job *workflow.Job) MatrixTable {
	m := job.Matrix
	t := MatrixTable{Job: job, Summary: Summary(m), Columns: []string{}, Rows: []Row{}}
	switch {
	case len(m.Faults) > 0:
		t.Summary = refusal(m)
		return t
	case !m.Known:
		t.Summary = whyUnknown(f.Evaluator(), m)
		return t
	}
	if m.Count <= matrix.MaxExact {
		t.Count = &m.Count
	}
	columns := make(map[*workflow.Symbol]int, len(job.MatrixKeys.All))
	for i, key := range job.MatrixKeys.All {
		t.Columns, columns[key] = append(t.Columns, key.Name), i
	}
	for _, leg := range m.Legs {
		row := Row{f.LegName(job, leg), make([]string, len(t.Columns)), leg}
		for _, cell := range leg.Cells {
			row.Values[columns[job.MatrixKeys.Find(cell.Key)]] = shown(cell.Value)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// shown gives a value as people write it, with `?` for one that is not known.
func shown(v expr.Value) string {
	switch {
	case !v.Is(schema.Any):
		return "?"
	case v.Is(schema.String) && v.Text() != "":
		return v.Text()
	}
	return v.String()
}

// Text lays the tables out for people.
func (tables MatrixTables) Text() string {
	if len(tables) == 0 {
		return "There is no matrix here.\n"
	}
	var out strings.Builder
	for i, t := range tables {
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintln(&out, plain.Printable(t.Job.ID+": "+t.Summary))
		if len(t.Rows) == 0 {
			continue
		}
		var table plain.Table
		table.Add(slices.Concat([]string{"#", "Name"}, t.Columns)...)
		for n, row := range t.Rows {
			cells := []string{strconv.Itoa(n + 1), row.Name}
			for _, value := range row.Values {
				cells = append(cells, plain.Clip(value, 80))
			}
			table.Add(cells...)
		}
		table.Write(&out, "  ")
	}
	return out.String()
}

// Leg is a job's name and matrix values, as JSON output has them.
type Leg struct {
	Name    string     `json:"name"`
	Matrix  expr.Value `json:"matrix"`
	Unknown []string   `json:"unknown,omitempty"` // the keys whose null stands for a value that is not known
}

func legOf(name string, leg *matrix.Leg) Leg {
	l := Leg{Name: name, Matrix: expr.Null}
	if leg == nil {
		return l
	}
	l.Matrix = leg.Value()
	for _, cell := range leg.Cells {
		if !cell.Value.IsKnown() {
			l.Unknown = append(l.Unknown, cell.Key)
		}
	}
	return l
}

// MarshalJSON maps each job's id to its legs. It is written by hand, as a Go map would lose the jobs' order.
func (tables MatrixTables) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, t := range tables {
		var legs []Leg
		for _, row := range t.Rows {
			legs = append(legs, legOf(row.Name, row.leg))
		}
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(expr.String(t.Job.ID).JSON() + ":")
		if err := encoder.Encode(legs); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}
