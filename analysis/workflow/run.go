package workflow

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Run is a step's script as one shell reads it. The script's spans are offsets in Step.Code's Text.
type Run struct {
	*script.Script
	Shell script.Shell
	Legs  []*matrix.Leg // the jobs of the matrix that use this shell
}

// ShellNode returns the `shell` that applies to a step: its own, or a default. It is nil if the runner decides.
func (f *File) ShellNode(step *Step) *syntax.Node {
	if own := step.Node.Get("shell"); own != nil || f.IsAction {
		return own
	}
	if n := step.Job.Node.Get("defaults").Get("run"); n.Get("shell") != nil {
		return n.Get("shell")
	} else if f.Site(n).Template != nil {
		return n
	}
	return f.Root.Get("defaults").Get("run").Get("shell")
}

func (f *File) readScript(step *Step, cache *script.Cache) {
	if run := step.Node.Get("run"); run.IsScalar() && f.Site(run).Shape != nil {
		step.Code = run
		f.readShells(step)
	} else if code := step.Input("script"); code.IsScalar() && step.Uses.Is("actions/github-script") {
		step.Code, step.Runs = code, []Run{{Shell: script.JavaScript, Legs: step.Legs}}
	}
	for i := range step.Runs {
		run := &step.Runs[i]
		run.Script = cache.Analyze(step.Code.String(), run.Shell, f.Site(step.Code).Template.Holes())
		if step.Job.firstHider == nil && run.Hidden&script.Env != 0 {
			step.Job.firstHider = step
		}
		for _, write := range run.Writes {
			f.declareWrite(step, write)
		}
	}
}

// readShells groups the step's legs by the shell that runs it there.
func (f *File) readShells(step *Step) {
	add := func(shell script.Shell, legs ...*matrix.Leg) {
		if i := slices.IndexFunc(step.Runs, func(r Run) bool { return r.Shell == shell }); i >= 0 {
			step.Runs[i].Legs = append(step.Runs[i].Legs, legs...)
		} else {
			step.Runs = append(step.Runs, Run{Shell: shell, Legs: slices.Clip(legs)})
		}
	}
	node := f.ShellNode(step)
	cases := []Case{{Value: expr.String(node.String()), Legs: step.Legs}}
	if f.Site(node).Template != nil || node != nil && node.Broken {
		cases = f.Cases(step.Legs, func(e *Evaluator) expr.Value { return e.Node(node) })
	}
	for _, c := range cases {
		switch {
		case !c.Value.Is(schema.Scalar):
			add(script.Unknown, c.Legs...)
		case c.Value.Text() != "":
			add(script.ShellOf(c.Value.Text()), c.Legs...)
		case len(c.Legs) == 0 || step.Job.system.IsKnown():
			add(step.Job.defaultShell(nil), c.Legs...)
		default:
			for _, leg := range c.Legs {
				add(step.Job.defaultShell(leg), leg)
			}
		}
	}
}

func (j *Job) defaultShell(leg *matrix.Leg) script.Shell {
	system := j.System(leg)
	switch windows := expr.Equal(system, expr.String(schema.Windows)); {
	case !windows.MayBe(false):
		return script.PowerShell
	case windows.MayBe(true):
		return script.Unknown
	case j.Node.Get("container") != nil:
		return script.Sh
	}
	return script.Bash
}

// declareWrite defines an output or a variable. A write to a variable that an `env` above defines joins its symbol.
func (f *File) declareWrite(step *Step, write script.Write) {
	site := f.Site(step.Code)
	var s *Symbol
	switch {
	case write.Name == "":
		return
	case write.File == script.Output:
		s = f.declare(&step.Outputs, StepOutput, write.Name, site)
	case write.File != script.Env:
		return
	case step.Job.Env.Find(write.Name) != nil:
		s = step.Job.Env.Find(write.Name)
	case f.Env.Find(write.Name) != nil:
		s = f.Env.Find(write.Name)
	default:
		s = f.declare(&step.Job.Exported, EnvVariable, write.Name, site)
	}
	def := Def{Name: write.Name, Span: step.Code.Source(write.Span), Node: step.Code, Writer: step}
	if len(step.Runs) == 1 || !slices.Contains(s.Defs, def) {
		s.Defs = append(s.Defs, def)
	}
}
