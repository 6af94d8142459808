package cron

import (
	"slices"
	"time"
)

const (
	minutesPerDay = 24 * 60
	// calendarDays is the 28 years after which dates fall on the same weekdays again.
	calendarDays = 28*365 + 7
)

var longestMonths = [...]int{1: 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// Never reports whether the schedule names only dates that do not exist, such as 30 February.
func (s *Schedule) Never() bool {
	first := s.days.values()[0]
	return !s.either && !slices.ContainsFunc(s.months.values(), func(month int) bool { return first <= longestMonths[month] })
}

func (s *Schedule) runsOn(date time.Time) bool {
	_, month, day := date.Date()
	byDay, byWeekday := s.days.has(day), s.weekdays.has(int(date.Weekday()))
	return s.months.has(int(month)) && (byDay && byWeekday || s.either && (byDay || byWeekday))
}

// timesOfDay returns the minutes after midnight at which the schedule runs, in order.
func (s *Schedule) timesOfDay() []int {
	var times []int
	minutes := s.minutes.values()
	for _, hour := range s.hours.values() {
		for _, minute := range minutes {
			times = append(times, hour*60+minute)
		}
	}
	return times
}

// Next returns the first n runs after a time, by the clock of a zone; nil means UTC.
func (s *Schedule) Next(after time.Time, zone *time.Location, n int) []time.Time {
	if zone == nil {
		zone = time.UTC
	}
	var runs []time.Time
	times := s.timesOfDay()
	year, month, day := after.In(zone).Date()
	for date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC); len(runs) < n && !s.Never(); date = date.Add(24 * time.Hour) {
		for i := 0; i < len(times) && len(runs) < n && s.runsOn(date); i++ {
			if run := onClock(date.Add(time.Duration(times[i])*time.Minute), zone); run.After(after) {
				runs, after = append(runs, run), run
			}
		}
	}
	return runs
}

// onClock returns when a zone's clock shows the reading or, if daylight saving skips that, first passes it.
func onClock(reading time.Time, zone *time.Location) time.Time {
	run := time.Date(reading.Year(), reading.Month(), reading.Day(), reading.Hour(), reading.Minute(), 0, 0, zone)
	_, offset := run.Zone()
	start, end := run.ZoneBounds()
	switch shown := run.Add(time.Duration(offset) * time.Second); shown.Compare(reading) {
	case 1:
		return start
	case -1:
		return end
	}
	return run
}

// ShortestGap returns the least time between two runs, daylight saving aside; zero if it never runs.
func (s *Schedule) ShortestGap() time.Duration {
	if s.Never() {
		return 0
	}
	times := s.timesOfDay()
	gap, length := calendarDays*minutesPerDay, times[len(times)-1]-times[0]
	for i := 1; i < len(times); i++ {
		gap = min(gap, times[i]-times[i-1])
	}
	if minutesPerDay-length < gap {
		gap = min(gap, s.fewestDaysApart()*minutesPerDay-length)
	}
	return time.Duration(gap) * time.Minute
}

func (s *Schedule) fewestDaysApart() int {
	limit := calendarDays
	switch {
	case s.days == day.all() && s.months == month.all():
		limit = 2 * 7
	case s.weekdays == weekday.all():
		limit = 5 * 365
	}
	fewest, last := limit, -limit
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for i := 0; i < limit && fewest > 1; i, date = i+1, date.Add(24*time.Hour) {
		if s.runsOn(date) {
			fewest, last = min(fewest, i-last), i
		}
	}
	return fewest
}
