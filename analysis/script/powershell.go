package script

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// readPowerShell reads a script; certain says that it is known to run under PowerShell.
func (r *reader) readPowerShell(certain bool) {
	tokens := r.powerShellCode(syntax.Span{End: len(r.source)}, 0)
	if certain {
		r.findBashisms(tokens)
	}
}

func (r *reader) powerShellCode(code syntax.Span, depth int) []token {
	tokens := slices.DeleteFunc(tokenize(r.masked, PowerShell, code), func(t token) bool { return t.quoting == Comment })
	start := 0
	for i, t := range tokens {
		r.powerShellVariables(tokens, i)
		for _, inner := range t.code {
			if depth < maxNesting {
				r.powerShellCode(inner, depth+1)
			}
		}
		continued := t.text == "\n" && i > 0 && (tokens[i-1].text == "|" || tokens[i-1].text == "," || tokens[i-1].text == "(")
		chained := t.text == "&" && i > start
		if t.text == "\n" && !continued || t.text == ";" || t.text == "{" || t.text == "}" || chained {
			r.pipeline(tokens[start:i])
			start = i + 1
		}
	}
	r.pipeline(tokens[start:])
	return tokens
}

// powerShellVariable reads `$name`, `$env:name` or their forms in braces, at a dollar sign.
func powerShellVariable(source string, at int) (name syntax.Span, plain bool, end int) {
	start := at + 1
	braces := strings.HasPrefix(source[start:], "{")
	if braces {
		start++
	}
	if plain = !hasPrefixFold(source[start:], "env:"); !plain {
		start += len("env:")
	}
	end = nameEnd(source, start)
	name = between(start, end)
	if braces {
		end = min(indexFrom(source, end, "}")+1, len(source))
	}
	return name, plain, end
}

func (r *reader) powerShellVariables(tokens []token, i int) {
	t := tokens[i]
	if t.quoting == SingleQuoted || t.quoting == QuotedHeredoc {
		return
	}
	for at, code := t.Start, t.code; at < t.End; at++ {
		switch {
		case len(code) > 0 && at >= code[0].Start:
			at, code = code[0].End, code[1:]
		case r.masked[at] == '`':
			at++
		case r.masked[at] == '$':
			name, plain, end := powerShellVariable(r.masked[:t.End], at)
			if end == t.End && i+1 < len(tokens) && (tokens[i+1].text == "=" || strings.EqualFold(tokens[i+1].text, "in")) {
				r.variable(&r.Assigns, name, plain)
			} else {
				r.read(name, plain)
			}
			at = end - 1
		}
	}
}

// pipeline reads one statement.
func (r *reader) pipeline(tokens []token) {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.text == "\n" })
	if len(tokens) == 0 {
		return
	}
	whole := between(tokens[0].Start, tokens[len(tokens)-1].End)
	var printed text
	out := sink{log: true}
	for first := true; len(tokens) > 0; first = false {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.text == "|" })
		if end < 0 {
			end = len(tokens)
		}
		command, redirected := tokens[:end], File(0)
		tokens = tokens[min(end+1, len(tokens)):]
		if i := slices.IndexFunc(command, func(t token) bool { return t.text == ">>" || t.text == ">" }); i >= 0 {
			redirected, _ = r.powerShellTarget(command[i+1:])
			command, out.log = command[:i], false
		}
		r.powerShellCall(command)
		if file, data, ok := r.fileWriter(command); ok {
			out.files, out.log = out.files|file, false
			if len(data) > 0 || first {
				printed = r.powerShellValue(data, whole)
			}
		} else if first {
			printed = r.powerShellValue(withoutEcho(command), whole)
		} else {
			printed = text{}.addUnknown(whole)
		}
		out.files |= redirected
		out.indirect = out.indirect || !first
	}
	r.print(out, printed.addSeparator('\n'), whole)
}

// powerShellTarget finds the token that names one of the runner's files.
func (r *reader) powerShellTarget(tokens []token) (File, int) {
	for i, t := range tokens {
		if name := strings.Trim(t.In(r.masked), `"${}`); hasPrefixFold(name, "env:GITHUB_") {
			// Names ignore case on Windows.
			if _, file := mention(strings.ToUpper(name)); file != 0 {
				r.target(t.Span)
				return file, i
			}
		}
	}
	return 0, 0
}

