// Package ascii tells the classes of bytes that several scanners share.
package ascii

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

var nameBytes = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-" {
		table[c] = true
	}
	return table
}()

// IsWordByte reports whether c can be part of a variable's name in a script.
func IsWordByte(c byte) bool { return nameBytes[c] && c != '-' }

// IsNameByte reports whether c can be part of a name in a workflow, which may also hold hyphens.
func IsNameByte(c byte) bool { return nameBytes[c] }

// NameEnd returns the end of the run of name bytes that starts at an offset.
func NameEnd(text string, at int) int {
	for at < len(text) && IsNameByte(text[at]) {
		at++
	}
	return at
}
