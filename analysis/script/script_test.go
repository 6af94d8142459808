package script

import (
	"fmt"
	"strings"
	"testing"

	"workflowls/analysis/syntax"
)

func holesOf(text string) []syntax.Span {
	var holes []syntax.Span
	for at := indexFrom(text, 0, "${{"); at < len(text); at = indexFrom(text, at, "${{") {
		end := min(indexFrom(text, at, "}}")+2, len(text))
		holes, at = append(holes, between(at, end)), end
	}
	return holes
}

func analyze(text string, shell Shell) *Script { return Analyze(text, shell, holesOf(text)) }

var fileNames = map[File]string{Output: "out", Env: "env", Path: "path", State: "state"}

// summary lists the writes as `file:name=value`, then the hidden files, then whether other programs run.
func summary(text string, s *Script) string {
	var parts []string
	for _, w := range s.Writes {
		parts = append(parts, fmt.Sprintf("%s:%s=%s", fileNames[w.File], w.Name, w.Value.In(text)))
	}
	for file := Output; file <= State; file <<= 1 {
		if s.Hidden&file != 0 {
			parts = append(parts, "hidden:"+fileNames[file])
		}
	}
	if s.Runs {
		parts = append(parts, "runs")
	}
	return strings.Join(parts, " | ")
}

const hiddenAll = "hidden:out | hidden:env | hidden:path | hidden:state | runs"

