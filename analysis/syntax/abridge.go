package syntax

import (
	"bytes"
	"slices"
	"strings"
)

// abridge appends source with two kinds of line emptied: comments, and the lines of a block scalar after its first.
// They are nearly half of a workflow's bytes, and the library has nothing to tell us about them. Lines and columns stay
// as they are. A `|` or a `#` may be text, so the result needs confirming; for that, it returns the headers' offsets.
func abridge(source, abridged []byte) (_ []byte, headers []int) {
	abridged = slices.Grow(abridged, len(source))
	kept := 0 // source up to here is dealt with
	drop := func(at int, line []byte) bool {
		isOneLine := bytes.IndexByte(bytes.TrimSuffix(line, []byte("\r")), '\r') < 0
		if isOneLine {
			abridged, kept = append(abridged, source[kept:at]...), at+len(line)
		}
		return isOneLine
	}
	for at := 0; at < len(source); {
		line, next := cutLine(source, at)
		header := at + len(bytes.TrimRight(line, "+-\r")) - 1
		if first := indentOf(line); first < len(line) && line[first] == '#' && drop(at, line) {
			header = -1
		}
		if at = next; header < 1 || source[header] != '|' && source[header] != '>' || source[header-1] != ' ' {
			continue
		}
		first, body := cutLine(source, at)
		indent := indentOf(first)
		if indent == 0 || endsToken(first, indent) {
			continue
		}
		for at = body; at < len(source); at = next {
			if line, next = cutLine(source, at); indentOf(line) < indent && len(bytes.Trim(line, " \r")) > 0 || !drop(at, line) {
				break
			}
		}
		headers = append(headers, header)
	}
	return append(abridged, source[kept:]...), headers
}

// confirm checks a scalar, with its value in the abridged text, against what abridge took for granted.
func (c *converter) confirm(n *Node, at int, value string) {
	switch {
	case n.IsBlockScalar():
		if line := strings.Trim(value, "\n"); len(c.unconfirmed) > 0 && c.unconfirmed[0] == at && line != "" && !strings.Contains(line, "\n") {
			c.unconfirmed = c.unconfirmed[1:]
		} else {
			c.misled = true
		}
	case n.pieces != nil: // what looked like a comment may be one of its lines
		for line := range strings.Lines(n.In(c.text)) {
			c.misled = c.misled || strings.HasPrefix(strings.TrimLeft(line, " "), "#")
		}
	}
}

func cutLine(source []byte, at int) (line []byte, next int) {
	line, _, _ = bytes.Cut(source[at:], []byte("\n"))
	return line, min(at+len(line)+1, len(source))
}

func indentOf(line []byte) (indent int) {
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	return indent
}
