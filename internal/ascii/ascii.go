// Package ascii tells the classes of bytes that several scanners share.
package ascii

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// IsWordByte reports whether c can be part of a variable's name in a script.
func IsWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}

// IsNameByte reports whether c can be part of a name in a workflow, which may also hold hyphens.
func IsNameByte(c byte) bool { return IsWordByte(c) || c == '-' }
