package rules

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/shellcheck"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

func findingsOf(view *workspace.View, code string) []*Diagnostic {
	return slices.DeleteFunc(Check(view), func(d *Diagnostic) bool { return d.Code != code })
}

// markedBy returns the texts that a rule marks.
func markedBy(view *workspace.View, code string) (texts []string) {
	for _, d := range findingsOf(view, code) {
		texts = append(texts, d.In(view.Text))
	}
	return texts
}

// issueStep returns a workflow of one step, in which each `@@` is an issue's text.
func issueStep(t *testing.T, step string) *workspace.View {
	step = strings.ReplaceAll(step, "@@", "${{ github.event.issue.body }}")
	return fixture.View(t, "on: issues\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - "+strings.ReplaceAll(step, "\n", "\n        ")+"\n")
}

func withInjectionFixed(t *testing.T, view *workspace.View) *workspace.View {
	t.Helper()
	found := findingsOf(view, "script-injection")
	if len(found) == 0 || len(found[0].Fixes) == 0 {
		t.Fatalf("no fix for:\n%s", view.Text)
	}
	fixed, _ := view.Snapshot.WithText(view.Path, edit.Apply(view.Text, found[0].Fixes[0].Edits)).Open(view.Path)
	if left := Check(fixed); len(left) > 0 {
		t.Fatalf("the fix leaves %q in:\n%s", left[0].Message, fixed.Text)
	}
	return fixed
}

