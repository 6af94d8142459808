package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"workflowls/internal/corpus"
	"workflowls/internal/fakehub"
)

const remoteAction = "inputs: {who: {}}\nruns: {using: node24}"

// using writes a workflow with these steps, and returns its path.
func using(t *testing.T, steps ...string) string {
	path := filepath.Join(t.TempDir(), "ci.yml")
	text := "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - " + strings.Join(steps, "\n      - ") + "\n"
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// runCheck runs the program, which testscript has put on the PATH, without shellcheck.
func runCheck(args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	command := exec.Command("workflowls", append([]string{"check"}, args...)...)
	command.Env = append(os.Environ(), "PATH=")
	command.Stdout, command.Stderr = &out, &errs
	_ = command.Run()
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

func TestCheckAsksNothingThatTheCatalogSettles(t *testing.T) {
	path := using(t, "uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2",
		"{uses: actions/setup-go@v6, with: {token: '${{ secrets.SOME }}'}}")
	hub := fakehub.Start(t, nil)
	if _, stderr, status := runCheck(path); status != 0 || stderr != "" || len(hub.Requests()) > 0 {
		t.Errorf("status %d, %q, asked for %q", status, stderr, hub.Requests())
	}
}

func TestCheckWaitsForItsFetchesAndSharesTheCache(t *testing.T) {
	steps, replies := []string{"uses: o/private@v1"}, fakehub.Replies{}
	for i := range 20 {
		steps = append(steps, fmt.Sprintf("{uses: o/r@v%d, with: {other: x}}", i))
		replies[fmt.Sprint("o/r/contents/action.yml@v", i)] = remoteAction
	}
	path := using(t, steps...)
	hub := fakehub.Start(t, replies)
	expect := func(note string, args ...string) {
		stdout, stderr, status := runCheck(append(args, path)...)
		if status != 1 || strings.Count(stdout, "[unknown-input]") != 20 || !strings.HasPrefix(stderr, note) {
			t.Errorf("%q: status %d\n%s%s", args, status, stdout, stderr)
		}
	}
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() { expect("workflowls: could not read 1 action or workflow") })
	}
	both.Wait()
	asked := len(hub.Requests())
	if expect("", "--offline"); len(hub.Requests()) > asked {
		t.Error("--offline made a request")
	}
}

func TestCheckGivesUpOnAHangingServer(t *testing.T) {
	path := using(t, "uses: o/a@v1", "uses: o/b@v1")
	fakehub.Start(t, nil).Hang()
	notes := filepath.Join(t.TempDir(), "stderr")
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr, _ = os.Create(notes)

	s, _ := newSession()
	s.Settings.Shellcheck = false
	reports, _ := s.check([]string{path})
	limit, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	s.wait(limit)
	err := s.settle(func() (err error) { reports, err = s.check([]string{path}); return err })
	if said := corpus.Read(t, notes); err != nil || len(reports[0].diagnostics) > 0 || !strings.Contains(said, "could not read 2 actions") {
		t.Errorf("%v, %q, %+v", err, said, reports[0].diagnostics)
	}
}

// The stand-in serves the actions from which the catalog was made. It has no reusable workflows, and lacks some refs.
func TestCorpusAgainstAStandInForGitHub(t *testing.T) {
	server := exec.Command("python3", "-B", corpus.Glob(t, "yardstick/fake_github.py")[0])
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Skip(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	address, _ := bufio.NewReader(output).ReadString('\n')

	path := using(t, "{uses: actions/checkout@v6, with: {no-such-thing: x}}", "uses: actions/checkout@v99", "uses: actions/cache/sav@v9.9", "uses: o/private@v1")
	fakehub.Use(t, strings.TrimSpace(address))
	findings := func(args ...string) (all []string) {
		stdout, stderr, _ := runCheck(append(args, "--format", "json")...)
		var found []struct{ File, Severity, Code, Message string }
		if err := json.Unmarshal([]byte(stdout), &found); err != nil {
			t.Fatal(err, stderr)
		}
		for _, f := range found {
			all = append(all, strings.Join([]string{f.Severity, f.Code, f.File, f.Message}, " "))
		}
		return all
	}
	if got := findings(path); len(got) != 3 || !strings.HasPrefix(got[0], "warning unknown-input") || !strings.HasPrefix(got[1], "warning unknown-ref") {
		t.Errorf("got %q", got)
	}

	repos := corpus.Glob(t, "repos")[0]
	offline := findings("--offline", repos)
	for _, finding := range findings(repos) {
		if !slices.Contains(offline, finding) && strings.HasPrefix(finding, "error") && !strings.HasPrefix(finding, "error unknown-ref") {
			t.Errorf("only online: %s", finding)
		}
	}
}
