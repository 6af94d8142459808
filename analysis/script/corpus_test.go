package script

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// sample is a script from a working repository.
type sample struct {
	path, text string
	shell      Shell
	holes      []syntax.Span
	// outputs holds the names that the script's job reads from it.
	outputs []string
}

func corpus(tb testing.TB) []sample {
	tb.Helper()
	root := os.Getenv("WORKFLOWLS_CORPUS")
	if root == "" {
		tb.Skip("WORKFLOWLS_CORPUS is not set")
	}
	var samples []sample
	err := filepath.WalkDir(filepath.Join(root, "repos"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".yml") && !strings.HasSuffix(path, ".yaml") {
			return err
		}
		data, err := os.ReadFile(path)
		document := syntax.Parse(string(data))
		for _, step := range document.Nodes {
			if step.IsMap() && step.Parent != nil && step.Parent.Key != nil && step.Parent.Key.Text == "steps" {
				if s, ok := sampleOf(document, step); ok {
					s.path = path
					samples = append(samples, s)
				}
			}
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return samples
}

func sampleOf(document *syntax.Document, step *syntax.Node) (s sample, ok bool) {
	job, body := step.Parent.Parent, step.Get("run")
	source := func(n *syntax.Node) string {
		if n == nil {
			return ""
		}
		return strings.ToLower(n.In(document.Text))
	}
	if runner := source(job.Get("runs-on")); strings.HasPrefix(runner, "windows") {
		s.shell = PowerShell
	} else if strings.HasPrefix(runner, "ubuntu") || strings.HasPrefix(runner, "macos") {
		s.shell = Bash
	}
	for _, scope := range []*syntax.Node{document.Root.Get("defaults").Get("run"), job.Get("defaults").Get("run"), step} {
		if shell := scope.Get("shell"); shell != nil {
			s.shell = ShellOf(shell.Text)
		}
	}
	if strings.Contains(source(step.Get("uses")), "actions/github-script@") {
		s.shell, body = JavaScript, step.Get("with").Get("script")
	}
	if body == nil {
		return s, false
	}
	s.text, s.holes = body.Text, holesOf(body.Text)
	if id := step.Get("id"); id != nil {
		if job.Get("using") != nil {
			job = document.Root
		}
		reads := regexp.MustCompile(`steps\.` + regexp.QuoteMeta(strings.ToLower(id.Text)) + `\.outputs\.([\w-]+)`)
		for _, match := range reads.FindAllStringSubmatch(source(job), -1) {
			if !slices.Contains(s.outputs, match[1]) && (s.shell != JavaScript || match[1] != "result") {
				s.outputs = append(s.outputs, match[1])
			}
		}
	}
	return s, true
}

func TestCorpus(t *testing.T) {
	var named, excused, spelled, missing int
	samples := corpus(t)
	for _, sample := range samples {
		s := Analyze(sample.text, sample.shell, sample.holes)
		checkSpans(t, sample.text, s)
		if s.Error != nil {
			t.Errorf("%s: %s at %.60q", sample.path, s.Error.Message, sample.text[s.Error.Span.Start:])
		}
		for _, b := range s.Bashisms {
			t.Logf("%s: %s", sample.path, b.Hint)
		}
		for _, name := range sample.outputs {
			switch {
			case slices.ContainsFunc(s.Writes, func(w Write) bool { return w.File == Output && strings.EqualFold(w.Name, name) }):
				named++
			case s.Hidden&Output != 0 || s.Runs:
				excused++
				if strings.Contains(strings.ToLower(sample.text), name+"=") {
					spelled++
					t.Logf("%s: %s is spelled out", sample.path, name)
				}
			case strings.Contains(strings.ToLower(sample.text), name+"="):
				t.Errorf("%s: the write of %s was missed", sample.path, name)
			default:
				missing++
				t.Logf("%s: nothing writes %s", sample.path, name)
			}
		}
	}
	t.Logf("%d scripts; outputs read: %d found by name, %d hidden, %d not written", len(samples), named, excused, missing)
	if named < 20*spelled {
		t.Errorf("%d of the hidden outputs are spelled out in their scripts", spelled)
	}
}

func BenchmarkCorpus(b *testing.B) {
	samples := slices.DeleteFunc(corpus(b), func(s sample) bool { return s.shell.orGuess(s.text) != Bash })
	b.Run("analyze", func(b *testing.B) {
		for b.Loop() {
			for _, s := range samples {
				Analyze(s.text, s.shell, s.holes)
			}
		}
	})
	b.Run("parser alone", func(b *testing.B) {
		parser := sh.NewParser()
		for b.Loop() {
			for _, s := range samples {
				_, _ = parser.Parse(strings.NewReader(mask(s.text, s.holes, '_')), "")
			}
		}
	})
}
