package main

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// largestFirst orders the indexes of paths, so that no core is left alone with a large file at the end.
func (s *session) largestFirst(paths []string) []int {
	order, sizes := make([]int, len(paths)), make([]int64, len(paths))
	for i, path := range paths {
		order[i], sizes[i] = i, s.Size(path)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	return order
}

// inParallel keeps one goroutine for each core, as each new one would have to grow its stack again.
func inParallel(count int, work func(i int)) {
	var next atomic.Int64
	var others sync.WaitGroup
	worker := func() {
		growStack(count)
		for i := next.Add(1); i <= int64(count); i = next.Add(1) {
			work(int(i - 1))
		}
	}
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
}
