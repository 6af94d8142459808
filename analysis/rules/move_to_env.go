package rules

import (
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// maxMoved bounds the expressions of one fix, as the script is parsed for each.
const maxMoved = 32

// envMove is the fix that replaces expressions in a script by variables. It is one fix for all of a step's,
// so that applying every fix of a file cannot add `env` twice.
type envMove struct {
	Fix
	holes []*workflow.Expression // those that it replaces
}

func moveToEnv(p *Pass, step *workflow.Step, holes []*workflow.Expression) (move envMove) {
	if len(holes) == 0 || len(step.Runs) != 1 || len(step.Code.Text) > expr.MaxLength || step.Code.Copied || step.Code.Written() != step.Code.Span || !p.Intact(step.Node) {
		return move
	}
	code, run := p.Site(step.Code).Template, step.Runs[0]
	slices.SortFunc(holes, func(a, b *workflow.Expression) int { return a.Start - b.Start })
	var changes []edit.Edit
	var added []edit.Pair
	move.Safe = true
	for _, hole := range holes[:min(len(holes), maxMoved)] {
		if hole.Err != nil || isReadAgain(run, code.Text, hole.Span) {
			continue
		}
		name, pair := variableFor(p, step, hole, added)
		read, ok := script.ReadVariable(code.Text, run.Shell, code.Holes(), hole.Span, name)
		if name == "" || !ok || len(changes) > 0 && read.Start < changes[len(changes)-1].End {
			continue
		}
		if run.Shell == script.JavaScript && read.Quoting == script.Unquoted {
			if !hole.Tree.Calls("toJSON") {
				continue // it is a number, or meant as code
			}
			read.Text = "JSON.parse(" + read.Text + ")"
		}
		move.Safe = move.Safe && read.Exact
		move.holes, changes, added = append(move.holes, hole), append(changes, edit.Edit{Span: read.Span, Text: read.Text}), append(added, pair...)
	}
	if run.Shell == script.Python && changes != nil && !strings.Contains("\n"+code.Text, "\nimport os\n") {
		changes = slices.Insert(changes, 0, edit.Edit{Text: "import os\n"})
	}
	move.Title, move.Edits = "Pass the value through env", edit.WithinAll(p.Document, step.Code, changes)
	if added != nil {
		entries := edit.Add(p.Document, step.Node, []string{"env"}, added...)
		if entries == nil {
			return envMove{}
		}
		move.Edits = append(move.Edits, entries...)
	}
	return move
}

// isReadAgain reports whether a hole lies in a command's name or in text that another program reads as code.
// A variable would be as dangerous there, or break the script.
func isReadAgain(run workflow.Run, text string, hole syntax.Span) bool {
	return slices.ContainsFunc(run.Calls, func(call script.Call) bool {
		program, arguments := call.Args[0], syntax.Span{Start: call.Args[0].Span.End, End: call.Args[len(call.Args)-1].Span.End}
		switch {
		case program.Span == hole, taint.Evaluated(call).Overlaps(hole):
			return true
		case slices.Contains([]string{"ssh", "su", "sed", "awk"}, program.Text):
			return arguments.Overlaps(hole)
		case arguments.End <= hole.Start: // it may lie in the command's here-document
			line, body, _ := strings.Cut(text[arguments.End:hole.Start], "\n")
			_, delimiter, opens := strings.Cut(line, "<<")
			delimiter, _, _ = strings.Cut(strings.TrimLeft(delimiter, "- "), " ")
			return opens && program.Text != "cat" && program.Text != "tee" && !strings.Contains("\n"+body, "\n"+delimiter+"\n")
		}
		// As in `docker run image sh -c "..."`.
		for i := 2; i < len(call.Args); i++ {
			if call.Args[i].Span.Overlaps(hole) && call.Args[i-1].Text == "-c" && slices.Contains(schema.Interpreters, call.Args[i-2].Text) {
				return true
			}
		}
		return false
	})
}

// variableFor returns the variable that holds an expression's value, with its `env` entry if that is new.
// The name is empty if there can be none.
func variableFor(p *Pass, step *workflow.Step, hole *workflow.Expression, added []edit.Pair) (string, []edit.Pair) {
	value := "${{ " + strings.TrimSpace(hole.Body.In(step.Code.Text)) + " }}"
	run := step.Runs[0]
	isAssigned := func(name string) bool {
		return slices.ContainsFunc(run.Assigns, func(v script.Variable) bool { return strings.EqualFold(v.Name, name) })
	}
	base := "VALUE"
	for n := range hole.Tree.All() {
		ref := p.RefOf(n)
		if ref == nil || n.Accessed() && p.RefOf(n.Parent) != nil {
			continue
		}
		if n == hole.Tree && ref.Holds == workflow.EnvVariable && ref.Name != "" && !strings.ContainsAny(ref.Name, "-. ") && !isAssigned(ref.Name) {
			if ref.Symbol != nil {
				return ref.Symbol.Name, nil
			}
			return ref.Name, nil
		}
		if ref.Holds == workflow.EnvVariable && step.Env.Find(ref.Name) != nil {
			return "", nil // the entries of one `env` cannot see each other
		}
		if base == "VALUE" {
			base = variableName(n)
		}
		if exported, _ := schema.DefaultVariable("GITHUB_" + base); n == hole.Tree && exported == ref.Path() && !strings.HasPrefix(base, "ACTION") && !isAssigned("GITHUB_"+base) {
			return "GITHUB_" + base, nil
		}
	}
	for _, entry := range step.Node.Get("env").Entries() {
		if entry.Text == value && !strings.ContainsAny(entry.Name(), "-. $") && !isAssigned(entry.Name()) {
			return entry.Name(), nil
		}
	}
	if i := slices.IndexFunc(added, func(pair edit.Pair) bool { return pair.Value == value }); i >= 0 {
		return added[i].Key, nil
	}
	env := p.EnvAt(p.Site(step.Code))
	for n, name := 2, base; ; n, name = n+1, base+"_"+strconv.Itoa(n) {
		_, isDefault := schema.DefaultVariable(name)
		isRead := slices.ContainsFunc(run.Reads, func(v script.Variable) bool { return strings.EqualFold(v.Name, name) })
		if symbol, _ := env.Find(name); symbol == nil && !isDefault && !isRead && !isAssigned(name) && !slices.Contains(schema.LoaderVariables, name) &&
			!slices.ContainsFunc(added, func(pair edit.Pair) bool { return pair.Key == name }) {
			return name, []edit.Pair{{Key: name, Value: value}}
		}
	}
}

// variableName makes a name of the last two telling parts of a path: ISSUE_TITLE, INPUTS_LEVEL.
func variableName(n *expr.Node) string {
	var words []string
	for n = whole(n); len(words) < 2; n = n.Args[0] {
		if name, _, ok := n.Member(); ok && !slices.Contains([]string{"github", "event", "outputs"}, name) {
			words = slices.Insert(words, 0, name)
		}
		if len(n.Args) == 0 {
			break
		}
	}
	name := strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(strings.Join(words, "_")))
	if name == "" || name[0] <= '9' {
		return strings.TrimSuffix("EVENT_"+name, "_")
	}
	return name
}
