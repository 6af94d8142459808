package cron

import (
	_ "embed" // for the list of names
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files
)

//go:generate go run zones_generate.go
//go:embed zones.txt
var zoneNames string

var zones = sync.OnceValue(func() []string { return strings.Fields(zoneNames) })

// Zones returns the IANA time zone names, sorted. Callers must not change the list.
func Zones() []string { return zones() }

// Zone returns the zone with exactly this name. The list decides, because what the system would load
// differs between machines, and includes names such as `Local` and `posix/UTC`.
func Zone(name string) (*time.Location, bool) {
	if _, listed := slices.BinarySearch(zones(), name); !listed {
		return nil, false
	}
	zone, err := time.LoadLocation(name)
	return zone, err == nil
}
