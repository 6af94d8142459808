package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

var _ = vulnerability(&Rule{
	Code:     "invisible-character",
	Severity: Warning,
	Summary:  "A character that cannot be seen makes the text differ from what a reviewer reads.",
	Doc: "Bidirectional controls reorder a line on the screen, so that code looks like a comment. Characters of no width make two names look alike, " +
		"and tag characters hide whole sentences, such as in a prompt. Remove them, or write an escape such as `\\u200b` in double quotes.\n\n" +
		"The joiners and marks that emoji and scripts such as Persian need are not reported.",
	Check: func(p *Pass) {
		// Every such character starts with one of these bytes, which are quick to find.
		for _, lead := range []byte{0xc2, 0xcd, 0xd8, 0xe1, 0xe2, 0xe3, 0xef, 0xf3} {
			for at := 0; ; {
				i := strings.IndexByte(p.Text[at:], lead)
				if i < 0 {
					break
				}
				at = checkInvisible(p, at+i)
			}
		}
	},
})

func isInvisible(r rune) bool {
	return r > unicode.MaxASCII && (unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r) ||
		r >= 0xe0100 && unicode.Is(unicode.Variation_Selector, r))
}

// checkInvisible reports the run of invisible characters that starts at an offset, if any, and returns where to go on.
func checkInvisible(p *Pass, start int) int {
	first, size := utf8.DecodeRuneInString(p.Text[start:])
	before, _ := utf8.DecodeLastRuneInString(p.Text[:start])
	if start == 0 && first == '\uFEFF' || !isInvisible(first) || isInvisible(before) && p.Text[:start] != syntax.BOM {
		return start + size
	}
	rest := strings.TrimLeftFunc(p.Text[start:], isInvisible)
	span := syntax.Span{Start: start, End: len(p.Text) - len(rest)}
	after, _ := utf8.DecodeRuneInString(rest)
	isForeign := func(r rune) bool { return r > unicode.MaxASCII && r != utf8.RuneError }
	isNeeded := span.Len() == size && (strings.ContainsRune("\u200c\u200d\u200e\u200f\u061c", first) || first >= 0xe0100) && (isForeign(before) || isForeign(after))
	if isFlag := before == '🏴' && span.Len() <= 7*utf8.UTFMax; !isNeeded && !isFlag {
		effect := "cannot be seen, so this is not the text that a reviewer reads"
		if unicode.Is(unicode.Bidi_Control, first) {
			effect = "changes the order in which this line is shown, so a reviewer reads something else"
		}
		p.Report(span, "the character %U %s", first, effect).Offer("Remove it", edit.Replace(span, ""))
	}
	return span.End
}
