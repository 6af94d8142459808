package hover

import (
	"fmt"
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/matrix"
	"workflowls/analysis/plan"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// A hover has little room.
const (
	maxRows    = 40
	maxColumns = 8
	maxCell    = 60
	maxNames   = 3 // jobs named in one line
)

// jobs lists the jobs of a matrix under the names that GitHub shows.
func jobs(f *workflow.File, job *workflow.Job) rich.Text {
	m := job.Matrix
	text := rich.Text{}.Say(rich.Code("matrix"), rich.Plain(": "+plan.Summary(m)))
	headings := []string{"Job"}
	for _, s := range job.MatrixKeys.All[:min(len(job.MatrixKeys.All), maxColumns)] {
		headings = append(headings, s.Name)
	}
	var rows [][]rich.Line
	for _, leg := range m.Legs[:min(len(m.Legs), maxRows)] {
		row := []rich.Line{{rich.Plain(plain.Clip(f.LegName(job, leg), 2*maxCell))}}
		for _, key := range headings[1:] {
			row = append(row, cell(leg.Cell(key)))
		}
		rows = append(rows, row)
	}
	text = text.Table(headings, rows)
	if len(m.Legs) > maxRows || rows != nil && len(job.MatrixKeys.All) > maxColumns {
		text = text.Say(rich.Prose("This is a part of the table. `workflowls matrix` prints all of it."))
	}
	return text
}

func cell(c *matrix.Cell) rich.Line {
	switch {
	case c == nil:
		return nil
	case c.Value.Is(schema.String) && c.Value.Text() != "":
		return rich.Line{rich.Code(plain.Clip(c.Value.Text(), maxCell))}
	}
	return shown(c.Value, maxCell)
}

// shown writes a value as an expression would, with what is unknown in words.
func shown(value expr.Value, limit int) (line rich.Line) {
	for i, alternative := range value.Alternatives() {
		if i > 0 {
			line = append(line, rich.Plain(" or "))
		}
		switch {
		case i == maxRows:
			return append(line, rich.Plain("…"))
		case alternative.Is(schema.Any):
			line = append(line, rich.Code(plain.Clip(alternative.String(), limit)))
		default:
			line = append(line, rich.Plain(alternative.String()))
		}
	}
	return line
}

// named counts some jobs of a matrix, and names the first few.
func named(f *workflow.File, job *workflow.Job, legs []*matrix.Leg) string {
	text := fmt.Sprintf("%d of %s", len(legs), plain.Counted(len(job.Legs()), "job", "jobs"))
	for i, leg := range legs {
		switch i {
		case 0:
			text += ": "
		case maxNames:
			return text + "; …"
		default:
			text += "; "
		}
		text += plain.Clip(f.LegName(job, leg), maxCell)
	}
	return text
}

// matrixValue says which jobs have a value, and describes it if it is a runner's label.
func matrixValue(view *workspace.View, site *workflow.Site) (text rich.Text) {
	var legs []*matrix.Leg
	for _, leg := range site.Job.Legs() {
		if slices.ContainsFunc(leg.Cells, func(c *matrix.Cell) bool { return site.Within(c.Node) }) {
			legs = append(legs, leg)
		}
	}
	if legs != nil {
		text = text.Say(rich.Plain("Applies to " + named(view.File, site.Job, legs)))
	}
	if schema.FindLabel(site.Text).IsHosted() {
		text = text.Then(label(view, site.Text))
	}
	return text
}
