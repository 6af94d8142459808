package script

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/internal/ascii"
)

// sink is where a command's standard output goes.
type sink struct {
	files File
	// log is the step's own output, in which the runner looks for workflow commands.
	log bool
	// indirect marks output that passes a pipe or a redirection on its way.
	indirect bool
	// pipeline covers the commands that feed this one, if any.
	pipeline syntax.Span
}

// fileState is how far the runner would have read one file.
type fileState struct {
	// partial is a line that has not ended yet, as after `echo -n`.
	partial text
	// delimiter ends the multi-line value of Writes[write]; it is empty outside such a value.
	delimiter string
	write     int
	// unsure is set once a line may lie inside a multi-line value, on some branch of the script.
	unsure bool
}

// print sends what a statement prints to its sink.
func (r *reader) print(out sink, t text, statement syntax.Span) {
	if out.log {
		r.findCommands(t, statement, !out.indirect)
	}
	for i := range r.files {
		file, state := File(1<<i), &r.files[i]
		if out.files&file == 0 {
			continue
		}
		// After a whole `name=value` with no line break, another name is likelier to be on another branch.
		if state.delimiter == "" && startsEntry(t) && startsEntry(state.partial) {
			r.readLine(file, state, state.partial)
			state.partial = nil
		}
		rest := t
		for end := rest.indexByte('\n'); end >= 0; end = rest.indexByte('\n') {
			line := rest[:end]
			if len(state.partial) > 0 {
				line, state.partial = append(state.partial, line...), nil
			}
			r.readLine(file, state, line)
			rest = rest[end+1:]
		}
		state.partial = append(state.partial, rest...)
	}
}

func startsEntry(t text) bool {
	end := slices.IndexFunc(t[:min(len(t), 100)], func(c char) bool { return !ascii.IsWordByte(c.b) && c.b != '-' })
	return end > 0 && (t[end].b == '=' || t[end].b == '<')
}

// printUnknown sends a program's output to its sink.
func (r *reader) printUnknown(out sink, command syntax.Span) {
	if out.files != 0 {
		r.print(out, text{}.addUnknown(union(out.pipeline, command)).addSeparator('\n'), command)
	}
}

// readLine follows the runner: a line is `name=value`, or `name<<DELIMITER` and then lines up to the delimiter.
func (r *reader) readLine(file File, state *fileState, line text) {
	if n := len(line); n > 0 && line[n-1].b == '\r' {
		line = line[:n-1]
	}
	if len(line) == 0 {
		return
	}
	if state.delimiter != "" {
		if r.delimiter(line) == state.delimiter {
			state.delimiter = ""
		} else {
			r.Writes[state.write].Value = union(r.Writes[state.write].Value, line.span())
		}
		return
	}
	equals, heredoc := line.indexByte('='), line.index("<<")
	switch {
	case file == Path:
		r.Writes = append(r.Writes, Write{File: Path, Span: line.span(), Value: line.span()})
	case heredoc >= 0 && (equals < 0 || heredoc < equals):
		state.delimiter, state.write, state.unsure = r.delimiter(line[heredoc+2:]), len(r.Writes), true
		r.write(file, line[:heredoc], syntax.Span{})
	case equals >= 0:
		r.write(file, line[:equals], line.spanAfter(equals))
	case !line.known():
		state.unsure = true
		r.write(file, line, line.span())
	case !state.unsure && r.Hidden&file == 0 && line.span().Len() > 0:
		r.Malformed = append(r.Malformed, SyntaxError{line.span(), "this line fails the step: the runner expects name=value, or name<<DELIMITER"})
	}
}

// delimiter spells a line so that `$EOF` and `${EOF}` are equal.
func (r *reader) delimiter(line text) string {
	var s strings.Builder
	for _, c := range line {
		if c.b == unknown {
			s.WriteString(strings.Trim(r.source[c.start:min(c.end, c.start+100)], "${}"))
		}
		s.WriteByte(c.b)
	}
	return s.String()
}

func (r *reader) write(file File, name text, value syntax.Span) {
	w := Write{File: file, Span: name.span(), Value: value}
	if name.known() && len(name) > 0 {
		w.Name = name.String()
		if w.Span.Len() != len(name) {
			r.Hidden |= file
		}
	} else {
		r.Hidden |= file
		w.Span = union(w.Span, value)
		w.Value = w.Span
	}
	r.Writes = append(r.Writes, w)
}

func (r *reader) closeFiles() {
	for i := range r.files {
		file, state := File(1<<i), &r.files[i]
		r.readLine(file, state, state.partial)
		// We lost track of the value's end, and so of any names after it.
		if state.delimiter != "" {
			r.Hidden |= file
			if isName(state.delimiter) && strings.Count(r.source, state.delimiter) == 1 {
				r.Malformed = append(r.Malformed, SyntaxError{r.Writes[state.write].Span, "this value fails the step: no line " + state.delimiter + " ends it"})
			}
		}
	}
	for i := range r.Writes {
		if w := &r.Writes[i]; w.Value.End == 0 {
			w.Value = between(w.Span.End, w.Span.End)
		}
	}
	if len(r.Writes) > 1 && r.bash.replayed > 0 {
		seen := map[Write]bool{}
		r.Writes = slices.DeleteFunc(r.Writes, func(w Write) bool {
			repeated := seen[w]
			seen[w] = true
			return repeated
		})
	}
}
