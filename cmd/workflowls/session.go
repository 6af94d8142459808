package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"workflowls/analysis/actions"
	"workflowls/analysis/shellcheck"
	"workflowls/analysis/workspace"
	"workflowls/internal/plain"
)

// fetchLimit bounds how long a command waits for GitHub, in all.
const fetchLimit = 30 * time.Second

// session is the surroundings of one command: the files, and what is fetched for them.
type session struct {
	*workspace.Snapshot
	folder string // the working directory
}

func newSession() (*session, error) {
	collectLate()
	folder, err := os.Getwd()
	tell := func(message string) { note("%s", message) }
	snapshot := workspace.New(actions.NewStore(actions.Options{Offline: offline, OnNotice: tell}), time.Now())
	snapshot.Shellcheck = shellcheck.New(shellcheck.Options{KeepAll: true, OnNotice: tell})
	return &session{snapshot, folder}, err
}

// note tells the user something on standard error.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "workflowls:", plain.Printable(fmt.Sprintf(format, args...)))
}

// abs returns the absolute form of a path that the user gave.
func (s *session) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.folder, path)
}

// shown returns a path as output names it: from the working directory if it lies below, with forward slashes.
func (s *session) shown(path string) string {
	name, _ := relative(s.folder, path)
	return name
}

func relative(folder, path string) (name string, below bool) {
	if rel, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel), true
	}
	return filepath.ToSlash(path), false
}

// repository returns the root of the repository that holds a folder.
func (s *session) repository(folder string) string { return s.Root(filepath.Join(folder, "file")) }

// open returns the view of a file that the user named.
func (s *session) open(path string) (*workspace.View, error) {
	view, err := s.Open(s.abs(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", s.shown(s.abs(path)), err)
	}
	return view, nil
}

// settle runs work, and again each time that the fetches or the runs of shellcheck which it started have told something new.
func (s *session) settle(work func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), fetchLimit)
	defer cancel()
	for {
		before := s.Actions.Generation() + s.Shellcheck.Generation()
		if err := work(); err != nil {
			return err
		}
		unread := s.wait(ctx)
		if s.Shellcheck.Wait(); s.Actions.Generation()+s.Shellcheck.Generation() == before {
			if unread > 0 {
				note("could not read %s from GitHub, so less was checked there", plain.Counted(unread, "action or workflow", "actions or workflows"))
			}
			return nil
		}
	}
}

func (s *session) wait(ctx context.Context) (unread int) {
	progressed := false
	unread = s.Actions.Wait(ctx, func(done, total int) {
		if isTerminal(os.Stderr) {
			progressed = true
			fmt.Fprintf(os.Stderr, "\rReading from GitHub: %d of %d", done, total)
		}
	})
	if progressed {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	if ctx.Err() != nil {
		s.Actions.Close()
	}
	return unread
}
