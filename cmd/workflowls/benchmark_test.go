package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"workflowls/internal/fixture"
)

// timeCommand times whole runs of the program, which TestMain has put on PATH.
func timeCommand(b *testing.B, name, folder string, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			program, _ := exec.LookPath("workflowls")
			command := exec.Command(program, append(args, "--offline")...)
			command.Dir, command.Env = folder, []string{"PATH="} // without shellcheck
			if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() > 1 {
				b.Fatalf("%.500s", output)
			}
		}
	})
}

// BenchmarkCommands times each command on workflows of about 70, 1,500 and 15,000 lines.
func BenchmarkCommands(b *testing.B) {
	const file = ".github/workflows/ci.yml"
	for _, jobs := range []int{1, 30, 300} {
		text := fixture.Workflow(jobs)
		lines := strings.Count(text, "\n")
		clean := fixture.Load(b, text).Root
		for _, command := range []string{"check", "check --audit", "check --audit --format sarif", "matrix " + file, "plan --event push --ref main", "graph " + file} {
			timeCommand(b, fmt.Sprintf("%s/%d", strings.TrimSuffix(command, " "+file), lines), clean, strings.Fields(command)...)
		}
		// --diff does all the work of --fix, and leaves it to be done again.
		timeCommand(b, fmt.Sprintf("check --diff/%d", lines), fixture.Load(b, strings.ReplaceAll(text, "'3.14'", "3.10")).Root, "check", "--diff")
		timeCommand(b, fmt.Sprintf("check of a broken file/%d", lines), fixture.Load(b, strings.ReplaceAll(text, "name: Test", "name: Test: all")).Root, "check")
	}
}

func BenchmarkThousandWorkflows(b *testing.B) {
	root := b.TempDir()
	for i := range 1000 {
		text := strings.ReplaceAll(fixture.Workflow(2), "parts/", fmt.Sprintf("parts%d/", i)) // so that scripts differ
		fixture.Write(b, filepath.Join(root, ".github", "workflows", fmt.Sprintf("w%d.yml", i)), text)
	}
	timeCommand(b, "check", root, "check")
}

func BenchmarkExtremes(b *testing.B) {
	for _, extreme := range fixture.Extremes() {
		timeCommand(b, extreme.Name, fixture.Load(b, extreme.Archive()).Root, "check")
	}
}
