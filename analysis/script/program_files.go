package script

import "workflowls/analysis/syntax"

// maxStatement bounds the tokens that are searched on each side of a file's name.
const maxStatement = 200

// fileUse follows token i, which names one of the runner's files or a variable that holds one.
func (p *programReader) fileUse(i int, file File) {
	if p.at(i+1) == "=" || p.at(i-1) == "as" {
		return
	}
	out := sink{files: file}
	// The calls around the token, from the inside out: open(X).write(...), print(..., file=X), appendFileSync(X, ...).
	first, last := i, i
	for k := i; k >= max(0, i-maxStatement); k-- {
		if p.closing[k] < i {
			if p.at(k) == "\n" && !p.inBrackets(k) {
				break
			}
			first = k
			continue
		}
		first, last = k, p.closing[k]
		if p.at(last+1) == "." && p.at(last+3) == "(" && p.writeCall(last+2, 0, out) {
			return
		}
		if p.at(k) == "(" && p.writeCall(k-1, 1, out) {
			return
		}
		if p.at(last+1) == "as" {
			p.bind(last+2, file)
			return
		}
		if p.at(last+1) == "." && p.at(last+2) == "open" && p.at(last+3) == "(" && p.at(p.closing[last+3]+1) == "as" {
			p.bind(p.closing[last+3]+2, file)
			return
		}
	}
	if keyword := p.at(first); keyword == "const" || keyword == "let" || keyword == "var" {
		first++
	}
	switch {
	case p.at(first+1) == "=" && isName(p.at(first)):
		p.bind(first, file)
	case p.at(first) == "if" && p.at(last+1) == ":", p.at(i+2) == "close", p.at(i+2) == "flush":
	default:
		p.Hidden |= file
	}
}

// inBrackets reports whether the line break at index k continues a list of arguments.
func (p *programReader) inBrackets(k int) bool { return p.at(k-1) == "(" || p.at(k-1) == "," }

func (p *programReader) bind(i int, file File) {
	if !isName(p.at(i)) {
		p.Hidden |= file
		return
	}
	if p.handles == nil {
		p.handles = map[string]File{}
	}
	p.handles[p.at(i)], p.bound = file, i
}

// writeCall reads the call named by token i if it writes; its data follows so many other arguments.
func (p *programReader) writeCall(i, skip int, out sink) bool {
	var args []syntax.Span
	switch p.at(i) {
	case "print":
		args, skip = p.arguments(i), 0
	case "write", "write_text":
		if skip > 0 {
			return false
		}
		args = p.arguments(i)
	case "appendFileSync", "appendFile", "writeFileSync", "writeFile":
		args = p.arguments(i)
	}
	if len(args) <= skip {
		return false
	}
	t := p.value(args[skip])
	if p.at(i) == "print" {
		if len(args) > 2 {
			t = t.addUnknown(p.sourceOf(between(args[1].Start, args[len(args)-1].End)))
		}
		t = t.addSeparator('\n')
	}
	p.print(out, t, syntax.Span{})
	return true
}
