// Package cron reads the schedules of `on.schedule`, in the dialect that GitHub accepts.
package cron

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/syntax"
)

// Schedule is a valid cron expression.
type Schedule struct {
	minutes, hours, days, months, weekdays set
	// either says that both the day and the weekday are given, so that a match of one is enough.
	either bool
}

// Error is the first mistake in an expression; its span is a range of that text.
type Error struct {
	Span    syntax.Span
	Message string
	Foreign bool   // it is valid in other dialects, and GitHub's service is only reported to refuse it
	Better  string // the whole expression corrected, where that is certain
}

// set holds the values of one field, a bit for each.
type set uint64

func (s set) has(value int) bool { return s>>value&1 != 0 }

func (s set) values() []int {
	values := make([]int, 0, bits.OnesCount64(uint64(s)))
	for ; s != 0; s &= s - 1 {
		values = append(values, bits.TrailingZeros64(uint64(s)))
	}
	return values
}

type field struct {
	name      string
	low, high int
	names     []string
}

var (
	minute  = field{"minute", 0, 59, nil}
	hour    = field{"hour", 0, 23, nil}
	day     = field{"day of the month", 1, 31, nil}
	month   = field{"month", 1, 12, []string{"JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"}}
	weekday = field{"weekday", 0, 6, []string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"}}
)

func (f field) all() set { return 1<<(f.high+1) - 1<<f.low }

// Parse reads five fields: minute, hour, day of the month, month and weekday.
func Parse(text string) (*Schedule, *Error) {
	words := strings.Fields(text)
	if message := wrongShape(words); message != "" {
		return nil, &Error{Span: syntax.Span{End: len(text)}, Message: message, Better: spelledOut(words)}
	}
	var sets [5]set
	at := 0
	for i, f := range [...]field{minute, hour, day, month, weekday} {
		at += strings.Index(text[at:], words[i])
		start := at
		for item := range strings.SplitSeq(words[i], ",") {
			values, message := f.parse(item)
			if item == "" {
				return nil, &Error{Span: syntax.Span{Start: start, End: start + len(words[i])}, Message: "the " + f.name + " has a comma with no value beside it"}
			} else if message != "" {
				return nil, f.errorAt(text, syntax.Span{Start: at, End: at + len(item)}, message)
			}
			sets[i] |= values
			at += len(item) + len(",")
		}
		at--
	}
	given := func(word string) bool { return word != "*" && word != "*/1" }
	return &Schedule{sets[0], sets[1], sets[2], sets[3], sets[4], given(words[2]) && given(words[4])}, nil
}

func (f field) errorAt(text string, at syntax.Span, message string) *Error {
	item := at.In(text)
	isSunday := f.name == weekday.name && (item == "7" || strings.HasSuffix(item, "-7"))
	isQuartz := item == "?" || strings.Contains(item, "#") || slices.Contains([]string{"L", "W", "LW"}, strings.Trim(item, "0123456789"))
	err := &Error{Span: at, Message: message, Foreign: isSunday || isQuartz}
	if isSunday && item == "7" {
		err.Better = text[:at.Start] + "0" + text[at.End:]
	} else if item == "?" {
		err.Better = strings.ReplaceAll(text, "?", "*")
	}
	return err
}

// spelledOut returns the five fields for a form such as `@daily`, or "".
func spelledOut(words []string) string {
	return map[string]string{
		"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
		"@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
	}[strings.Join(words, " ")]
}

func wrongShape(words []string) string {
	switch {
	case len(words) > 0 && strings.HasPrefix(words[0], "@"):
		if instead := spelledOut(words); instead != "" {
			return fmt.Sprintf("GitHub does not accept `%s`; write `%s`", words[0], instead)
		}
		return "GitHub does not accept schedules that start with `@`; write five fields"
	case len(words) > 0 && strings.Contains(words[0], "TZ="):
		return "a time zone goes in the `timezone` key beside `cron`"
	case len(words) != 5:
		return fmt.Sprintf("a schedule has 5 fields (minute, hour, day of the month, month, weekday), and this has %d", len(words))
	}
	return ""
}

// parse reads one item of a list, or says what is wrong with it.
func (f field) parse(item string) (values set, message string) {
	span, stepText, stepped := strings.Cut(item, "/")
	low, high, step := f.low, f.high, 1
	if stepped {
		n, err := strconv.ParseUint(stepText, 10, 16)
		if err != nil || n == 0 {
			return 0, "the step after `/` must be a whole number from 1"
		}
		step = int(n)
	}
	if span != "*" {
		first, last, ranged := strings.Cut(span, "-")
		if low, message = f.value(first); message != "" {
			return 0, message
		}
		if ranged {
			high, message = f.value(last)
		} else if !stepped {
			high = low
		}
	}
	if message == "" && low > high {
		message = fmt.Sprintf("a range must ascend; write `%d-%d,%d-%d` to wrap around", low, f.high, f.low, high)
	}
	for value := low; value <= high; value += step {
		values |= 1 << value
	}
	return values, message
}

func (f field) value(text string) (value int, message string) {
	if i := slices.Index(f.names, strings.ToUpper(text)); i >= 0 {
		return f.low + i, ""
	}
	n, err := strconv.ParseUint(text, 10, 8)
	if err == nil && f.low <= int(n) && int(n) <= f.high {
		return int(n), ""
	}
	message = fmt.Sprintf("the %s must be from %d to %d", f.name, f.low, f.high)
	if f.names != nil {
		message += fmt.Sprintf(", or %s to %s", f.names[0], f.names[len(f.names)-1])
	}
	switch {
	case text == "7" && f.name == weekday.name:
		message += "; Sunday is 0"
	case text == "?":
		message += "; write `*` for any"
	case strings.Contains(text, "#") || strings.HasSuffix(text, "L") || strings.HasSuffix(text, "W"):
		message += "; GitHub has no `L`, `W` or `#`"
	}
	return 0, message
}
