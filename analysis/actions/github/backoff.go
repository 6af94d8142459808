package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	failuresBeforePause = 3
	firstPause          = time.Minute
	longestPause        = time.Hour
	// reserve is the part of the REST quota that is kept for requests that matter.
	reserve = 25
)

// service is one of a deployment's servers. Each has its own limits, and so its own pauses.
type service struct {
	base string

	mu        sync.Mutex
	failures  int // in a row
	lastPause time.Duration
	resume    time.Time
	reason    error
	lowUntil  time.Time // the quota is down to the reserve
}

func (s *service) paused() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().Before(s.resume) {
		return s.reason
	}
	return nil
}

func (s *service) lowOnQuota() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Now().Before(s.lowUntil)
}

// pause holds requests back until a time or, if that has passed, for twice as long as before. The caller holds mu.
func (s *service) pause(until time.Time, reason error) {
	now := time.Now()
	if !until.After(now) && !s.resume.After(now) {
		s.lastPause = min(max(2*s.lastPause, firstPause), longestPause)
		until = now.Add(s.lastPause)
	}
	if until.After(s.resume) {
		s.resume, s.reason = until, reason
	}
}

// failed pauses a server that keeps failing, so that a hundred actions do not each wait for a timeout.
func (s *service) failed(cause error) error {
	if errors.Is(cause, context.Canceled) {
		return cause
	}
	err := fmt.Errorf("%w: %w", ErrUnavailable, cause)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures++; s.failures >= failuresBeforePause {
		s.pause(time.Time{}, err)
	}
	return err
}

// judge turns a status into an error, and notes what the headers say of the limits.
func (s *service) judge(response *http.Response, body []byte) error {
	status := response.StatusCode
	if status >= http.StatusInternalServerError {
		return s.failed(fmt.Errorf("status %d", status))
	}
	if s.limited(response, body) {
		return ErrRateLimited
	}
	switch status {
	case http.StatusOK:
		return nil
	case http.StatusNotModified:
		return ErrNotModified
	case http.StatusUnauthorized:
		return errUnauthorized
	case http.StatusForbidden, http.StatusUnavailableForLegalReasons:
		return ErrForbidden
	case http.StatusNotFound, http.StatusConflict, http.StatusUnprocessableEntity:
		return ErrNotFound
	}
	return fmt.Errorf("%w: status %d", ErrUnavailable, status)
}

func (s *service) limited(response *http.Response, body []byte) bool {
	number := func(name string) int64 {
		n, err := strconv.ParseInt(response.Header.Get(name), 10, 64)
		if err != nil {
			return -1
		}
		return n
	}
	remaining, retryAfter := number("X-Ratelimit-Remaining"), number("Retry-After")
	reset := time.Unix(number("X-Ratelimit-Reset"), 0)
	refused := response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusForbidden &&
		(remaining == 0 || retryAfter >= 0 || bytes.Contains(body, []byte("rate limit")))

	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = 0
	if remaining >= 0 && remaining <= reserve {
		s.lowUntil = reset
	}
	switch {
	case refused && retryAfter >= 0:
		s.pause(time.Now().Add(time.Duration(retryAfter)*time.Second), ErrRateLimited)
	case remaining == 0:
		s.pause(reset, ErrRateLimited)
	case refused:
		s.pause(time.Time{}, ErrRateLimited)
	default:
		s.lastPause = 0
	}
	return refused
}