var awkwardValues = []string{"plain", "", "two  words", "it's", `say "hi"`, "$(echo ran)", "`echo ran`", "a; echo ran", `back\slash\`, "*", "-n", "$HOME ${x} %s",
	"line\nEND\necho ran", "'); console.log('ran", "é😀"}

func TestFixedScriptsPrintAwkwardValuesUnchanged(t *testing.T) {
	bash, node, python := []string{"bash", "-ec"}, []string{"node", "-e"}, []string{"python3", "-c"}
	for _, c := range []struct {
		program    []string
		step, want string // `@` in want is the value
	}{
		{bash, `run: printf '[%s]' @@`, "[@]"},
		{bash, `run: printf '[%s]' a@@b "c@@d"`, "[a@b][c@d]"},
		{bash, `run: printf '[%s]' '@@' 'a @@' '@@ $b' 'a @@ b'`, "[@][a @][@ $b][a @ b]"},
		{bash, `run: printf '[%s]' '@@@@' $'a\t@@\tb'`, "[@@][a\t@\tb]"},
		{bash, `run: "printf '[%s]' \"@@\""`, "[@]"},
		{bash, `run: 'printf ''[%s]'' ''a @@'''`, "[a @]"},
		{bash, "run: >\n  printf '[%s]'\n  \"@@\"\n  @@", "[@][@]"},
		{bash, "run: |\n  ISSUE_BODY=other\n  text=@@\n  printf '[%s]' \"$text\" \"$(printf '%s.' @@)\" $ISSUE_BODY", "[@][@.][other]"},
		{bash, "run: |\n  cat <<END\n  [@@]\n  END", "[@]\n"},
		{bash, "env:\n  TEXT: @@\nrun: printf '[%s]' '${{ env.TEXT }}' @@", "[@][@]"},
		{bash, `{run: "printf '[%s]' @@", env: {OTHER: x}}`, "[@]"},
		{node, "uses: actions/github-script@v8\nwith:\n  script: |\n    process.stdout.write(['@@', \"a @@ b\", `c @@`].join('|'))", "@|a @ b|c @"},
		{python, "shell: python\nrun: |\n  print('@@', \"a @@ b\", sep='|', end='')", "@|a @ b"},
	} {
		t.Run(c.step, func(t *testing.T) {
			fixed := withInjectionFixed(t, issueStep(t, c.step))
			if _, err := exec.LookPath(c.program[0]); err != nil || runtime.GOOS == "windows" {
				t.Skip("needs " + c.program[0])
			}
			values := awkwardValues
			if c.program[0] != "bash" { // these are slow to start
				values = []string{strings.Join(values, " ")}
			}
			for _, value := range values {
				e, step := fixed.Evaluator(), fixed.Steps[0]
				e.Assume = func(ref *workflow.Ref) (expr.Value, bool) {
					return expr.String(value), ref.Is("github.event.issue.body")
				}
				command := exec.Command(c.program[0], c.program[1], e.Node(step.Code).Text())
				command.Env = append(os.Environ(), "PYTHONUTF8=1")
				for _, entry := range step.Node.Get("env").Entries() {
					command.Env = append(command.Env, entry.Name()+"="+e.Node(entry).Text())
				}
				if out, err := command.CombinedOutput(); err != nil || string(out) != strings.ReplaceAll(c.want, "@", value) {
					t.Errorf("with %q, got %q, %v from:\n%s", value, out, err, fixed.Text)
				}
			}
		})
	}
}

func TestPowerShellFixes(t *testing.T) {
	fixed := withInjectionFixed(t, issueStep(t, "shell: pwsh\nrun: echo @@ \"a @@\" 'b @@'"))
	if got, want := fixed.Steps[0].Code.Text, `echo ${env:ISSUE_BODY} "a ${env:ISSUE_BODY}" "b ${env:ISSUE_BODY}"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoFixWhereAVariableIsNoCure(t *testing.T) {
	for _, step := range []string{
		`run: bash -c "echo @@"`, `run: eval "echo @@"`, `run: docker run alpine sh -c "echo @@"`, `run: ssh host "echo @@"`, `run: echo $(( @@ + 1 ))`,
		"run: |\n  [[ @@ -gt 1 ]]", "run: |\n  cat <<'END'\n  @@\n  END", "run: |\n  python3 <<END\n  print('@@')\n  END", `run: "@@"`, "shell: cmd\nrun: echo @@",
		"env: {A: x}\nrun: echo ${{ env.A && github.event.issue.body }}",
	} {
		if found := findingsOf(issueStep(t, step), "script-injection"); len(found) != 1 || found[0].Fixes != nil {
			t.Errorf("%s: got %d findings, or a fix", step, len(found))
		}
	}
}

func TestInjectionShowsItsWay(t *testing.T) {
	archive, err := os.ReadFile("testdata/injection.txtar")
	if err != nil {
		t.Fatal(err)
	}
	repo := fixture.Load(t, string(archive))
	var way []string
	for _, hop := range findingsOf(repo.Open(t, filepath.Join(repo.Root, ".github", "workflows", "calls.yml")), "script-injection")[0].Related {
		way = append(way, filepath.Base(hop.Path)+": "+hop.Message)
	}
	if want := []string{"called.yml: it arrives as the input text", "called.yml: it is passed on to $/.github/actions/say",
		"action.yml: it arrives as the input pasted", "action.yml: it is run as code"}; !slices.Equal(way, want) {
		t.Errorf("got %q", way)
	}
}

func TestLongChainsAreFollowed(t *testing.T) {
	var steps strings.Builder
	steps.WriteString("on: issues\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - {id: s0, run: 'echo v=$V >>$GITHUB_OUTPUT', env: {V: '${{ github.event.issue.body }}'}}\n")
	for i := range 3000 {
		fmt.Fprintf(&steps, "      - {id: s%d, run: 'echo v=$V$V >>$GITHUB_OUTPUT', env: {V: '${{ steps.s%d.outputs.v }}'}}\n", i+1, i)
	}
	found := findingsOf(fixture.View(t, steps.String()+"      - run: echo ${{ steps.s3000.outputs.v }}\n"), "script-injection")
	if len(found) != 1 || len(found[0].Related) > 20 {
		t.Errorf("got %d findings, or a trail without bound", len(found))
	}
}

func TestTokensAndKeysAreFound(t *testing.T) {
	// Put together here, so that scanners do not take this file for a leak.
	token, header := "ghp"+"_"+strings.Repeat("aB3", 12), "PRIVATE "+"KEY-----"
	for padding := range 40 {
		view := issueStep(t, "run: |\n  "+strings.Repeat("a", padding)+" "+token+"\n  echo '-----BEGIN "+header+"' \"$KEY\"\n  -----BEGIN RSA "+header+"\n  "+strings.Repeat("MIIE", 16))
		if got := markedBy(view, "hardcoded-credential"); !slices.Equal(got, []string{token, header}) {
			t.Fatalf("got %q", got)
		}
	}
}

func TestInvisibleCharacters(t *testing.T) {
	for text, want := range map[string][]string{
		"ma\u200bin":                           {"\u200b"},
		"a \u202e\u2066 b\u2069":               {"\u202e\u2066", "\u2069"},
		"hi\U000e0068\U000e0069 a\u200db":      {"\U000e0068\U000e0069", "\u200d"},
		"👩\u200d💻 ❤\ufe0f می\u200cروم ©\u00a0": nil,
		"🏴\U000e0067\U000e0062\U000e007f":      nil,
	} {
		if got := markedBy(fixture.View(t, "\ufeffname: "+text+"\n"), "invisible-character"); !slices.Equal(got, want) {
			t.Errorf("%+q: got %+q", text, got)
		}
	}
}

func audited(t *testing.T, archive string) *workspace.View {
	repo := fixture.Load(t, archive)
	repo.Snapshot.Settings.Audit = true
	return repo.Open(t, repo.Paths[0])
}

func TestPinning(t *testing.T) {
	view := audited(t, `-- .github/workflows/ci.yml --
on: push
jobs:
  a:
    runs-on: ubuntu-latest
    steps:
      - uses: "actions/checkout@v4.2.2" # sources
      - uses: actions/cache@v5
      - uses: actions/setup-go@v6
-- .github/workflows/actions.lock --
workflows:
  .github/workflows/ci.yml: [actions/cache@v5]
`)
	found := findingsOf(view, "unpinned-action")
	if len(found) != 2 || !found[0].Fixes[0].Safe || found[1].Fixes[0].Safe {
		t.Fatalf("want a safe fix for the exact version, and an unsafe one for the moving tag: %+v", found)
	}
	if fixed := edit.Apply(view.Text, found[0].Fixes[0].Edits); !strings.Contains(fixed, `"actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683" # v4.2.2 # sources`) {
		t.Errorf("got:\n%s", fixed)
	}
}

func TestAuditReportsOnlyFreeText(t *testing.T) {
	view := audited(t, `on:
  workflow_dispatch:
    inputs: {note: {type: string}, dry: {type: boolean}, level: {type: choice, options: [a, b]}}
jobs:
  a:
    strategy: {matrix: {image: [alpine, debian]}}
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    steps:
      - run: echo ${{ inputs.note }} ${{ inputs.dry }} ${{ inputs.level }} ${{ matrix.image }} ${{ github.sha }} ${{ vars.A }} ${{ hashFiles('*') }}
`)
	if got := markedBy(view, "script-expression"); !slices.Equal(got, []string{"${{ inputs.note }}", "${{ vars.A }}"}) {
		t.Errorf("got %q", got)
	}
	if got := markedBy(view, "unpinned-image"); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestShellcheckKnowsTheWorkflow(t *testing.T) {
	view := issueStep(t, "env: {level: '3', words: a b}\nrun: >\n  echo \"${{ github.sha }}\" $level\n  $words >> $GITHUB_STEP_SUMMARY; echo \"$missing\"")
	checker := shellcheck.New(shellcheck.Options{})
	if view.Snapshot.Shellcheck = checker; !checker.Available() {
		t.Skip("shellcheck is not installed")
	}
	if early := markedBy(view, "shellcheck"); early != nil {
		t.Errorf("the first check waited for %q", early)
	}
	checker.Wait()
	found := findingsOf(view, "shellcheck")
	if got := markedBy(view, "shellcheck"); !slices.Equal(got, []string{"$words", "$missing"}) || found[0].Severity != Information || found[1].Severity != Warning {
		t.Fatalf("got %q", got)
	}
	if fixed := edit.Apply(view.Text, found[0].Fixes[0].Edits); !strings.Contains(fixed, ` "$words" >>`) {
		t.Errorf("got:\n%s", fixed)
	}
	if view.Snapshot.Settings.Shellcheck = false; markedBy(view, "shellcheck") != nil {
		t.Error("the setting does not turn it off")
	}
}

func TestSecurityRulesSurviveHalfTypedFiles(t *testing.T) {
	for _, name := range []string{"injection", "security"} {
		archive, err := os.ReadFile("testdata/" + name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		repo := fixture.Load(t, string(archive))
		repo.Snapshot.Settings.Audit = true
		for _, path := range repo.Paths {
			text := repo.Open(t, path).Text
			for at := 0; at < len(text); at += 37 {
				_, rest, _ := strings.Cut(text[at:], "\n")
				view, _ := repo.Snapshot.WithText(path, text[:at]+"\n"+rest).Open(path)
				for _, d := range Check(view) {
					if d.Start > d.End || d.End > len(view.Text) {
						t.Fatalf("%s is out of range in:\n%s", d.Code, view.Text)
					}
				}
			}
		}
	}
}
