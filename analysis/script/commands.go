package script

import (
	"strings"

	"workflowls/analysis/syntax"
)

// findCommands records the workflow commands among the lines that a statement prints to the log.
func (r *reader) findCommands(t text, statement syntax.Span, direct bool) {
	for first := true; len(t) > 0; first = false {
		line := t
		if end := t.indexByte('\n'); end >= 0 {
			line, t = t[:end], t[end+1:]
		} else {
			t = nil
		}
		for len(line) > 0 && (line[0].b == ' ' || line[0].b == '\t') {
			line = line[1:]
		}
		if line.hasPrefix("::") {
			r.command(line, Command{Statement: statement, Alone: direct && first && len(t) == 0})
		}
	}
}

func (r *reader) command(line text, c Command) {
	length := line[2:].index("::")
	if length <= 0 {
		return
	}
	name, key := line[2:2+length], text(nil)
	if space := name.indexByte(' '); space >= 0 {
		if i := name.index("name="); i > space {
			key = name[i+len("name="):]
			if comma := key.indexByte(','); comma >= 0 {
				key = key[:comma]
			}
		}
		name = name[:space]
	}
	if len(name) == 0 || !name.known() {
		return
	}
	c.Name, c.KeySpan = strings.ToLower(name.String()), key.span()
	c.Span, c.Value = line[:length+4].span(), line.spanAfter(length+3)
	if key.known() {
		c.Key = key.String()
	}
	r.Commands = append(r.Commands, c)
	switch c.Name {
	case "set-output":
		r.write(Output, key, c.Value)
	case "set-env":
		r.write(Env, key, c.Value)
	case "save-state":
		r.write(State, key, c.Value)
	case "add-path":
		r.Writes = append(r.Writes, Write{File: Path, Span: c.Value, Value: c.Value})
	}
}
