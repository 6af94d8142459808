package script

import (
	"strings"

	"workflowls/analysis/syntax"
)

// readCmd reads a batch file, line by line.
func (r *reader) readCmd() {
	for start := 0; start < len(r.masked); {
		end := lineEnd(r.masked, start)
		line := r.trimmed(between(start, end), "@( \t", " \t\r")
		if code := line.In(r.masked); code != "" && !hasPrefixFold(code, "rem ") && !strings.HasPrefix(code, "::") {
			r.cmdVariables(line, nil)
			r.cmdLine(line)
		}
		start = end + 1
	}
}

func (r *reader) trimmed(span syntax.Span, left, right string) syntax.Span {
	span.Start = span.End - len(strings.TrimLeft(span.In(r.masked), left))
	span.End = span.Start + len(strings.TrimRight(span.In(r.masked), right))
	return span
}

// cmdVariables records each %NAME%, %NAME:...% and !NAME!. Given a text, it adds the line's value to that instead.
func (r *reader) cmdVariables(line syntax.Span, t *text) {
	source, done := r.masked[:line.End], line.Start
	for at := line.Start; at < line.End; at++ {
		mark := source[at]
		if mark != '%' && mark != '!' {
			continue
		}
		name := between(at+1, nameEnd(source, at+1))
		if name.Len() == 0 || name.End == line.End || source[name.End] != mark && source[name.End] != ':' {
			continue
		}
		end := min(indexFrom(source, name.End, string(mark))+1, line.End)
		if t == nil {
			r.variable(&r.Reads, name, false)
		} else {
			*t = r.addSource(*t, between(done, at)).addUnknown(between(at, end))
		}
		at, done = end-1, end
	}
	if t != nil {
		*t = r.addSource(*t, between(done, line.End))
	}
}

func (r *reader) cmdLine(line syntax.Span) {
	out, command := sink{log: true}, line
	if i := strings.Index(line.In(r.masked), ">>"); i >= 0 {
		target := r.trimmed(between(line.Start+i+2, line.End), " ", "")
		target.End = indexFrom(r.masked[:line.End], target.Start, " ")
		out, command = sink{files: r.target(target)}, between(line.Start, line.Start+i)
		if i == 0 {
			command = r.trimmed(between(target.End, line.End), " ", "")
		}
	}
	first := len(r.words)
	for at := command.Start; at < command.End; at++ {
		word := between(at, indexFrom(r.masked[:command.End], at, " "))
		if at = word.End; word.Len() > 0 {
			literal := !r.hasHole(word) && !strings.ContainsAny(word.In(r.masked), `%!"`)
			r.words = append(r.words, Word{word.In(r.source), word, literal})
		}
	}
	if len(r.words) == first {
		return
	}
	args := r.call(first)
	// Commands after the first on a line are not read.
	r.Runs = r.Runs || strings.ContainsAny(line.In(r.masked), "&|")
	rest := r.trimmed(between(args[0].Span.End, command.End), " ", "")
	switch program := strings.ToLower(args[0].Text); program {
	case "echo":
		var t text
		r.cmdVariables(rest, &t)
		r.print(out, t.addSeparator('\n'), line)
	case "set":
		if len(args) > 2 && strings.HasPrefix(args[1].Text, "/") {
			rest.Start = args[2].Span.Start
		}
		rest = r.trimmed(rest, `"`, "")
		r.variable(&r.Assigns, between(rest.Start, nameEnd(r.masked, rest.Start)), false)
	default:
		r.Runs = r.Runs || !inert([]Word{{Text: program}})
		r.printUnknown(out, command)
	}
}
