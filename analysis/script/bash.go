package script

import (
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// bashReader walks a bash script once, carrying each command's sink down the tree.
type bashReader struct {
	*reader
	parser *sh.Parser
	input  strings.Reader
	parsed []*sh.Stmt
	// base is the offset at which the current parse began.
	base int
	// exec is the sink that `exec >>file` put in place of the log.
	exec *sink
	// passedOn is the tee command whose input has just been sent to its files.
	passedOn  *sh.CallExpr
	functions map[string]*sh.Stmt
	bindings
	// replayed counts the bytes that were read again for calls, loops and inline programs.
	replayed int
}

// rereadLimit bounds the bytes that are read a second time, after errors or for calls of functions.
const rereadLimit = 256 << 10

func (r *reader) readBash() {
	b := &r.bash
	for reread := 0; b.base < len(r.masked) && reread < rereadLimit; reread += len(r.masked) - b.base {
		err := b.parse(r.masked[b.base:])
		b.statements(b.parsed, sink{log: true})
		if err == nil {
			break
		}
		failed := b.base
		if n := len(b.parsed); n > 0 {
			failed = b.span(b.parsed[n-1]).End
		}
		if b.base == 0 {
			r.Error = b.syntaxError(err, failed)
		}
		// Go on after the first line of the statement that failed.
		b.base = lineEnd(r.masked, len(r.masked)-len(strings.TrimLeft(r.masked[failed:], " \t\r\n"))) + 1
	}
	if b.base > 0 {
		r.Runs, r.understood = true, r.understood[:0]
	}
}

// parse leaves the statements before the first error in b.parsed.
func (b *bashReader) parse(source string) (failure error) {
	if b.parser == nil {
		b.parser = sh.NewParser()
	}
	b.input.Reset(source)
	clear(b.parsed)
	b.parsed = b.parsed[:0]
	for statement, err := range b.parser.StmtsSeq(&b.input) {
		if failure == nil {
			failure = err
		}
		if failure == nil {
			b.parsed = append(b.parsed, statement)
		}
	}
	return failure
}

func (b *bashReader) offset(pos sh.Pos) int { return min(b.base+int(pos.Offset()), len(b.source)) }

func (b *bashReader) span(node sh.Node) syntax.Span {
	start := b.offset(node.Pos())
	return between(start, max(start, b.offset(node.End())))
}

func (b *bashReader) statements(list []*sh.Stmt, out sink) {
	for _, s := range list {
		b.statement(s, out)
	}
}

func (b *bashReader) statement(s *sh.Stmt, out sink) {
	out = b.redirected(s, out)
	switch c := s.Cmd.(type) {
	case *sh.CallExpr:
		b.simpleCommand(s, c, out)
	case *sh.BinaryCmd:
		b.binaryCommand(c, out)
	case *sh.Block:
		b.statements(c.Stmts, out)
	case *sh.Subshell:
		b.statements(c.Stmts, out)
	case *sh.IfClause:
		for ; c != nil; c = c.Else {
			b.condition(c.Cond, out)
			b.statements(c.Then, out)
		}
	case *sh.WhileClause:
		b.condition(c.Cond, out)
		b.statements(c.Do, out)
	case *sh.ForClause:
		b.expansions(c.Loop)
		b.statements(c.Do, out)
		b.replayLoop(c, out)
	case *sh.CaseClause:
		b.word(c.Word)
		for _, item := range c.Items {
			b.wordList(item.Patterns)
			b.statements(item.Stmts, out)
		}
	case *sh.FuncDecl:
		b.statement(c.Body, out)
		if b.functions == nil {
			b.functions = map[string]*sh.Stmt{}
		}
		if c.Name != nil {
			b.functions[c.Name.Value] = c.Body
		}
	case *sh.TimeClause:
		if c.Stmt != nil {
			b.statement(c.Stmt, out)
		}
	case *sh.CoprocClause:
		b.statement(c.Stmt, sink{})
	case nil:
	default:
		b.expansions(c)
	}
	for _, redirect := range s.Redirs {
		b.word(redirect.Word)
		b.word(redirect.Hdoc)
	}
}

// condition walks commands that are run for their status, and so are taken to print nothing to a file.
func (b *bashReader) condition(list []*sh.Stmt, out sink) {
	out.files = 0
	b.statements(list, out)
}

// redirected applies a statement's redirections of standard output.
func (b *bashReader) redirected(s *sh.Stmt, out sink) sink {
	if out.log && b.exec != nil {
		out = *b.exec
	}
	for _, redirect := range s.Redirs {
		if redirect.N != nil && redirect.N.Value != "1" {
			continue
		}
		switch redirect.Op {
		case sh.RdrOut, sh.AppOut, sh.RdrAll, sh.AppAll, sh.RdrClob:
			out = sink{files: b.target(b.span(redirect.Word)), indirect: true, pipeline: out.pipeline}
		case sh.DplOut:
			out = sink{log: true, indirect: true}
		}
	}
	return out
}

func (b *bashReader) binaryCommand(c *sh.BinaryCmd, out sink) {
	if c.Op != sh.Pipe && c.Op != sh.PipeAll {
		b.statement(c.X, out)
		b.statement(c.Y, out)
		return
	}
	out.indirect = true
	if call, ok := c.Y.Cmd.(*sh.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "tee" {
		b.statement(c.X, b.tee(call, b.redirected(c.Y, out)))
		b.passedOn = call
	} else {
		b.statement(c.X, sink{})
	}
	out.pipeline = between(b.offset(c.X.Pos()), b.offset(c.OpPos))
	b.statement(c.Y, out)
}

// tee returns where the input of a tee command ends up.
func (b *bashReader) tee(call *sh.CallExpr, out sink) sink {
	out.indirect = true
	for _, arg := range call.Args[1:] {
		out.files |= b.target(b.span(arg))
	}
	return out
}

func (b *bashReader) simpleCommand(s *sh.Stmt, c *sh.CallExpr, out sink) {
	for _, assign := range c.Assigns {
		b.assignment(assign)
	}
	if len(c.Args) == 0 {
		return
	}
	first := len(b.words)
	for _, arg := range c.Args {
		b.words = append(b.words, b.argument(arg))
	}
	args := b.call(first)
	if body := b.functions[args[0].Text]; body != nil {
		b.replayCall(body, c.Args, out)
	} else {
		b.Runs = b.Runs || !inert(args)
		b.builtinAssignments(args)
		b.output(s, c, args, out)
	}
	b.wordList(c.Args)
}
