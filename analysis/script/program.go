package script

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// programReader looks for the usual spellings in Python and JavaScript.
type programReader struct {
	*reader
	language Shell
	out      sink
	tokens   []token
	// closing maps the index of each opening bracket to that of its partner.
	closing []int
	// handles maps the variables that hold one of the runner's files, by path or open, to that file.
	handles map[string]File
	// bound is the index of the token that was last given a file.
	bound int
	depth int
}

func (r *reader) readProgram(language Shell, code syntax.Span, out sink) {
	out.indirect = true
	p := programReader{reader: r, language: language, out: out}
	p.readCode(code)
}

func (p programReader) readCode(code syntax.Span) {
	p.tokens = slices.DeleteFunc(tokenize(p.masked, p.language, code), func(t token) bool { return t.quoting == Comment })
	p.matchBrackets()
	for i, t := range p.tokens {
		p.environment(i)
		p.loads(i)
		if p.at(i+1) == "(" && t.text != "" {
			p.function(i)
		}
		if p.at(i-1) == "as" && p.bound != i {
			delete(p.handles, t.text)
		}
		if p.handles[t.text] != 0 && p.at(i-1) != "." {
			p.fileUse(i, p.handles[t.text])
		} else if _, file := mention(t.In(p.masked)); file != 0 && t.Len() <= len(`"GITHUB_OUTPUT"`) {
			p.fileUse(i, p.target(t.Span))
		}
		for _, inner := range t.code {
			if p.depth < maxNesting {
				programReader{reader: p.reader, language: p.language, out: p.out, depth: p.depth + 1}.readCode(inner)
			}
		}
	}
}

// at returns the text of a token, or nothing outside the list.
func (p *programReader) at(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.tokens[i].text
}

// follows reports whether the tokens just before index i are these.
func (p *programReader) follows(i int, texts ...string) bool {
	for k, text := range texts {
		if p.at(i-len(texts)+k) != text {
			return false
		}
	}
	return true
}

