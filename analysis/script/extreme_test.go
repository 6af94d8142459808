package script

import (
	"strings"
	"testing"
)

// BenchmarkExtremes runs half-megabyte scripts that would take quadratic time in a careless reader.
func BenchmarkExtremes(b *testing.B) {
	fill := func(unit string) string { return strings.Repeat(unit, 500_000/len(unit)) }
	for name, text := range map[string]string{
		"writes":     fill("echo \"a=$b ${{ c }}\" >> $GITHUB_OUTPUT\n"),
		"one line":   fill("echo a=1 >> $GITHUB_ENV && ") + "ls",
		"nested":     strings.Repeat("echo $(", 4000) + fill("a ") + strings.Repeat(")", 4000),
		"too deep":   fill("$("),
		"deep lines": fill("$(\n"),
		"errors":     fill("fi\n"),
		"quotes":     fill("\"$(\"${`{"),
		"brackets":   fill("print(open(") + "'GITHUB_ENV'" + fill("))"),
		"calls":      fill("core.setOutput(") + fill(")"),
		"names":      fill("'GITHUB_ENV',"),
		"pipes":      fill("echo a=1 | tee $GITHUB_ENV | ") + "cat",
		"functions":  "f() { " + fill("echo $1=1 >> $GITHUB_ENV\n") + "}\n" + fill("f a\n"),
		"assigns":    fill("$a = ("),
		"partial":    fill("echo -n a >> $GITHUB_ENV\n"),
		"holes":      fill("echo ${{ a }} ") + "\nfi",
	} {
		holes := holesOf(text)
		for language, shell := range map[string]Shell{"bash": Bash, "pwsh": PowerShell, "cmd": Cmd, "python": Python, "js": JavaScript} {
			b.Run(name+"/"+language, func(b *testing.B) {
				for b.Loop() {
					Analyze(text, shell, holes)
				}
			})
		}
	}
}
