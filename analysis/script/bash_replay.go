package script

import (
	"maps"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// bindings are the values that are known while a function or a loop is read again for one call or
// one turn. That finds the names in `set_output version 1` and `for name in a b`.
type bindings struct {
	// arguments holds the words of the call, the function's name first.
	arguments []*sh.Word
	variables map[string]*sh.Word
}

// mentionWindow bounds the search for a file's name in a body, which happens at each call.
const mentionWindow = 4096

func (b *bashReader) mayWrite(body syntax.Span, out sink) bool {
	_, file := mention(body.In(b.source)[:min(body.Len(), mentionWindow)])
	return out.files|file != 0
}

func (b *bashReader) replayCall(body *sh.Stmt, arguments []*sh.Word, out sink) {
	span := b.span(body)
	if b.mayWrite(span, out) && (b.arguments != nil || !b.replay([]*sh.Stmt{body}, span, bindings{arguments, map[string]*sh.Word{}}, out)) {
		b.printUnknown(out, b.span(arguments[0]))
	}
}

func (b *bashReader) replayLoop(loop *sh.ForClause, out sink) {
	iteration, ok := loop.Loop.(*sh.WordIter)
	// Where all names were seen the first time, there is nothing to gain.
	if !ok || iteration.Name == nil || b.Hidden == 0 || !b.mayWrite(b.span(loop), out) {
		return
	}
	items := iteration.Items
	if b.arguments != nil && (!iteration.InPos.IsValid() || len(items) == 1 && strings.Trim(b.span(items[0]).In(b.source), `"${}`) == "@") {
		items = b.arguments[1:]
	}
	for _, item := range items {
		if word := b.argument(item); word.Literal && !strings.ContainsAny(word.Text, "*?[{~") {
			turn := bindings{b.arguments, map[string]*sh.Word{}}
			maps.Copy(turn.variables, b.variables)
			turn.variables[iteration.Name.Value] = item
			if !b.replay(loop.Do, b.span(loop), turn, out) {
				return
			}
		}
	}
}

// replay reads statements again, for their writes alone. It reports false if it cannot.
func (b *bashReader) replay(body []*sh.Stmt, span syntax.Span, known bindings, out sink) bool {
	// After a syntax error, a function's positions may belong to an earlier parse.
	if b.base > 0 || b.replayed > rereadLimit {
		return false
	}
	before, words, outer := b.Script, b.words, b.bindings
	b.bindings, b.replayed, out.log = known, b.replayed+span.Len(), false
	b.statements(body, out)
	b.bindings, b.words = outer, words
	b.Reads, b.Assigns, b.Calls, b.Commands = before.Reads, before.Assigns, before.Calls, before.Commands
	return true
}

// bindCopy follows `name=$1`, and forgets a variable that gets any other value.
func (b *bashReader) bindCopy(a *sh.Assign) {
	if b.variables == nil || a.Name == nil {
		return
	}
	var word *sh.Word
	if a.Value != nil && !a.Append {
		parts := a.Value.Parts
		if quoted, ok := parts[0].(*sh.DblQuoted); ok && len(parts) == 1 {
			parts = quoted.Parts
		}
		if len(parts) == 1 {
			word = b.bound(parts[0])
		}
	}
	b.variables[a.Name.Value] = word
}

// bound returns the word that a plain `$1` or `${name}` is known to stand for, or nil.
func (b *bashReader) bound(part sh.WordPart) *sh.Word {
	p, ok := part.(*sh.ParamExp)
	if !ok || b.variables == nil || p.Param == nil || b.replayed > rereadLimit {
		return nil
	}
	name := p.Param.Value
	if !p.Short && b.span(p).Len() != len("${}")+len(name) {
		return nil
	}
	word := b.variables[name]
	if len(name) == 1 && '1' <= name[0] && name[0] <= '9' && int(name[0]-'0') < len(b.arguments) {
		word = b.arguments[name[0]-'0']
	}
	if word != nil {
		b.replayed += b.span(word).Len()
	}
	return word
}
