package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"workflowls/analysis/ide/fix"
	"workflowls/internal/plain"
)

func safeFixes(reports []report) []fix.Result {
	results := make([]fix.Result, len(reports))
	inParallel(len(reports), func(i int) { results[i] = fix.All(reports[i].View, reports[i].diagnostics) })
	return results
}

// fix saves the safe fixes, or prints them with the text of standard input, and returns the findings that remain.
func (s *session) fix(reports []report) ([]report, error) {
	var failures []error
	paths, findings, files := make([]string, len(reports)), 0, 0
	for i, result := range safeFixes(reports) {
		r := reports[i]
		var err error
		if _, piped := s.Text(r.Path); piped {
			s.Snapshot = s.WithText(r.Path, result.Text)
			_, err = os.Stdout.WriteString(result.Text)
		} else if result.Fixed > 0 {
			err = replaceFile(r.Path, r.Text, result.Text)
		}
		if paths[i] = r.Path; err != nil {
			failures = append(failures, fmt.Errorf("cannot fix %s: %w", r.name, err))
		} else if result.Fixed > 0 {
			findings, files = findings+result.Fixed, files+1
		}
	}
	if files == 0 {
		return reports, errors.Join(failures...)
	}
	note("made %s in %s", plain.Counted(findings, "fix", "fixes"), plain.Counted(files, "file", "files"))
	// A fix may change what holds for a file's callers, or name an action that is not yet known.
	s.Snapshot = s.Next()
	var unreadable error
	err := s.settle(func() error { reports, unreadable = s.check(paths); return nil })
	return reports, errors.Join(append(failures, unreadable, err)...)
}

// replaceFile changes a file in one step, if it still holds the old text. A symbolic link stays one.
func replaceFile(path, old, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	switch current, err := os.ReadFile(target); {
	case err != nil:
		return err
	case string(current) == text: // fixed through another link
		return nil
	case string(current) != old:
		return errors.New("it changed while it was being checked")
	case info.Mode()&0o222 == 0:
		return errors.New("it is read-only")
	}
	if err := atomic.WriteFile(target, strings.NewReader(text)); err != nil {
		return err
	}
	restoreOwner(target, info)
	return nil
}

// printPatch prints the safe fixes as `git apply` reads them, and reports whether there are any.
func printPatch(reports []report) (pending bool, err error) {
	var patch strings.Builder
	for i, result := range safeFixes(reports) {
		name := strings.TrimPrefix(reports[i].name, "/")
		patch.WriteString(udiff.Unified("a/"+plain.Printable(name), "b/"+plain.Printable(name), reports[i].Text, result.Text))
	}
	text := patch.String()
	if isTerminal(os.Stdout) {
		text = displayedPatch(text, newPalette())
	}
	_, err = os.Stdout.WriteString(text)
	return text != "", err
}

func displayedPatch(patch string, colours palette) string {
	var out strings.Builder
	for line := range strings.Lines(patch) {
		line = plain.Printable(strings.TrimRight(line, "\r\n"))
		if style, ok := map[string]string{"+": green, "-": red, "@": faint}[line[:min(1, len(line))]]; ok {
			line = colours.paint(style, line)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
