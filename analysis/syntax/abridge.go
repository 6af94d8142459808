package syntax

import (
	"bytes"
	"slices"
)

// abridge appends source with the lines of block scalars emptied, all but the first of each, and the offsets
// of their headers. Scripts are a third of a workflow's bytes, and the library has nothing to tell us about them.
// Lines and columns stay as they are. A `|` may be text rather than a header, so the result needs confirming.
func abridge(source, abridged []byte) (_ []byte, headers []int) {
	abridged = slices.Grow(abridged, len(source))
	kept := 0 // source up to here is dealt with
	for at := 0; at < len(source); {
		line, next := cutLine(source, at)
		header := at + len(bytes.TrimRight(line, "+-\r")) - 1
		if at = next; header < 1 || source[header] != '|' && source[header] != '>' || source[header-1] != ' ' {
			continue
		}
		first, body := cutLine(source, at)
		indent := indentOf(first)
		if indent == 0 || endsToken(first, indent) {
			continue
		}
		for at = body; at < len(source); at = next {
			if line, next = cutLine(source, at); indentOf(line) < indent && len(bytes.Trim(line, " \r")) > 0 || bytes.IndexByte(bytes.TrimSuffix(line, []byte("\r")), '\r') >= 0 {
				break
			}
			abridged, kept = append(abridged, source[kept:at]...), at+len(line)
		}
		if at > body {
			headers = append(headers, header)
		}
	}
	return append(abridged, source[kept:]...), headers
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
