package main

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"workflowls/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"workflowls": main}) }

// TestScripts runs the program as users do. `status N ARGS...` runs it and expects that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *fixture.Update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("WORKFLOWLS_OFFLINE", "1")
			env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0]) // the program alone, without shellcheck
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": func(ts *testscript.TestScript, _ bool, args []string) {
			status := 0
			if err := ts.Exec("workflowls", args[1:]...); err != nil {
				status = err.(*exec.ExitError).ExitCode() //nolint:errorlint // anything else should panic
			}
			if strconv.Itoa(status) != args[0] {
				ts.Fatalf("exit status %d, want %s", status, args[0])
			}
		}},
	})
}
