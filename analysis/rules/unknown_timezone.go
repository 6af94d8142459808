package rules

import (
	"path"
	"slices"
	"strings"

	"workflowls/analysis/plan/cron"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-timezone",
	Severity: Warning,
	Summary:  "A schedule's time zone is not an IANA name.",
	Doc:      "`timezone` takes a name such as `Europe/Paris`, in that letter case; not an offset, and not a city alone.",
	Bad:      "on:\n  schedule:\n    - cron: 0 9 * * 1\n      timezone: Paris",
	Good:     "on:\n  schedule:\n    - cron: 0 9 * * 1\n      timezone: Europe/Paris",
	Check: func(p *Pass) {
		for site, name := range p.Texts(schema.ZoneRole) {
			zones := cron.Zones()
			if _, known := slices.BinarySearch(zones, name); known || site.Template != nil {
				continue
			}
			d := p.Report(site.Content(), "%q is not an IANA time zone", clip(name))
			city := strings.ReplaceAll(path.Base(name), " ", "_")
			if i := slices.IndexFunc(zones, func(zone string) bool { return strings.EqualFold(path.Base(zone), city) }); i >= 0 {
				d.Meant(zones[i])
			} else if best, ok := p.Closest(name, zones); ok && len(name) > len("UTC+00") {
				d.Meant(best)
			} else {
				d.Message += "; write a name such as Europe/Paris"
			}
		}
	},
})
