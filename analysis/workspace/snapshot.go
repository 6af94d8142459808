// Package workspace sees repositories: unsaved text over the disk, configuration, and the links between files.
// Nothing in a repository can make it read a file outside that repository.
package workspace

import (
	"maps"
	"sync"
	"time"

	"workflowls/analysis/actions"
	"workflowls/analysis/script"
	"workflowls/analysis/shellcheck"
)

// Settings are the user's choices, from the editor or the command line.
type Settings struct {
	Offline    bool
	Audit      bool
	Shellcheck bool
}

// Snapshot is the state of all files at one moment. It never changes, and is safe for concurrent use.
// Files on disk load on first need; each snapshot checks once whether they are still the same.
type Snapshot struct {
	Settings   Settings
	Now        time.Time // an input, so that results do not depend on the clock
	Folders    []string  // the editor's workspace folders
	Actions    *actions.Store
	Shellcheck *shellcheck.Checker // may be nil

	checked uint64 // the generation of Shellcheck when the snapshot was made
	unsaved map[string]*source
	stamps  *sync.Map // by path
	shared  *shared
}

// shared outlives snapshots.
type shared struct {
	disk     sync.Map // sources by path
	searches sync.Map // actionSearch by repository
	scripts  script.Cache
}

// New returns a snapshot with no unsaved text.
func New(store *actions.Store, now time.Time) *Snapshot {
	return &Snapshot{Settings: Settings{Shellcheck: true}, Actions: store, Now: now, stamps: &sync.Map{}, shared: &shared{}}
}

// Next returns a snapshot that looks at the disk anew. The caller may set its exported fields before sharing it.
func (s *Snapshot) Next() *Snapshot {
	next := *s
	next.stamps, next.checked = &sync.Map{}, s.Shellcheck.Generation()
	return &next
}

// WithText returns a snapshot in which the file at an absolute path has this text.
func (s *Snapshot) WithText(path, text string) *Snapshot {
	next := s.Next()
	next.unsaved = make(map[string]*source, len(s.unsaved)+1)
	maps.Copy(next.unsaved, s.unsaved)
	next.unsaved[path] = s.unsaved[path].edited(text)
	return next
}

// WithoutText returns a snapshot in which the file is what the disk holds.
func (s *Snapshot) WithoutText(path string) *Snapshot {
	next := s.Next()
	next.unsaved = maps.Clone(s.unsaved)
	delete(next.unsaved, path)
	return next
}

// Text returns a file's unsaved text, if it has any.
func (s *Snapshot) Text(path string) (string, bool) {
	if src := s.unsaved[path]; src != nil {
		return src.text, true
	}
	return "", false
}

// Today returns the date as YYYY-MM-DD.
func (s *Snapshot) Today() string { return s.Now.UTC().Format(time.DateOnly) }