var writeCases = []struct {
	shell      Shell
	text, want string
}{
	{Bash, `echo "a=1" >> $GITHUB_OUTPUT`, "out:a=1"},
	{Bash, `echo a-b=$x y >>"${GITHUB_ENV}"`, "env:a-b=$x y"},
	{Bash, `echo 'a'="${{ x }}" 1>> "$GITHUB_STATE"`, "state:a=${{ x }}"},
	{Bash, `echo "a=" >> $GITHUB_OUTPUT`, "out:a="},
	{Bash, `echo "a=1" >> ${{ github.output }}`, "out:a=1"},
	{Bash, `echo "$HOME/bin" >> $GITHUB_PATH`, "path:=$HOME/bin"},
	{Bash, `echo "a=1" 2>> $GITHUB_OUTPUT`, "hidden:out"},
	{Bash, `echo "a=1" >> $GITHUB_OUTPUTS`, ""},
	{Bash, "# echo a=1 >> $GITHUB_OUTPUT\ncat $GITHUB_ENV", ""},
	{Bash, `echo -e "a=1\nb=2" >> $GITHUB_OUTPUT`, "out:a=1 | out:b=2"},
	{Bash, `echo $'a=1\nb=2' >> $GITHUB_OUTPUT`, "out:a=1 | out:b=2"},
	{Bash, "echo \\\n \"a=1\" \\\n >> $GITHUB_OUTPUT", "out:a=1"},
	{Bash, "echo a=1 >> $GITHUB_OUTPUT\r\necho b=2 >> $GITHUB_OUTPUT\r\n", "out:a=1 | out:b=2"},
	{Bash, "echo -n a= >> $GITHUB_OUTPUT; date >> $GITHUB_OUTPUT", "out:a=date"},
	{Bash, "if x; then printf a=1 >> $GITHUB_ENV; else printf b=2 >> $GITHUB_ENV; fi", "env:a=1 | env:b=2 | runs"},
	{Bash, `printf 'a=%s\n' "$x" >> $GITHUB_OUTPUT`, "out:a=$x"},
	{Bash, `printf '%s=%s\n' a "$x" b 2 >> $GITHUB_OUTPUT`, "out:a=$x | out:b=2"},
	{Bash, "cat >> $GITHUB_OUTPUT <<EOF\na=$x\nb=2\nEOF\n", "out:a=$x | out:b=2"},
	{Bash, "cat <<-'EOF' >> $GITHUB_OUTPUT\n\ta=$x\n\tEOF", "out:a=$x"},
	{Bash, "cat <<EOF | tee -a $GITHUB_ENV\na=1\nEOF", "env:a=1"},
	{Bash, `tee -a $GITHUB_OUTPUT <<< "a=1"`, "out:a=1"},
	{Bash, `echo a=1 | tee -a $GITHUB_ENV | tee -a $GITHUB_OUTPUT >/dev/null`, "out:a=1 | env:a=1"},
	{Bash, "{ echo 'a<<E'; echo x=1; echo E; echo b=2; } >> $GITHUB_OUTPUT", "out:a=x=1 | out:b=2"},
	{Bash, "{ echo \"a<<$E\"; git log | head; echo \"${E}\"; } >> $GITHUB_OUTPUT", "out:a=git log | head"},
	{Bash, "echo 'a<<E' >> $GITHUB_OUTPUT", "out:a= | hidden:out"},
	{Bash, "for x in 1 2; do echo a=$x; echo b=1 >&2; done >> $GITHUB_OUTPUT", "out:a=$x"},
	{Bash, "exec >> $GITHUB_OUTPUT\necho a=1\nx=$(echo b=2)", "out:a=1"},
	{Bash, "f() { echo a=1; }\nf >> $GITHUB_OUTPUT", "out:a=1"},
	{Bash, "f() { echo \"$1=$2\" >> $GITHUB_ENV; }\nf A 1", "env:=$1=$2 | env:A=1 | hidden:env"},
	{Bash, "f() { f; echo a=1 >> $GITHUB_ENV; }\nf; f", "env:a=1 | runs"},
	{Bash, "f() { local k=\"$1\"; echo \"$k=1\" >> $GITHUB_ENV; }\nf A", "env:=$k=1 | env:A=1 | hidden:env"},
	{Bash, "f() { for v in \"$@\"; do echo $v=${!v} >> $GITHUB_ENV; done; }\nf A B", "env:=$v=${!v} | env:A=${!v} | env:B=${!v} | hidden:env"},
	{Bash, "for v in a 'b'; do echo x_$v=1; echo $v=1; done >> $GITHUB_ENV; for v in *; do echo $v=2 >> $GITHUB_ENV; done",
		"env:=x_$v=1 | env:=$v=1 | env:x_a=1 | env:a=1 | env:x_b=1 | env:b=1 | env:=$v=2 | hidden:env"},
	{Bash, `date | { tee -a $GITHUB_ENV; }`, "env:=date | { tee -a $GITHUB_ENV | hidden:env"},
	{Cmd, `cd x && build`, "runs"},
	{Bash, `cat x >> $GITHUB_ENV`, "env:=cat x | hidden:env"},
	{Bash, `echo "$k=v" >> $GITHUB_ENV`, "env:=$k=v | hidden:env"},
	{Bash, `echo "a_${{ x }}=v" >> $GITHUB_ENV`, "env:=a_${{ x }}=v | hidden:env"},
	{Bash, `out=$GITHUB_OUTPUT`, "hidden:out"},
	{Bash, `${{ inputs.command }}`, hiddenAll},
	{Bash, `${{ github.action_path }}/run.sh`, "runs"},
	{Bash, `sudo apt-get install x && git status`, ""},
	{Bash, "fi\necho a=1 >> $GITHUB_ENV", "env:a=1 | hidden:env | runs"},
	{Bash, `echo "::set-output name=a::$x"; echo ::set-env name=B::2`, "out:a=$x | env:B=2"},
	{Bash, "python3 - <<'E'\nimport os\nprint('a=1', file=open(os.environ['GITHUB_OUTPUT'], 'a'))\nE", "out:a=1 | hidden:out | runs"},
	{Unknown, `echo "a=1" >> $GITHUB_OUTPUT`, "out:a=1"},
	{Unknown, `echo "a=1" >> $env:GITHUB_OUTPUT`, "out:a=1"},
	{Other, `puts 1`, hiddenAll},

	{PowerShell, `"a=$x" >> $env:GITHUB_OUTPUT`, "out:a=$x"},
	{PowerShell, `echo a=1 >> "${Env:GITHUB_ENV}"`, "env:a=1"},
	{PowerShell, "Write-Output \"a=$(f \"x\")\" |\n Out-File -FilePath $env:GITHUB_ENV -Append -Encoding utf8", `env:a=$(f "x") | runs`},
	{PowerShell, `Add-Content -Path $env:GITHUB_OUTPUT -Value "a=1"`, "out:a=1"},
	{PowerShell, `if ($x) { Add-Content $env:GITHUB_ENV ("a=" + $x) }`, "env:a=$x)"},
	{PowerShell, "[IO.File]::AppendAllText($env:GITHUB_ENV, \"a=1`nb=2\")", "env:a=1 | env:b=2"},
	{PowerShell, "@\"\na=1\nb=2\n\"@ >> $env:GITHUB_ENV", "env:a=1 | env:b=2"},
	{PowerShell, `echo "C:\bin\" >> $env:GITHUB_PATH`, `path:=C:\bin\`},
	{PowerShell, `"$k=1" >> $env:GITHUB_ENV`, "env:=$k=1 | hidden:env"},
	{PowerShell, `$x = ./build.ps1`, "runs"},
	{Cmd, "set X=1\necho a=%X%>> %GITHUB_OUTPUT%\n>>\"%GITHUB_ENV%\" echo b=2", "out:a=%X% | env:b=2"},

	{Python, "import os\nwith open(os.environ['GITHUB_OUTPUT'], 'a') as f:\n  f.write(f'a={x}\\n')\n  print('b=' + y, file=f)\nwith open('x') as f:\n  f.write('c=1')", "out:a={x} | out:b=y"},
	{Python, "p = os.getenv('GITHUB_ENV')\nif p:\n  open(p, 'a').write('a=%s\\n' % x)", "env:a=s\\n' % x"},
	{Python, "with Path(os.environ['GITHUB_ENV']).open('a') as f:\n  json.dump(x, f)", "hidden:env"},
	{Python, "import os, subprocess", "runs"},
	{JavaScript, "core.setOutput('a', x.y)\ncore.exportVariable(\n`B`,\n1)\n// core.setOutput('c', 1)", "out:a=x.y | env:B=1"},
	{JavaScript, "s.replace(/'/g, ''); core.setOutput(k, 1)", "out:=k, 1 | hidden:out"},
	{JavaScript, "require('fs').appendFileSync(process.env.GITHUB_OUTPUT, `a=${x}\\n`)", "out:a=${x}"},
	{JavaScript, "require('./x.js')({core})", "runs"},
}

func TestWrites(t *testing.T) {
	for _, c := range writeCases {
		s := analyze(c.text, c.shell)
		if got := summary(c.text, s); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
		for _, w := range s.Writes {
			if w.Name != "" && !strings.HasPrefix(w.Name, "x_") && w.Span.In(c.text) != w.Name {
				t.Errorf("%s: %q is placed at %q", c.text, w.Name, w.Span.In(c.text))
			}
		}
	}
}

func TestVariables(t *testing.T) {
	for _, c := range []struct {
		shell                Shell
		text, reads, assigns string
	}{
		{Bash, `echo $A "${B:-$C}" '$D' \$E $1 $((F + 1)) $(echo $G) # $H`, "A B C F G", ""},
		{Bash, `echo $A${{ x }} ${B${{ x }}} ${{ y }}`, "A", ""},
		{Bash, "A=1 x; export B=2 C; read -r D; for E in $F; do :; done; ((G = 1)); [[ $H ]]", "C F H", "A B D E G"},
		{Bash, "cat <<E\n$A\nE\ncat <<'E'\n$B\nE", "A", ""},
		{Bash, `python -c "import os; print(os.environ['A'])"`, "A", ""},
		{PowerShell, "$env:A = \"$env:B $c `$d $(${env:E})\"; $f = '$g' # $h", "B $c E", "A $f"},
		{Cmd, "set \"A=%B%\"\nrem %C%\necho !D! %E:~0,1% 5%", "B D E", "A"},
		{Python, `os.environ["A"] = f"{os.getenv('B')}" + os.environ.get("C")`, "B C", "A"},
		{JavaScript, "const {A, B: b} = process.env; process.env.C = `${process.env['D']}`", "A B D", "C"},
	} {
		names := func(list []Variable) string {
			var out []string
			for _, v := range list {
				out = append(out, map[bool]string{true: "$"}[v.Plain]+v.Span.In(c.text))
			}
			return strings.Join(out, " ")
		}
		if s := analyze(c.text, c.shell); names(s.Reads) != c.reads || names(s.Assigns) != c.assigns {
			t.Errorf("%s: reads %q and assigns %q, want %q and %q", c.text, names(s.Reads), names(s.Assigns), c.reads, c.assigns)
		}
	}
}