func (p *programReader) matchBrackets() {
	p.closing = make([]int, len(p.tokens))
	var open []int
	for i, t := range p.tokens {
		p.closing[i] = i
		if n := nesting(t); n > 0 {
			open = append(open, i)
		} else if n < 0 && len(open) > 0 {
			p.closing[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
}

// split cuts the tokens from first up to end at a separator outside brackets, and returns index ranges.
func (p *programReader) split(first, end int, separator string) []syntax.Span {
	var ranges []syntax.Span
	for i := first; i <= end; i++ {
		if i < end && p.at(i) != separator {
			i = min(p.closing[i], end-1)
			continue
		}
		part := between(first, i)
		for part.Len() > 0 && p.at(part.Start) == "\n" {
			part.Start++
		}
		for part.Len() > 0 && p.at(part.End-1) == "\n" {
			part.End--
		}
		if part.Len() > 0 {
			ranges = append(ranges, part)
		}
		first = i + 1
	}
	return ranges
}

// arguments returns those of the call whose name is token i.
func (p *programReader) arguments(i int) []syntax.Span { return p.split(i+2, p.closing[i+1], ",") }

func (p *programReader) sourceOf(tokens syntax.Span) syntax.Span {
	return between(p.tokens[tokens.Start].Start, p.tokens[tokens.End-1].End)
}

// value returns the text of an expression that joins strings with +.
func (p *programReader) value(expression syntax.Span) text {
	var t text
	for _, operand := range p.split(expression.Start, expression.End, "+") {
		i, from := operand.Start, len(t)
		for ; i < operand.End && (p.tokens[i].isString() || p.at(i) == "\n"); i++ {
			t = p.addString(t, p.tokens[i], p.language)
		}
		switch {
		case i == operand.End:
		case i > operand.Start && (p.at(i) == "%" || p.at(i+1) == "format"):
			for k := from; k < len(t); k++ {
				if t[k].b == '%' || t[k].b == '{' {
					t[k] = text{}.addUnknown(p.sourceOf(between(i, operand.End)))[0]
				}
			}
		case p.at(operand.End-1) == "EOL" || p.at(operand.End-1) == "linesep":
			t = t.addSeparator('\n')
		default:
			t = t[:from].addUnknown(p.sourceOf(operand))
		}
	}
	return t
}

// environment records token i if it names an environment variable.
func (p *programReader) environment(i int) {
	name, after := p.tokens[i].Span, i+1
	switch {
	case !p.tokens[i].isString():
		if p.follows(i, "process", ".", "env", ".") {
			break
		}
		// const {A, B: b} = process.env
		if end := p.closing[i]; p.at(i) == "{" && p.follows(end+5, "=", "process", ".", "env") && p.at(end+5) != "." {
			for _, property := range p.split(i+1, end, ",") {
				p.variable(&p.Reads, p.tokens[property.Start].Span, false)
			}
		}
		return
	case p.follows(i, "process", ".", "env", "["), p.follows(i, "environ", "["):
		name, after = p.tokens[i].body, i+2
	case p.follows(i, "environ", ".", "get", "("), p.follows(i, "getenv", "("):
		name = p.tokens[i].body
	default:
		return
	}
	if p.at(after) == "=" && p.at(after+1) != "=" {
		p.variable(&p.Assigns, name, false)
	} else {
		p.variable(&p.Reads, name, false)
	}
}

// loads notes code that is not in the script, and so may write anything.
func (p *programReader) loads(i int) {
	t := p.tokens[i]
	switch {
	case p.hasHole(between(t.Start, t.Start+1)) && (i == 0 || p.at(i-1) == "\n") && (i+1 == len(p.tokens) || p.at(i+1) == "\n"):
		p.Hidden, p.Runs = allFiles, true
	case p.language == Python:
		if i == 0 || p.at(i-1) == "\n" || p.at(i-1) == ";" {
			for k := i; t.text == "import" && k == i || t.text == "from" && k == i || t.text == "import" && p.at(k) == ","; k += 2 {
				p.Runs = p.Runs || !inertModule(p.at(k+1))
			}
		}
		p.Runs = p.Runs || p.at(i+1) == "(" && (t.text == "system" || t.text == "popen" || t.text == "exec")
	case t.text == "require" || t.text == "import":
		p.Runs = p.Runs || i+2 >= len(p.tokens) || !inertModule(strings.TrimPrefix(p.tokens[i+2].body.In(p.masked), "node:"))
	case t.text == "exec" || t.text == "eval":
		p.Runs = p.Runs || p.at(i-1) != "."
	case t.text == "core" && p.at(i+1) != "." && p.at(i+1) != "=":
		// It is handed to other code.
		p.Runs = true
	}
}

func inertModule(name string) bool {
	switch name {
	case "os", "sys", "re", "json", "pathlib", "datetime", "time", "math", "glob", "shutil", "platform", "hashlib",
		"base64", "itertools", "collections", "textwrap", "typing", "tomllib", "yaml", "urllib", "uuid", "random",
		"fs", "fs/promises", "path", "crypto", "util", "url", "https", "semver", "@actions/core":
		return true
	}
	return false
}

// function handles the call whose name is token i.
func (p *programReader) function(i int) {
	var file File
	switch p.at(i) {
	case "setOutput":
		file = Output
	case "exportVariable":
		file = Env
	case "saveState":
		file = State
	case "addPath":
		file = Path
	case "print", "log", "info":
		if args := p.arguments(i); len(args) > 0 && strings.HasPrefix(p.tokens[args[0].Start].body.In(p.masked), "::") {
			p.print(p.out, p.value(args[0]), p.sourceOf(between(i, p.closing[i+1]+1)))
		}
		return
	default:
		return
	}
	args := p.arguments(i)
	if len(args) == 0 || p.language != JavaScript {
		return
	}
	if value := p.sourceOf(args[len(args)-1]); file == Path {
		p.Writes = append(p.Writes, Write{File: Path, Span: value, Value: value})
	} else {
		p.write(file, p.value(args[0]), value)
	}
}
