// Package actions answers questions about remote actions and reusable workflows. Each answer comes at once, from
// memory, the built-in catalog or the disk cache; what GitHub has to tell is fetched in the background.
package actions

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"workflowls/analysis/actions/github"
)

// Options configure a Store. The callbacks are optional and run on background goroutines, possibly several at once.
type Options struct {
	Offline bool
	// Describe adds descriptions, and fetches even what the catalog settles, for the authors' words and the newest versions.
	Describe bool
	// OnChange is called after a fetch that may have changed an answer.
	OnChange func()
	// OnNotice is told once of each kind of trouble.
	OnNotice func(message string)
}

// Store is safe for concurrent use. What it returns is shared and must not be changed.
type Store struct {
	options    Options
	host       github.Host
	client     *github.Client
	cache      diskCache
	slots      chan struct{} // bounds the fetches that run at once
	now        func() time.Time
	generation atomic.Uint64

	mu            sync.RWMutex
	online        context.Context // nil while offline
	disconnect    context.CancelFunc
	closed        bool
	answers       map[question]answer
	entries       map[key]*entry
	repositories  map[string]*known
	noticed       map[error]bool
	started, done int
	finished      chan struct{} // closed, and replaced, when a fetch ends
}

// NewStore does no I/O.
func NewStore(options Options) *Store {
	host := github.HostFromEnvironment()
	s := &Store{
		options: options, host: host, client: github.NewClient(host), cache: newDiskCache(host.API),
		slots: make(chan struct{}, parallelFetches), now: time.Now,
		answers: map[question]answer{}, entries: map[key]*entry{}, repositories: map[string]*known{},
		noticed: map[error]bool{}, finished: make(chan struct{}),
	}
	s.SetOffline(options.Offline)
	return s
}

// OfflineByEnvironment reports whether WORKFLOWLS_OFFLINE forbids the network.
func OfflineByEnvironment() bool {
	value := os.Getenv("WORKFLOWLS_OFFLINE")
	return value != "" && value != "0" && value != "false"
}

// SetOffline stops all fetches, or allows them again unless WORKFLOWLS_OFFLINE is set. It does not call OnChange.
func (s *Store) SetOffline(offline bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	offline = offline || s.closed || OfflineByEnvironment()
	switch {
	case offline == (s.online == nil):
		return
	case offline:
		s.disconnect()
		s.online = nil
	default:
		s.online, s.disconnect = context.WithCancel(context.Background())
	}
	s.invalidate()
}

// Online reports whether questions may lead to requests.
func (s *Store) Online() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.online != nil
}

// Close abandons all fetches for good. The Store still answers from what it knows.
func (s *Store) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.SetOffline(true)
}

// Generation changes whenever an answer may have changed.
func (s *Store) Generation() uint64 { return s.generation.Load() }

func (s *Store) invalidate() {
	clear(s.answers)
	s.generation.Add(1)
}

// EnterpriseServer reports whether the GitHub in use is self-hosted, where github.com's shutdowns do not apply.
func (s *Store) EnterpriseServer() bool { return s.host.EnterpriseServer() }

// Host returns the name of the GitHub in use, as it appears in a Git remote.
func (s *Store) Host() string { return s.host.Name }

// Wait returns when no fetch is left or ctx ends, with the number of actions and workflows that had to be fetched
// and could not be read. Progress may be nil; it is called only while there are fetches.
func (s *Store) Wait(ctx context.Context, progress func(done, total int)) (unread int) {
	for waited := false; ctx.Err() == nil; waited = true {
		s.mu.RLock()
		done, total, finished := s.done, s.started, s.finished
		s.mu.RUnlock()
		if progress != nil && (waited || done < total) {
			progress(done, total)
		}
		if done == total {
			break
		}
		select {
		case <-finished:
		case <-ctx.Done():
		}
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, e := range s.entries {
		if e.needed && e.value == nil {
			unread++
		}
	}
	return unread
}
