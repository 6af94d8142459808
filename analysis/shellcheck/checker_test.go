package shellcheck

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"workflowls/analysis/expr"
)

func scriptOf(text string) Script {
	s := Script{Text: text}
	for e, ok := expr.Next(text, 0); ok; e, ok = expr.Next(text, e.End) {
		s.Holes = append(s.Holes, e.Span)
	}
	return s
}

func settled(c *Checker, scripts ...Script) [][]Finding {
	c.Findings("ci.yml", scripts)
	c.Wait()
	return c.Findings("ci.yml", scripts)
}

func installed(t *testing.T) *Checker {
	c := New(Options{OnNotice: func(message string) { t.Error(message) }})
	if c.timeLimit = time.Minute; !c.Available() {
		t.Skip("shellcheck is not installed")
	}
	return c
}

// standIn puts a shell script in shellcheck's place, and returns its folder.
func standIn(t *testing.T, body string) string {
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "shellcheck"), []byte("#!/bin/sh\nhere='"+folder+"'\n"+body), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return folder
}

func TestFindingsAreExactAndNoArtefacts(t *testing.T) {
	c := installed(t)
	for text, want := range map[string][]string{
		"\techo é😀 ${{ 'é'\n}} $1":                          {"2086 $1"},
		"rm $(ls ${{ inputs.folder }})":                     {"2046 $(ls ${{ inputs.folder }})"},
		`[ "a" = "b" ]`:                                     {"2050 ="},
		`[ "${{ a }}" = "b" ] && [[ ${{ n }} -gt 1 ]]`:      nil,
		`[[ ${{ a }} == x && ${{ b }} == y ]]`:              nil,
		`for x in ${{ a }}; do echo "$x"; done`:             nil,
		"case ${{ a }} in\n  b) ls ;;\nesac":                nil,
		`if ${{ a }}; then [ -n "${{ b }}" ]; fi; cd build`: nil,
		`${{ a }}=1; echo "$a${{ b }}"; exit ${{ c }}`:      nil,
	} {
		var got []string
		for _, f := range settled(c, scriptOf(text))[0] {
			got = append(got, fmt.Sprint(f.Code, " ", f.In(text)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestScriptsCannotPullInOtherFiles(t *testing.T) {
	c := installed(t)
	outside := filepath.ToSlash(filepath.Join(t.TempDir(), "outside.sh"))
	if err := os.WriteFile(outside, []byte("word=1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SHELLCHECK_OPTS", "--external-sources")
	found := settled(c, scriptOf("# shellcheck external-sources=true\n. '"+outside+"'\necho \"$word\""))[0]
	if !slices.ContainsFunc(found, func(f Finding) bool { return f.Code == 2154 }) {
		t.Errorf("shellcheck has seen the assignment in the other file: %+v", found)
	}
}

func TestTheWorkingDirectoryCannotSupplyTheProgram(t *testing.T) {
	t.Chdir(standIn(t, ""))
	t.Setenv("PATH", ".")
	if New(Options{}).Available() {
		t.Error("a relative entry of PATH was used")
	}
}

func TestEachScriptRunsOnceAndStaleOnesNever(t *testing.T) {
	folder := standIn(t, `cat ./* >>"$here/log"; echo '{"comments":[]}'`)
	c := New(Options{})
	c.timeLimit, c.workers = time.Minute, maxWorkers // as if all were busy
	c.Findings("ci.yml", []Script{scriptOf("stale\n")})
	c.workers = 0
	settled(c, scriptOf("new\n"), scriptOf("new\n"))
	settled(c, scriptOf("new\n"))
	if log, _ := os.ReadFile(filepath.Join(folder, "log")); string(log) != "new\n" {
		t.Errorf("checked %q", log)
	}
}

func TestTroubleIsToldOnce(t *testing.T) {
	for body, want := range map[string]string{"exec sleep 600": "took over", "echo 'no such option' >&2; exit 4": "no such option"} {
		standIn(t, body)
		var notices []string
		c := New(Options{OnNotice: func(message string) { notices = append(notices, message) }})
		if c.timeLimit = time.Minute; want == "took over" {
			c.timeLimit = 20 * time.Millisecond
		}
		settled(c, scriptOf("a"), scriptOf("b"))
		if c.Close(); len(notices) != 1 || !strings.Contains(notices[0], want) {
			t.Errorf("%s: told %q", body, notices)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	c := New(Options{})
	for i := range uint64(5 * generationSize) {
		c.remember(key{hash: i}, nil)
	}
	if kept := len(c.young) + len(c.old); kept > 2*generationSize+2 {
		t.Errorf("%d scripts are kept", kept)
	}
}

func TestExcess(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("$(a)", 100): "", strings.Repeat("$(a ", 100): "50 nested brackets", strings.Repeat("a\n", 40_000): "64 KB",
	} {
		if got := Excess(text); got != want {
			t.Errorf("%.20q: got %q, want %q", text, got, want)
		}
	}
}
