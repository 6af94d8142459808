package actions

import (
	"context"
	"errors"
	"reflect"
	"time"

	"workflowls/analysis/actions/github"
)

const (
	parallelFetches = 6
	retryAfter      = 2 * time.Minute
	// retryRefusal is longer, as a private repository tends to stay private and each try costs quota.
	retryRefusal = 30 * time.Minute
)

// key names one thing that can be fetched.
type key struct{ kind, repo, path, ref string }

// entry is the state of a key. Store.mu guards it.
type entry struct {
	value   any       // a pointer to the resource's type, or nil
	checked time.Time // when GitHub last confirmed the value
	retry   time.Time // no fetch starts before this
	loading bool
	fetched bool // the last fetch of this process succeeded
	needed  bool // Wait counts it as unread while it has no value
}

// resource says how to get the value of a key, and how long it holds.
type resource[T any] struct {
	key    key
	maxAge func(*T) time.Duration
	keep   func(*T) bool // whether the value may go to the disk; nil if none may
	fetch  func(ctx context.Context, old *T) (*T, error)
}

func lasts[T any](age time.Duration) func(*T) time.Duration {
	return func(*T) time.Duration { return age }
}

func always[T any](*T) bool { return true }

// get returns what is known, and whether that is current. If it is not, and ask is set, a fetch starts.
// The caller holds s.mu.
func (r resource[T]) get(s *Store, ask bool) (value *T, current bool) {
	e := s.entries[r.key]
	if e == nil {
		e = &entry{}
		s.entries[r.key] = e
		if stored := new(T); r.keep != nil {
			if checked, ok := s.cache.read(r.key, stored); ok && !checked.After(s.now()) {
				e.value, e.checked = stored, checked
			}
		}
	}
	value, _ = e.value.(*T)
	now := s.now()
	if value != nil && now.Sub(e.checked) < r.maxAge(value) {
		return value, true
	}
	if ask && s.online != nil && !e.loading && !now.Before(e.retry) {
		e.loading = true
		s.started++
		go r.refresh(s.online, s, e, value)
	}
	// A value stays current while it is being confirmed, so that findings do not flicker.
	return value, e.loading && e.fetched
}

func (r resource[T]) refresh(ctx context.Context, s *Store, e *entry, old *T) {
	s.slots <- struct{}{}
	value, err := old, ctx.Err()
	if err == nil {
		value, err = r.fetch(ctx, old)
	}
	<-s.slots
	if err == nil && r.keep != nil && r.keep(value) {
		s.cache.write(r.key, value, s.now())
	}

	s.mu.Lock()
	changed := e.fetched != (err == nil) || err == nil && !reflect.DeepEqual(old, value)
	e.loading, e.fetched = false, err == nil
	switch {
	case err == nil:
		e.value, e.checked = value, s.now()
	case ctx.Err() != nil:
		changed = true // back online, the next question starts it again
	case errors.Is(err, github.ErrNotFound), errors.Is(err, github.ErrForbidden), errors.Is(err, github.ErrTooLarge):
		e.retry = s.now().Add(retryRefusal)
	default:
		e.retry = s.now().Add(retryAfter)
	}
	if changed {
		s.invalidate()
	}
	notices, listening := s.notices(err), s.online != nil
	s.mu.Unlock()

	if listening && s.options.OnNotice != nil {
		for _, notice := range notices {
			s.options.OnNotice(notice)
		}
	}
	if listening && changed && s.options.OnChange != nil {
		s.options.OnChange()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.done++
	close(s.finished)
	s.finished = make(chan struct{})
}

// notices words the kinds of trouble that the user has not yet heard of. The caller holds s.mu.
func (s *Store) notices(err error) []string {
	var messages []string
	tell := func(kind error, happened bool, message string) {
		if happened && !s.noticed[kind] {
			s.noticed[kind] = true
			messages = append(messages, message)
		}
	}
	const fallback = " Actions are checked against the built-in catalog and the cache for now."
	tell(github.ErrForbidden, s.client.TokenRejected(),
		s.host.Name+" rejected the token, so only public actions can be read. Renew it, or run `gh auth login`.")
	tell(github.ErrRateLimited, errors.Is(err, github.ErrRateLimited),
		"The rate limit of "+s.host.Name+" is reached; signed-in users (GH_TOKEN or `gh auth login`) get a higher one."+fallback)
	tell(github.ErrUnavailable, errors.Is(err, github.ErrUnavailable), "Could not reach "+s.host.Name+"."+fallback)
	return messages
}