func TestCommands(t *testing.T) {
	for _, shell := range []Shell{Bash, PowerShell} {
		text := `cd x; echo "::Set-Output name=a::$v"; echo "::add-path::b" | sort`
		c := analyze(text, shell).Commands
		if len(c) != 1 {
			t.Fatalf("got %v", c)
		}
		got := fmt.Sprintln(c[0].Name, c[0].Key, c[0].Alone, c[0].Span.In(text), c[0].Value.In(text), c[0].Statement.In(text))
		if want := "set-output a true ::Set-Output name=a:: $v echo \"::Set-Output name=a::$v\"\n"; got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestCalls(t *testing.T) {
	var got []string
	for _, call := range analyze(`git "check"out 'a b' c\ d "$(./x.sh ${{ y }})"`, Bash).Calls {
		for _, arg := range call.Args {
			got = append(got, fmt.Sprint(arg.Text, ":", arg.Literal))
		}
	}
	want := `git:true,checkout:true,a b:true,c d:true,"$(./x.sh ${{ y }})":false,./x.sh:true,${{ y }}:false`
	if strings.Join(got, ",") != want {
		t.Errorf("got %v", got)
	}
}

func TestSyntaxErrors(t *testing.T) {
	// The value is the text from the error on, or nothing if there must be no error.
	for text, want := range map[string]string{
		"echo \"a\nls":                           "\"a\nls",
		"echo \"${{ x }}":                        "\"${{ x }}",
		"ls\nif ${{ x }}; then ls":               "if ${{ x }}; then ls",
		"echo ${{ x }}\nfi":                      "fi",
		"echo \"${a}":                            "\"${a}",
		"echo \"${a\" ${b}":                      "\" ${b}",
		"echo a(b)":                              "(b)",
		"x=$((cd a; ls) | wc)":                   "",
		"((cd a; ls) | wc)":                      "",
		"[[ a ${{ op }} b ]]":                    "",
		"case a in\n${{ cases }}\nesac":          "",
		"${{ x && 'if a; then' || '{' }} ls; fi": "",
		"echo ${a b} ${{ x }} $((1 +))":          "",
		"echo `if`":                              "",
		"cat <<E\n$(if)\nE":                      "",
		"exit 0\n)":                              "",
		"echo \xff":                              "",
		strings.Repeat("$(", 5000) + "x" + strings.Repeat(")", 5000): "",
	} {
		got := ""
		if e := analyze(text, Bash).Error; e != nil {
			got = text[e.Span.Start:]
		}
		if got != want {
			t.Errorf("%.50q: error at %.50q, want %q", text, got, want)
		}
	}
	if e := analyze("fi", Unknown).Error; e != nil {
		t.Errorf("an error for an unknown shell: %v", e)
	}
}

func TestBashisms(t *testing.T) {
	for text, want := range map[string]string{
		`echo "a=1" >> $GITHUB_OUTPUT`:           "GITHUB_OUTPUT",
		"export A=1":                             "export",
		"if [ -f x ]; then ls; fi":               "if [",
		"cmake \\\n  -B x":                       `\`,
		"cat <<EOF\nexport A=1\nEOF":             "<<",
		"set -euo pipefail":                      "set -euo",
		"cd \\\nls":                              "",
		"$GITHUB_SHA = 1; echo $GITHUB_SHA":      "",
		`bash -c 'export A=$GITHUB_SHA' # <<EOF`: "",
	} {
		got := ""
		for _, b := range analyze(text, PowerShell).Bashisms {
			got += b.Span.In(text)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuotingAt(t *testing.T) {
	for _, c := range []struct {
		shell Shell
		text  string
		want  Quoting
	}{
		{Bash, `echo @`, Unquoted}, {Bash, `echo "'@'"`, DoubleQuoted}, {Bash, `echo '"@"'`, SingleQuoted},
		{Bash, `echo "$(echo @)"`, Unquoted}, {Bash, `echo $'@'`, DollarQuoted}, {Bash, `echo $((@))`, Arithmetic},
		{Bash, `echo "${a:-@}"`, DoubleQuoted}, {Bash, `echo "${a/@/b}"`, UnknownQuoting}, {Bash, "ls # @", Comment},
		{Bash, "cat <<E | wc\n'@'\nE", ExpandingHeredoc}, {Bash, "cat <<'E'\n@\nE", QuotedHeredoc}, {Bash, `echo "@`, UnknownQuoting},
		{PowerShell, `echo "C:\" @`, Unquoted}, {PowerShell, `echo 'it''s @'`, SingleQuoted}, {PowerShell, `"$(f '@')"`, SingleQuoted},
		{JavaScript, "`a ${b} @`", Template}, {JavaScript, "/* @ */", Comment}, {Python, `"""a " @"""`, TripleQuoted},
		{Cmd, "echo @", UnknownQuoting},
	} {
		text := strings.Replace(c.text, "@", "${{ x }}", 1)
		if got := QuotingAt(text, c.shell, holesOf(text), strings.Index(text, "${{")); got != c.want {
			t.Errorf("%s: got %d, want %d", text, got, c.want)
		}
	}
}

func TestShellOf(t *testing.T) {
	for name, want := range map[string]Shell{
		"": Unknown, "${{ matrix.shell }}": Unknown, "BASH": Bash, "bash -el {0}": Bash, "msys2 {0}": Bash, "sh": Sh,
		`C:\Program Files\Git\bin\bash.exe {0}`: Bash, "/usr/bin/python3.12 {0}": Python, "pwsh": PowerShell,
		"cmd /C {0}": Cmd, "node {0}": JavaScript, "Rscript {0}": Other, "zsh {0}": Other, "perl {0} bash": Other,
	} {
		if got := ShellOf(name); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}

func TestCacheKeepsWhatIsInUseAndStaysBounded(t *testing.T) {
	var cache Cache
	first := cache.Analyze("ls", Bash, nil)
	for i := range 30_000 {
		cache.Analyze(fmt.Sprint("echo ", i), Bash, nil)
		if cache.Analyze("ls", Bash, nil) != first {
			t.Fatal("a script in use was dropped")
		}
	}
	if n := len(cache.young) + len(cache.old); n > 2*generationSize/entrySize {
		t.Errorf("%d entries", n)
	}
	if cache.Analyze("ls", Cmd, nil) == first || len((*Cache)(nil).Analyze("ls", Bash, nil).Calls) != 1 {
		t.Error("the shell is not in the key, or a nil cache fails")
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, c := range writeCases {
		f.Add(c.text, uint8(c.shell))
	}
	f.Fuzz(func(t *testing.T, text string, shell uint8) {
		checkSpans(t, text, analyze(text, Shell(shell%8)))
		QuotingAt(text, Shell(shell%8), holesOf(text), len(text)/2)
	})
}

func checkSpans(t *testing.T, text string, s *Script) {
	t.Helper()
	var spans []syntax.Span
	for _, w := range s.Writes {
		spans = append(spans, w.Span, w.Value)
	}
	for _, v := range append(s.Reads[:len(s.Reads):len(s.Reads)], s.Assigns...) {
		if v.Span.In(text) != v.Name {
			t.Errorf("%q: %v is misplaced", text, v)
		}
	}
	for _, c := range s.Commands {
		spans = append(spans, c.Span, c.Value, c.KeySpan, c.Statement)
	}
	for _, c := range s.Calls {
		spans = append(spans, c.Span, c.Args[0].Span)
	}
	for _, b := range s.Bashisms {
		spans = append(spans, b.Span)
	}
	if s.Error != nil {
		spans = append(spans, s.Error.Span)
	}
	for _, span := range spans {
		if span.Start < 0 || span.Len() < 0 || span.End > len(text) {
			t.Errorf("%q: %v is out of range", text, span)
		}
	}
}
