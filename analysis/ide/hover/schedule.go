package hover

import (
	"time"

	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/plan/cron"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

const runsShown = 5

// schedule explains an entry of `on.schedule`.
func schedule(entry *syntax.Node, now time.Time) rich.Text {
	times, err := cron.Parse(entry.Get("cron").String())
	if err != nil {
		return nil
	}
	name := entry.Get("timezone").String()
	zone, known := cron.Zone(name)
	if name == "" {
		name, zone, known = "UTC", time.UTC, true
	}
	text := rich.Text{}.Say(rich.Bold(times.English()), rich.Plain(" ("+name+")"))
	switch {
	case times.Never():
		text = text.Say(rich.Plain("No such date exists, so it never runs."))
	case known:
		var runs []rich.Line
		for _, run := range times.Next(now, zone, runsShown) {
			runs = append(runs, rich.Line{rich.Plain(run.In(zone).Format("Mon 2006-01-02 15:04 MST"))})
		}
		text = text.Say(rich.Plain("Next runs:")).List(runs)
	}
	return text.Then(describe.Docs(schema.EventsURL + "schedule"))
}
