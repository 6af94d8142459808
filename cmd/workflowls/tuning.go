package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The collector's default would run several times in one check, and at each keystroke in a large file.
// A user's own GOGC still wins.

// collectLate is for a command: most end before the first collection, and the others go on at the usual pace.
func collectLate() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(4800) // the first comes at 4 MB times this percentage, any padding for huge pages included
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 100)
	}
}

// makeRoom prepares the heap for the analysis of some files.
func (s *session) makeRoom(paths []string) {
	const heapPerByte = 48
	var size int64
	for _, path := range paths {
		size += s.Size(path)
	}
	askForHugePages(heapPerByte * size)
}

// collectLess is for the server, whose heap is mostly the garbage of earlier keystrokes.
func collectLess() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	askForHugePages(2 << 20)
}

// growStack makes room for parsing at once, where the runtime would double and copy a deep stack four times.
//
//go:noinline
func growStack(i int) byte {
	var room [24 << 10]byte
	return room[i%len(room)]
}
