package rules

import (
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/taint"
	"workflowls/internal/ascii"
	"workflowls/schema"
)

var _ = vulnerability(&Rule{
	Code:     "hardcoded-credential",
	Severity: Warning,
	Summary:  "A password, a token or a private key is written in the file.",
	Doc: "Everyone who can read the repository or its history has it, and GitHub does not mask it in logs. Revoke it, and keep the new one in a secret.\n\n" +
		"This covers the passwords of registries, tokens with a known prefix, and private keys. The password of a test database under `env` is not reported.",
	Bad:  "container:\n  image: ghcr.io/acme/builder:2\n  credentials:\n    username: acme\n    password: hunter2",
	Good: "container:\n  image: ghcr.io/acme/builder:2\n  credentials:\n    username: acme\n    password: ${{ secrets.REGISTRY_PASSWORD }}",
	Check: func(p *Pass) {
		report := func(span syntax.Span, what string) {
			p.Report(span, "everyone who can read this file has %s here; revoke it, and keep the new one in a secret", what)
		}
		password := func(n *syntax.Node) {
			if text, _ := p.Literal(n); text != "" && tokenKind(text) == "" {
				report(n.Head(), "a password")
			}
		}
		for _, job := range p.Jobs {
			for _, container := range containersOf(p, job) {
				password(container.Get("credentials").Get("password"))
			}
		}
		for _, step := range p.Steps {
			for _, value := range taint.InputsOf(step, schema.PasswordInputs) {
				if registry := step.Input("registry").String() + step.Input("repository-url").String(); !strings.Contains(registry, "localhost") && !strings.Contains(registry, "127.0.0.1") {
					password(value)
				}
			}
		}
		for _, word := range longWords(p.Text) {
			if kind := tokenKind(word.In(p.Text)); kind != "" {
				report(word, kind)
			}
		}
		const header = "PRIVATE KEY-----"
		for at := 0; strings.Contains(p.Text[at:], header); {
			at += strings.Index(p.Text[at:], header) + len(header)
			// A script that only prints the header has no key after it.
			if body := strings.TrimLeft(strings.ReplaceAll(p.Text[at:min(at+200, len(p.Text))], `\n`, ""), " \r\n"); len(body) > 40 && !strings.ContainsAny(body[:40], " \n$\"'-_.") {
				report(syntax.Span{Start: at - len(header), End: at}, "a private key")
			}
		}
	},
})

// minToken is the length of the shortest token, with its prefix.
const minToken = 32

// longWords returns the words that are long enough for a token. It looks at a fraction of the text only.
func longWords(text string) (words []syntax.Span) {
	for start := 0; start+minToken <= len(text); {
		at := start + minToken - 1
		for at >= start && ascii.IsNameByte(text[at]) {
			at--
		}
		if at < start {
			at = ascii.NameEnd(text, start+minToken)
			words = append(words, syntax.Span{Start: start, End: at})
		}
		start = at + 1
	}
	return words
}

// tokenKind says what a word is, if it has a known prefix and a random rest rather than a name or a placeholder.
func tokenKind(word string) string {
	for _, token := range schema.TokenPrefixes {
		if rest, ok := strings.CutPrefix(word, token.Prefix); ok && len(word) >= minToken && strings.Count(rest, "_") <= 3 &&
			strings.ToLower(rest) != rest && strings.ToUpper(rest) != rest && !strings.Contains(strings.ToLower(rest), "xxxx") {
			return token.What
		}
	}
	return ""
}
