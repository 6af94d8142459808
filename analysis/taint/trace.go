package taint

import (
	"slices"
	"strings"

	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// analysis is what the traces of one scenario share.
type analysis struct {
	Scenario
	callees map[string]*trace // by path; nil while it is being traced
	depth   int               // of calls; 0 in the file that is checked
}

// trace is one reading of one file.
type trace struct {
	*workspace.View
	*analysis
	guards   *Guards
	isCallee bool

	defined  map[*syntax.Node]flows // the values under `env`, `with` and `matrix`
	outputs  map[*syntax.Node]named // of each job and step; under the root, the file's own
	exported named                  // what the current job has written to GITHUB_ENV so far
	steps    flows                  // all outputs of its steps so far
	outerEnv flows                  // all that its own `env` and the workflow's hold
	traced   map[*workflow.Job]bool

	hits []hit
	seen map[summaryKey]bool
}

// named holds flows by name in lower case, and under `*` those of all names.
type named map[string]flows

func (n named) add(name string, f flows) {
	name = strings.ToLower(name)
	n[name], n["*"] = n[name].with(f), n["*"].with(f)
}

// hit is a flow at a sink.
type hit struct {
	Finding
	flow
	node       *syntax.Node
	needsLines bool // only a value with lines of its own does harm here
}

type summaryKey struct {
	origin
	sink       Sink
	needsLines bool
}

func newTrace(view *workspace.View, a *analysis) *trace {
	t := &trace{View: view, analysis: a, guards: a.Guards(view.File), isCallee: a.depth > 0, seen: map[summaryKey]bool{},
		defined: map[*syntax.Node]flows{}, outputs: map[*syntax.Node]named{}, traced: map[*workflow.Job]bool{}}
	for _, job := range t.Jobs {
		t.job(job)
	}
	for _, output := range t.Outputs.All {
		def := output.Defs[0]
		t.setOutput(t.Root, def.Name, t.via(t.value(def.Node.Get("value")), def.Span, "it becomes the output ", def.Name))
	}
	return t
}

func (t *trace) setOutput(owner *syntax.Node, name string, f flows) {
	if f == nil {
		return
	}
	if t.outputs[owner] == nil {
		t.outputs[owner] = named{}
	}
	t.outputs[owner].add(name, f)
}

// via adds a place in this file to the trails.
func (t *trace) via(all flows, span syntax.Span, what, name string) flows {
	return all.changed(func(f *flow) bool {
		f.trail = joined(f.trail, Hop{t.Path, span, what + name})
		return true
	})
}

func (t *trace) job(job *workflow.Job) {
	if t.traced[job] {
		return
	}
	t.traced[job] = true
	for _, need := range job.Needs {
		t.job(need)
	}
	t.exported, t.steps = named{}, nil
	t.outerEnv = t.table(&t.Env).with(t.table(&job.Env))
	t.call(&job.Call, t.Site(job.Node))
	for _, step := range job.Steps {
		for _, code := range CodeOf(step) {
			t.code(step, code)
		}
		for _, run := range step.Runs {
			t.script(step, run)
		}
		t.call(&step.Call, t.Site(step.Node))
		t.steps = t.steps.with(t.outputs[step.Node]["*"])
	}
	for _, output := range job.Outputs.All {
		def := output.Defs[0]
		t.setOutput(job.Node, def.Name, t.via(t.value(def.Node), def.Span, "it becomes the job's output ", def.Name))
	}
}

// code checks the expressions that GitHub pastes into a script.
func (t *trace) code(step *workflow.Step, code *syntax.Node) {
	template := t.Site(code).Template
	if template == nil {
		return
	}
	for i := range template.Exprs {
		hole := &template.Exprs[i]
		if found := t.expression(template, hole.Tree); found != nil {
			at := Finding{Span: code.Source(hole.Span), Sink: Code, Step: step, Hole: hole}
			t.reach(found, hit{Finding: at, node: code, needsLines: t.Event != "" && endsWithLine(step, template, hole.Start)}, nil)
		}
	}
}

// maxReparsed bounds the bytes of one script that are parsed to find out how its expressions are quoted.
const maxReparsed = 1 << 20

// endsWithLine reports whether text at an offset of a script is inert unless it starts a new line:
// in a comment, or in a quoted here-document that is only copied.
func endsWithLine(step *workflow.Step, code *workflow.Template, offset int) bool {
	if len(code.Exprs)*len(code.Text) > maxReparsed {
		return false
	}
	before := code.Text[:offset]
	opening := strings.LastIndex(before, "<<")
	if len(step.Runs) != 1 || opening < 0 && !strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "#") {
		return false
	}
	switch script.QuotingAt(code.Text, step.Runs[0].Shell, code.Holes(), offset) {
	case script.Comment:
		return true
	case script.QuotedHeredoc:
		line, _, _ := strings.Cut(before[strings.LastIndexByte(before[:max(opening, 0)], '\n')+1:], "\n")
		return !strings.Contains(line, "|") && (strings.Contains(line, "cat ") || strings.Contains(line, "read "))
	}
	return false
}

// reach records the flows that do harm at a sink. beyond is the way on from there, inside a callee.
func (t *trace) reach(all flows, h hit, beyond []Hop) {
	if site := t.Site(h.node); all == nil || !t.guards.Pass(site.Job, site.Step) {
		return
	}
	for _, f := range all {
		if !f.isText() || h.needsLines && !f.hasLines() {
			continue
		}
		if !t.isCallee {
			h.flow = flow{f.origin, joined(f.trail, beyond...)}
			h.trail = slices.DeleteFunc(h.trail, func(hop Hop) bool { return hop.Path == t.Path && hop.Overlaps(h.Span) })
			t.hits = append(t.hits, h)
		} else if key := (summaryKey{f.origin, h.Sink, h.needsLines}); f.param != "" && !t.seen[key] {
			// A callee reports its own sources itself, and for a parameter one sink of each kind is enough.
			here := Hop{t.Path, h.Span, [...]string{Code: "it is run as code", EnvFile: "it is written to GITHUB_ENV", SearchPath: "it is written to GITHUB_PATH"}[h.Sink]}
			if h.Call != nil {
				here.Message = "it is passed on to " + h.Call.UsesNode.Text
			}
			h.flow = flow{f.origin, joined(joined(f.trail, here), beyond...)}
			t.seen[key], t.hits = true, append(t.hits, h)
		}
	}
}
