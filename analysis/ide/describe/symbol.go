package describe

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// Summary says in a few words what a symbol is or holds.
func Summary(s *workflow.Symbol) string {
	var summary string
	switch {
	case s.Param != nil:
		summary = Traits(s.Param)
	case s.Kind == workflow.Builtin, s.Kind == workflow.PayloadField, s.Kind == workflow.Input:
		summary = s.Kinds.String()
	case s.Kind == workflow.MatrixKey:
		summary = strings.Join(MatrixValues(s), ", ")
	case len(s.Defs) == 0:
	case s.Defs[0].Writer != nil:
		summary = "set by " + s.Defs[0].Writer.Title()
	case s.Kind == workflow.StepID:
		summary = action(s.Step)
	case s.Kind == workflow.JobID:
		summary = s.Job.Node.Get("name").String()
	default:
		summary = s.Defs[0].Node.String()
	}
	if summary == "" {
		return s.Kind.String()
	}
	return plain.Clip(summary, maxSummary*2/3)
}

// action says what a step does, to one who knows its id.
func action(step *workflow.Step) string {
	for _, key := range []string{"name", "uses", "run"} {
		if line, _, _ := strings.Cut(strings.TrimSpace(step.Node.Get(key).String()), "\n"); line != "" {
			return plain.Clip(line, maxSummary)
		}
	}
	return ""
}

// MatrixValues lists the distinct values that are written for a matrix key.
func MatrixValues(s *workflow.Symbol) (values []string) {
	for _, cell := range s.Cells[:min(len(s.Cells), schema.MaxMatrixJobs)] {
		if value := plain.Clip(cell.Value.String(), maxSummary); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// Symbol describes what a name stands for, to follow a line that names it. The values of a matrix key are left out.
func Symbol(f *workflow.File, s *workflow.Symbol) (text rich.Text) {
	switch {
	case s.Param != nil:
		return Param(s.Param)
	case s.Kind == workflow.PayloadField:
		return text.Say(rich.Plain("A field of the payload of the event that started the run.")).Say(labelled("Values", distinct(s.Values()))...)
	case s.Property != nil:
		return text.Say(rich.Prose(s.Property.Doc)).Say(labelled("Values", s.Values())...)
	case len(s.Defs) == 0, s.Kind == workflow.MatrixKey:
		return nil
	case s.Kind == workflow.JobID:
		return job(s.Job)
	case s.Kind == workflow.StepID:
		return text.Say(rich.Plain(action(s.Step))).Say(labelled("Outputs", outputs(&s.Step.Outputs, s.Step.Target))...)
	case s.Kind == workflow.Input, s.Kind == workflow.Secret, s.Kind == workflow.Output:
		param := workflow.ParamOf(s.Defs[0].Node)
		var options []string
		for _, option := range s.Defs[0].Node.Get("options").List() {
			options = append(options, option.Text)
		}
		return Param(&param).Say(labelled("Options", options)...)
	}
	var places []rich.Line
	for _, def := range s.Defs[:min(len(s.Defs), maxListed)] {
		places = append(places, definition(f, def))
	}
	if len(places) == 1 {
		return text.Say(places[0]...)
	}
	return text.List(places)
}

func definition(f *workflow.File, def workflow.Def) rich.Line {
	line := f.Lines.Line(def.Start) + 1
	if def.Writer != nil {
		return rich.Line{rich.Plain(fmt.Sprintf("Written on line %d, by the step ", line)), rich.Code(plain.Clip(def.Writer.Title(), maxSummary))}
	}
	value := def.Node
	if image := value.Get("image"); image != nil {
		value = image
	}
	if value.String() == "" {
		return rich.Line{rich.Plain(fmt.Sprintf("Defined on line %d.", line))}
	}
	return rich.Line{rich.Plain(fmt.Sprintf("Defined on line %d as ", line)), rich.Code(plain.Clip(value.Text, 2*maxSummary))}
}

func job(j *workflow.Job) rich.Text {
	var needs []string
	for _, need := range j.Needs {
		needs = append(needs, need.ID)
	}
	var facts []rich.Line
	add := func(line rich.Line) {
		if line != nil {
			facts = append(facts, line)
		}
	}
	for _, key := range [][2]string{{"uses", "Calls"}, {"runs-on", "Runs on"}, {"if", "Runs if"}} {
		var values []string
		for _, value := range j.Node.Get(key[0]).List() {
			values = append(values, plain.Clip(value.Text, 2*maxSummary))
		}
		add(labelled(key[1], values))
	}
	if legs := j.Legs(); len(legs) > 1 {
		add(rich.Line{rich.Plain(fmt.Sprintf("Matrix: %d jobs", len(legs)))})
	}
	add(labelled("Needs", needs))
	add(labelled("Outputs", outputs(&j.Outputs, j.Target)))
	return rich.Text{}.Say(rich.Plain(plain.Clip(j.Node.Get("name").String(), maxSummary))).List(facts)
}

func outputs(own *workflow.Table, target workflow.Target) (names []string) {
	for _, s := range own.All {
		names = append(names, s.Name)
	}
	if target.Interface != nil {
		for _, output := range target.Outputs {
			names = append(names, output.Name)
		}
	}
	return names
}

func distinct(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