// fileWriter recognizes the commands that write to a file, and returns the data among their arguments.
func (r *reader) fileWriter(command []token) (file File, data []token, ok bool) {
	if len(command) == 0 {
		return 0, nil, false
	}
	name := strings.ToLower(command[0].text)
	switch {
	case name == "out-file", name == "add-content", name == "set-content", name == "tee-object", name == "tee", name == "ac":
	case strings.Contains(name, "::appendall"), strings.Contains(name, "::writeall"):
		if n := len(command); n > 5 && command[3].text == "," {
			file, _ = r.powerShellTarget(command[2:3])
			return file, command[4 : n-1], true
		}
		return 0, nil, false
	default:
		return 0, nil, false
	}
	file, at := r.powerShellTarget(command)
	for i := 1; i < len(command); i++ {
		if option := command[i].text; hasPrefixFold(option, "-enc") {
			i++
		} else if i != at && (!strings.HasPrefix(option, "-") || option == "-f") {
			data = append(data, command[i])
		}
	}
	return file, data, true
}

func withoutEcho(command []token) []token {
	if len(command) > 1 {
		switch strings.ToLower(command[0].text) {
		case "echo", "write-output", "write-host", "write":
			if command[1].quoting == Unquoted && command[1].text != "(" {
				// A bare argument is a string that expands.
				word := command[1]
				word.End = command[len(command)-1].End
				return []token{{Span: word.Span, body: word.Span, quoting: DoubleQuoted}}
			}
			return command[1:]
		}
	}
	return command
}

// powerShellValue returns the text of strings that are joined with + or listed with commas.
func (r *reader) powerShellValue(tokens []token, whole syntax.Span) text {
	var t text
	for len(tokens) > 1 && (tokens[0].text == "(" || tokens[0].text == "@") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 || !tokens[0].isString() {
		return t.addUnknown(whole)
	}
	for i, token := range tokens {
		switch {
		case token.isString():
			t = r.addString(t, token, PowerShell)
		case token.text == ",":
			t = t.addSeparator('\n')
		case token.text == "+" || token.text == ")":
		default:
			rest := between(token.Start, tokens[len(tokens)-1].End)
			if brace := t.indexByte('{'); brace >= 0 && tokens[i].text == "-f" {
				t = t[:brace]
			}
			return t.addUnknown(rest)
		}
	}
	return t
}

// powerShellCall records the program that a command runs, also after `$x =` or a bracket.
func (r *reader) powerShellCall(command []token) {
	for len(command) > 0 {
		name := strings.ToLower(command[0].text)
		invoked := (name == "&" || name == ".") && len(command) > 1
		if invoked {
			command = command[1:]
		}
		if invoked || name != "" && (name[0] == '.' && strings.ContainsAny(name, `/\`) || isName(name[:1])) && !powerShellKeyword(name) &&
			(len(command) == 1 || command[1].text != "=") {
			first := len(r.words)
			for _, t := range command {
				w := Word{Text: t.In(r.source), Span: t.Span, Literal: !r.hasHole(t.Span) && !strings.ContainsAny(t.In(r.masked), "$`")}
				if w.Literal && t.isString() {
					w.Text = t.body.In(r.source)
				}
				r.words = append(r.words, w)
			}
			args := r.call(first)
			r.Runs = r.Runs || !inert(args) && !inertCmdlet(name)
			return
		}
		next := slices.IndexFunc(command, func(t token) bool { return t.text == "=" || t.text == "(" })
		if next < 0 {
			return
		}
		command = command[next+1:]
	}
}

func powerShellKeyword(word string) bool {
	switch word {
	case "if", "else", "elseif", "foreach", "for", "while", "do", "until", "switch", "try", "catch", "finally", "function", "param", "throw":
		return true
	}
	return false
}

func inertCmdlet(name string) bool {
	verb, _, ok := strings.Cut(name, "-")
	switch verb {
	case "get", "set", "new", "remove", "copy", "move", "rename", "test", "write", "out", "add", "select", "where", "foreach",
		"sort", "join", "split", "resolve", "convertto", "convertfrom", "expand", "compress", "format", "tee", "push", "pop":
		return ok
	}
	return name == "invoke-webrequest" || name == "invoke-restmethod" || name == "start-sleep"
}
