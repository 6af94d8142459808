package plan

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"workflowls/internal/plain"
)

// Text lays the plan out for people, with or without the steps.
func (p *Plan) Text(steps bool) string {
	w := writer{steps: steps}
	w.line("", "Event: "+p.Event.String())
	var stopped plain.Table
	var others []string
	counts := map[Status]int{}
	for _, workflow := range p.Workflows {
		switch counts[workflow.Status]++; {
		case !workflow.listens:
			others = append(others, path.Base(workflow.File))
		case workflow.Status == Skipped:
			stopped.Add(path.Base(workflow.File), workflow.Reason)
		default:
			w.workflow(workflow)
		}
	}
	if counts[Skipped] > len(others) {
		w.WriteString("\nStopped by a filter:\n")
		stopped.Write(&w.Builder, "  ")
	}
	if others != nil {
		w.WriteByte('\n')
		w.line("", "Not on "+p.Event.Name+": "+strings.Join(others, ", "))
	}
	w.runners(p.Runners)
	fmt.Fprintf(&w, "\nWorkflows that start: %d of %d", counts[Runs], len(p.Workflows))
	if counts[Unknown] > 0 {
		fmt.Fprintf(&w, "; %d more may", counts[Unknown])
	}
	if counts[Fails] > 0 {
		fmt.Fprintf(&w, "; GitHub refuses %d", counts[Fails])
	}
	return w.String() + ".\n"
}

type writer struct {
	strings.Builder
	steps bool
}

func (w *writer) line(indent, text string) { w.WriteString(indent + plain.Printable(text) + "\n") }

// item writes a job or a step after its status.
func (w *writer) item(indent string, status Status, text string, details ...string) {
	if details = slices.DeleteFunc(details, func(d string) bool { return d == "" }); len(details) > 0 {
		text += "  (" + strings.Join(details, "; ") + ")"
	}
	w.line(indent, fmt.Sprintf("%-7s  %s", status, text))
}

// nested is the indentation that puts a line under the text of an item.
const nested = "         "

func (w *writer) workflow(workflow Workflow) {
	title := path.Base(workflow.File)
	if workflow.Name != "" {
		title += " (" + workflow.Name + ")"
	}
	title += map[Status]string{Runs: " starts", Unknown: " may start: ", Fails: " fails: "}[workflow.Status]
	w.WriteByte('\n')
	w.line("", title+workflow.Reason)
	w.jobs("  ", workflow.Jobs)
}

func (w *writer) jobs(indent string, jobs []*Job) {
	for _, job := range jobs {
		title, alone := job.ID, len(job.Runs) == 1 && job.Runs[0].Matrix.Keys() == nil
		if job.Calls != "" {
			title += " calls " + strings.TrimPrefix(job.Calls, ".github/workflows/")
		}
		if alone {
			title += job.Runs[0].place()
		}
		w.item(indent, job.Status, title, job.size, job.Reason)
		for i, run := range job.Runs {
			if !alone {
				w.line(indent+nested, fmt.Sprintf("#%d %s%s", i+1, run.Name, run.place()))
			}
			if run.Note != "" {
				w.line(indent+nested, run.Note)
			}
			w.jobs(indent+nested, run.Jobs)
		}
		if w.steps && len(job.Runs) > 0 {
			for i := range job.Runs[0].Steps {
				w.step(indent+nested, job.Runs, i)
			}
		}
	}
}

// place says on what runner, or with what inputs, a job runs.
func (r *Run) place() string {
	if r.Runner != "" {
		return " on " + r.Runner
	}
	var inputs []string
	for _, name := range slices.Sorted(maps.Keys(r.Inputs)) {
		if value := r.Inputs[name]; value.Text() != "" {
			inputs = append(inputs, name+"="+plain.Clip(shown(value), 40))
		}
	}
	if inputs == nil {
		return ""
	}
	return " with " + plain.Clip(strings.Join(inputs, ", "), 200)
}

// step writes one line for a step in all the runs of its job.
func (w *writer) step(indent string, runs []*Run, index int) {
	first := runs[0].Steps[index]
	numbers, reasons := map[Status][]int{}, map[Status]string{}
	for i, run := range runs {
		if index >= len(run.Steps) {
			break
		}
		step := run.Steps[index]
		if numbers[step.Status], reasons[step.Status] = append(numbers[step.Status], i+1), step.Reason; step.Name != first.Name {
			first.Name = first.written
		}
	}
	name := plain.Clip(first.Name, 80)
	if len(numbers) == 1 {
		w.item(indent, first.Status, name, first.Reason)
		return
	}
	var details []string
	for _, status := range []Status{Runs, Unknown, Skipped} {
		if numbers[status] != nil {
			details = append(details, string(status)+" in #"+ranges(numbers[status]))
		}
	}
	if reasons[Unknown] != "" {
		reasons[Skipped] = reasons[Unknown]
	}
	w.item(indent, "some", name, append(details, reasons[Skipped])...)
}

// ranges writes rising numbers as "1-4,9".
func ranges(numbers []int) string {
	return strings.Join(plain.Ranges(numbers, strconv.Itoa, "-", 2), ",")
}

func (w *writer) runners(runners []Runner) {
	if len(runners) == 0 {
		return
	}
	var table plain.Table
	for _, r := range runners {
		var counts []string
		if r.Jobs > 0 {
			counts = append(counts, strconv.Itoa(r.Jobs))
		}
		if r.Maybe > 0 {
			counts = append(counts, "up to "+strconv.Itoa(r.Maybe))
		}
		if r.Unknown {
			counts = append(counts, "an unknown number")
		}
		table.Add(r.Labels, strings.Join(counts, " + "))
	}
	w.WriteString("\nJobs on each runner:\n")
	table.Write(&w.Builder, "  ")
}
