package workflow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
)

const evaluated = `
on:
  push:
  workflow_dispatch:
    inputs:
      level: {type: choice, options: [low, high], default: low}
      note: {default: none}
env: {PLACE: workflow, CHANGED: before}
jobs:
  build:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest]
        size: ${{ fromJSON('[{"n":1},{"n":2}]') }}
        include: [{os: windows-latest, slow: true}]
    env:
      TAG: ${{ format('{0}-{1}', matrix.size.n, github.event_name == 'release') }}
    steps:
      - {run: echo CHANGED=after >> $GITHUB_ENV, shell: bash}
      - name: ${{ EXPRESSION }}
        env: {PLACE: step}
        run: make
`

func TestValuesByJob(t *testing.T) {
	for expression, want := range map[string]string{
		"matrix.os":           "'ubuntu-latest' x2, 'windows-latest' x2",
		"matrix.slow || 'no'": "'no' x2, true x2",
		"runner.os":           "'Linux' x2, 'Windows' x2",
		"env.TAG":             "'1-false' x2, '2-false' x2",
		"env.PLACE":           "'step' x4",
		"env.CHANGED":         "unknown string or null x4",
		"inputs.level":        "'low' or 'high' or null x4",
		"inputs.note":         "unknown string or null x4",
		"github.event_name":   "'push' or 'workflow_dispatch' x4",
		"strategy.job-index":  "0 x1, 1 x1, 2 x1, 3 x1",
		"matrix[format('o{0}', 's')] == 'ubuntu-latest'": "true x1, true x1, false x1, false x1",
	} {
		f := Build(syntax.Parse(strings.Replace(evaluated, "EXPRESSION", expression, 1)), Options{})
		step := f.Steps[1]
		var got []string
		for _, c := range f.Cases(step.Legs, func(e *Evaluator) expr.Value { return e.Node(step.Node.Get("name")) }) {
			got = append(got, fmt.Sprintf("%s x%d", c.Value, len(c.Legs)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", expression, got, want)
		}
	}
}

func TestShellsFollowTheRunnerAndTheCondition(t *testing.T) {
	for keys, want := range map[string][]script.Shell{
		"name: both":                 {script.Bash, script.PowerShell},
		"if: runner.os == 'Windows'": {script.PowerShell},
		"shell: python":              {script.Python},
	} {
		var got []script.Shell
		for _, run := range Build(syntax.Parse(strings.Replace(evaluated, "name: ${{ EXPRESSION }}", keys, 1)), Options{}).Steps[1].Runs {
			got = append(got, run.Shell)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}
