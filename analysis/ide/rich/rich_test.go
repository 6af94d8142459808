package rich

import "testing"

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct {
		text     Text
		markdown string
	}{
		{Text{}.Say(Plain("![a](b) <i> *x* &amp; \\")), `!\[a\](b) \<i\> \*x\* \&amp; \\`},
		{Text{}.Say(Plain("    # a\n\n- b")), `\# a  - b`},
		{Text{}.Say(Plain("12. _a_ snake_case")), `12\. \_a\_ snake_case`},
		{Text{}.Say(Code("a``b\n\n# c")), "```` a``b  # c ````"},
		{Text{}.Say(Bold(" a** ")), `**a\*\***`},
		{Text{}.Say(Plain("")).List(nil).List([]Line{{Plain("+ a")}}), `- \+ a`},
		{Text{}.Table([]string{"a|b"}, [][]Line{{{Code("c|d")}}}), "| a\\|b    |\n| ---     |\n| `c\\|d`  |"},
	} {
		if got := c.text.Render(Markdown); got != c.markdown {
			t.Errorf("got  %q\nwant %q", got, c.markdown)
		}
	}
}

func TestPlainTextHasNoMarkup(t *testing.T) {
	text := Text{}.Say(Bold("A"), Prose(" `b` "), Code("*c*")).Table([]string{"x", "y"}, [][]Line{{{Code("long")}, {Plain("|")}}}).Say(Link("Docs", "https://example.com"))
	if got, want := text.Render(PlainText), "A b *c*\n\nx     y\nlong  |\n\nDocs: https://example.com"; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
