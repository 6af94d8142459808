package cron

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"workflowls/internal/plain"
)

// English describes what the schedule does, as in "At 04:30 on Monday to Friday". It names no time zone.
// It works from the values and not the text, so `*/45` is "minutes 0 and 45" and not "every 45 minutes".
func (s *Schedule) English() string {
	times, dates := s.describeTimes(), s.describeDates()
	if dates == "" && strings.HasPrefix(times, "At ") && !strings.Contains(times, "every") {
		dates = " every day"
	}
	return times + dates
}

func (s *Schedule) describeTimes() string {
	minutes, hours := s.minutes.values(), s.hours.values()
	minuteStep, hourStep := evenStep(minutes, 60), evenStep(hours, 24)
	if len(minutes)*len(hours) <= 4 {
		var times []string
		for _, t := range s.timesOfDay() {
			times = append(times, clock(t/60, t%60))
		}
		return "At " + and(times)
	}
	first, last := clock(hours[0], minutes[0]), clock(hours[len(hours)-1], minutes[len(minutes)-1])
	unbroken := hours[len(hours)-1]-hours[0] == len(hours)-1
	var often string
	switch {
	case minuteStep > 0 && (minutes[0] == 0 || hourStep != 1 && unbroken):
		often = every(minuteStep, "minute")
	case len(minutes) > 1:
		often = "At minutes " + ranges(minutes, strconv.Itoa)
		if hourStep == 1 || unbroken {
			often += " of every hour"
		}
	case hourStep == 1 && minutes[0] == 0:
		return "Every hour, on the hour"
	case hourStep == 1:
		return fmt.Sprintf("Every hour at minute %d", minutes[0])
	case hourStep > 0:
		return every(hourStep, "hour") + " from " + first
	case unbroken:
		often = "Every hour"
	default:
		return fmt.Sprintf("At minute %d of hours %s", minutes[0], ranges(hours, strconv.Itoa))
	}
	switch {
	case hourStep == 1:
		return often
	case unbroken:
		return often + " from " + first + " to " + last
	}
	return often + " during hours " + ranges(hours, strconv.Itoa)
}

func (s *Schedule) describeDates() string {
	months := ranges(s.months.values(), func(m int) string { return time.Month(m).String() })
	weekdays := " on " + ranges(s.weekdays.values(), func(d int) string { return time.Weekday(d).String() })
	days := " on the " + ranges(s.days.values(), ordinal)
	if values := s.days.values(); len(values) > 6 {
		if step := values[1] - values[0]; step > 1 && evenStep(values, step*len(values)) > 0 {
			days = fmt.Sprintf(" on every %s day from the %s to the %s", ordinal(step), ordinal(values[0]), ordinal(values[len(values)-1]))
		}
	}
	inMonths, ofMonths := " in "+months, " of "+months
	if s.months == month.all() {
		inMonths, ofMonths = "", " of every month"
	}
	anyDay, anyWeekday := s.days == day.all(), s.weekdays == weekday.all()
	switch {
	case anyDay && anyWeekday, s.either && (anyDay || anyWeekday):
		if inMonths == "" {
			return ""
		}
		return " on every day" + inMonths
	case anyDay:
		return weekdays + inMonths
	case anyWeekday:
		return days + ofMonths
	}
	return days + ofMonths + ", and also" + weekdays + inMonths
}

// evenStep returns the distance between values that divide a cycle evenly, or zero.
func evenStep(values []int, cycle int) int {
	step := cycle / len(values)
	for i, value := range values {
		if len(values) == 1 || step*len(values) != cycle || value != values[0]+i*step {
			return 0
		}
	}
	return step
}

func every(n int, unit string) string {
	if n == 1 {
		return "Every " + unit
	}
	return fmt.Sprintf("Every %d %ss", n, unit)
}

func clock(hour, minute int) string { return fmt.Sprintf("%02d:%02d", hour, minute) }

func ordinal(n int) string {
	suffix := "th"
	if digit := n % 10; n/10 != 1 && 1 <= digit && digit <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[digit-1]
	}
	return strconv.Itoa(n) + suffix
}

// ranges lists values, and joins three or more in a row with "to".
func ranges(values []int, name func(int) string) string {
	return and(plain.Ranges(values, name, " to ", 3))
}

func and(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return items[0]
}
