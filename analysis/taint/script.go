package taint

import (
	"slices"
	"sort"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

const headRefVariable = "GITHUB_HEAD_REF"

// maxAssignment bounds the search for the end of an assigned value.
const maxAssignment = 1000

// reading follows untrusted text through one script, in the order of its source and heedless of its branches.
type reading struct {
	*trace
	step *workflow.Step
	run  workflow.Run
	text string

	mentions  []mention     // in order
	calls     []script.Call // in order
	locals    map[string]flows
	validated flows // the script has matched these against a pattern, presumably to stop on a mismatch
}

// mention is a `${{ }}`, or a variable that is read.
type mention struct {
	syntax.Span
	name string
	tree *expr.Node
}

// effect is something that a script does with the text of a span.
type effect struct {
	syntax.Span
	apply func(flows)
}

func (t *trace) script(step *workflow.Step, run workflow.Run) {
	if len(run.Writes) == 0 && len(run.Commands) == 0 && !slices.ContainsFunc(run.Calls, func(c script.Call) bool { return Evaluated(c).Len() > 0 }) {
		return
	}
	r := &reading{trace: t, step: step, run: run, text: step.Code.Text}
	if !r.readMentions() {
		return
	}
	r.locals = map[string]flows{}
	r.calls = slices.SortedFunc(slices.Values(run.Calls), func(a, b script.Call) int { return a.Span.Start - b.Span.Start })
	effects := r.effects()
	slices.SortStableFunc(effects, func(a, b effect) int { return a.End - b.End })
	for _, e := range effects {
		e.apply(r.in(e.Span))
	}
}

// readMentions reports whether the script takes in anything untrusted.
func (r *reading) readMentions() (tainted bool) {
	for _, read := range r.run.Reads {
		r.mentions = append(r.mentions, mention{Span: read.Span, name: read.Name})
	}
	if template := r.Site(r.step.Code).Template; template != nil {
		for _, e := range template.Exprs {
			r.mentions = append(r.mentions, mention{Span: e.Span, tree: e.Tree})
		}
	}
	slices.SortFunc(r.mentions, func(a, b mention) int { return a.Start - b.Start })
	return slices.ContainsFunc(r.mentions, func(m mention) bool { return r.mentioned(m) != nil }) && r.guards.Pass(r.step.Job, r.step)
}

func (r *reading) mentioned(m mention) flows {
	site := r.Site(r.step.Code)
	if m.tree != nil {
		return r.expression(site.Template, m.tree)
	}
	if local, ok := r.locals[m.name]; ok {
		return local
	}
	if m.name == headRefVariable {
		headRef := slices.IndexFunc(schema.Sources(), func(s *schema.Source) bool { return s.Path == "head_ref" })
		return r.sources([]origin{{source: schema.Sources()[headRef]}}, site.Source(m.Span))
	}
	if _, isDefault := schema.DefaultVariable(m.name); isDefault {
		return nil
	}
	return r.variable(site, m.name)
}

func (r *reading) mentionsIn(span syntax.Span) []mention {
	from := func(offset int) int {
		return sort.Search(len(r.mentions), func(i int) bool { return r.mentions[i].Start >= offset })
	}
	return r.mentions[from(span.Start):from(span.End)]
}

// in returns what is untrusted in the value of a piece of the script. The output of a program counts as clean,
// unless the program is known to pass its input on.
func (r *reading) in(span syntax.Span) (all flows) {
	for _, m := range r.mentionsIn(span) {
		isLength, isFiltered := strings.HasSuffix(r.text[:m.Start], "${#"), strings.HasPrefix(r.text[m.End:], "//[") || strings.HasPrefix(r.text[m.End:], "//$'")
		if !isLength && !isFiltered {
			all = all.with(r.mentioned(m))
		}
	}
	first := sort.Search(len(r.calls), func(i int) bool { return r.calls[i].Span.Start >= span.Start })
	for _, call := range r.calls[first:] {
		if all == nil || call.Span.Start >= span.End {
			break
		}
		if !passesOn(call, r.text) {
			return nil
		}
	}
	return all.changed(func(f *flow) bool { return !r.validated.has(f.origin) })
}

// isValidation reports whether the text after a variable matches all of it against a narrow pattern.
func isValidation(after string) bool {
	line, _, _ := strings.Cut(strings.TrimLeft(after, `}" `), "\n")
	test, pattern, anchored := strings.Cut(line, "^")
	return anchored && strings.Contains(pattern, "$") && !strings.Contains(pattern, ".*") && !strings.Contains(pattern, "(.+") &&
		(strings.HasPrefix(test, "=~") || strings.HasPrefix(test, "| grep -") && strings.Contains(test, "q"))
}

func passesOn(call script.Call, text string) bool {
	switch call.Args[0].Text {
	case "echo", "printf", "cat", "tee", "cut", "basename", "xargs", "rev", "sort", "uniq", "jq", "awk":
		return true
	case "sed", "tr", "grep": // with a class of characters, these are how people clean a value
		return !slices.ContainsFunc([]string{"[^", "[0-9", "[a-z", "[A-Z", "[[:", `\d`, `\n`, " -c", " -dc"},
			func(mark string) bool { return strings.Contains(call.Span.In(text), mark) })
	}
	return false
}

func (r *reading) effects() (effects []effect) {
	for _, assign := range r.run.Assigns {
		value := r.assignedValue(assign.Span.End)
		effects = append(effects, effect{value, func(all flows) {
			// Another assignment may be on another branch, but one that reads the variable replaces it.
			if !slices.ContainsFunc(r.mentionsIn(value), func(m mention) bool { return m.name == assign.Name }) {
				all = all.with(r.locals[assign.Name])
			}
			r.locals[assign.Name] = all
		}})
	}
	for _, m := range r.mentions {
		if m.tree == nil && isValidation(r.text[m.End:min(len(r.text), m.End+200)]) {
			effects = append(effects, effect{m.Span, func(all flows) { r.validated = r.validated.with(all) }})
		}
	}
	for _, call := range r.calls {
		if code := Evaluated(call); code.Len() > 0 {
			effects = append(effects, effect{code, func(all flows) { r.evaluate(code, all) }})
		}
	}
	for _, command := range r.run.Commands {
		if command.Name == "set-output" {
			write := script.Write{File: script.Output, Name: command.Key, Span: command.KeySpan, Value: command.Value}
			effects = append(effects, effect{write.Value, func(all flows) { r.write(write, all) }})
		}
	}
	for _, write := range r.run.Writes {
		effects = append(effects, effect{write.Value, func(all flows) { r.write(write, all) }})
	}
	return effects
}

// assignedValue returns what follows a variable's name: a word in bash, else the rest of the line.
func (r *reading) assignedValue(start int) syntax.Span {
	end, depth, quote := start, 0, byte(0)
	isBash := r.run.Shell == script.Bash || r.run.Shell == script.Sh
	for ; end < min(len(r.text), start+maxAssignment); end++ {
		switch b := r.text[end]; {
		case b == '\\':
			end++
		case b == quote:
			quote = 0
		case quote != 0:
		case b == '"', b == '\'':
			quote = b
		case b == '(', b == '{':
			depth++
		case b == ')', b == '}':
			depth--
		case depth <= 0 && (b == '\n' || b == ';' || b == ' ' && isBash):
			return syntax.Span{Start: start, End: end}
		}
	}
	return syntax.Span{Start: start, End: min(end, len(r.text))}
}

// Evaluated returns the part of a command that another interpreter reads as code, which may be empty.
func Evaluated(call script.Call) syntax.Span {
	args := call.Args
	switch program := args[0].Text; {
	case len(args) < 2:
	case program == "eval", strings.EqualFold(program, "Invoke-Expression"), program == "iex":
		return syntax.Span{Start: args[1].Span.Start, End: args[len(args)-1].Span.End}
	case len(args) > 2 && (args[1].Text == "-c" || args[1].Text == "-e" && !strings.HasSuffix(program, "sh")) && slices.Contains(schema.Interpreters, program):
		return args[2].Span
	}
	return syntax.Span{}
}

func (r *reading) evaluate(code syntax.Span, all flows) {
	// An untrusted `${{ }}` is code wherever it stands, and has its finding already.
	if !slices.ContainsFunc(r.mentionsIn(code), func(m mention) bool { return m.tree != nil && r.mentioned(m) != nil }) {
		r.sink(all, code, Code, false)
	}
}

func (r *reading) sink(all flows, span syntax.Span, sink Sink, needsLines bool) {
	at := Finding{Span: r.step.Code.Source(span), Sink: sink, Step: r.step}
	r.reach(all, hit{Finding: at, node: r.step.Code, needsLines: needsLines}, nil)
}

func (r *reading) write(w script.Write, all flows) {
	name := r.step.Code.Source(w.Span)
	switch {
	case w.File == script.Path:
		r.sink(all, w.Value, SearchPath, false)
	case w.File == script.Output && w.Name != "":
		r.setOutput(r.step.Node, w.Name, r.via(all, name, "it is written to the output ", w.Name))
	case w.File != script.Env:
	case w.Name == "":
		r.sink(all, w.Value, EnvFile, r.in(r.computedName(w)) == nil)
	default:
		r.exported.add(w.Name, r.via(all, name, "it is written to the variable ", w.Name))
		if loads := slices.Contains(schema.LoaderVariables, w.Name); loads || !r.isSealed(w) {
			r.sink(all, w.Value, EnvFile, !loads)
		}
	}
}

// computedName returns the part of a write before its `=`.
func (r *reading) computedName(w script.Write) syntax.Span {
	name, _, _ := strings.Cut(w.Value.In(r.text), "=")
	return syntax.Span{Start: w.Value.Start, End: w.Value.Start + len(name)}
}

// isSealed reports whether a value cannot end its entry: the delimiter is computed, by the script or by the toolkit.
func (r *reading) isSealed(w script.Write) bool {
	line, _, _ := strings.Cut(r.text[w.Span.End:min(len(r.text), w.Span.End+maxAssignment)], "\n")
	delimiter, isHeredoc := strings.CutPrefix(line, "<<")
	delimiter, _, _ = strings.Cut(delimiter, ">")
	return isHeredoc && strings.ContainsAny(delimiter, "$%{") || r.step.UsesNode != nil && !strings.HasPrefix(line, "=")
}
