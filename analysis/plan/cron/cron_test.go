package cron

import (
	"strings"
	"testing"
	"time"
)

func parse(t *testing.T, text string) *Schedule {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %s", text, err.Message)
	}
	return s
}

func TestErrors(t *testing.T) {
	for text, marked := range map[string]string{
		"": "", "@daily": "@daily", "0 0 * *": "0 0 * *", "0 0 0 * * *": "0 0 0 * * *", "TZ=UTC": "TZ=UTC",
		"60 * * * *": "60", "0  1,24 * * *": "24", "0 0 0 * *": "0", "0 0 * JANUARY *": "JANUARY", "0 0 * * 7": "7",
		"0 0 ? * *": "?", "0 0 L * *": "L", "0 0 * * 1#2": "1#2", "0 22-2 * * *": "22-2", "*/0 * * * *": "*/0",
		"1,,2 * * * *": "1,,2", "/5 * * * *": "/5", "-1 * * * *": "-1", "+1 * * * *": "+1", "0 0 * * SAT-SUN": "SAT-SUN",
	} {
		if _, err := Parse(text); err == nil || err.Span.In(text) != marked {
			t.Errorf("%q: got %v, want an error at %q", text, err, marked)
		}
	}
}

func TestEnglish(t *testing.T) {
	for text, want := range map[string]string{
		"* * * * *":           "Every minute",
		"*/15 * * * *":        "Every 15 minutes",
		"*/45 * * * *":        "At minutes 0 and 45 of every hour",
		"20/15 * * * *":       "At minutes 20, 35 and 50 of every hour",
		"0 * * * *":           "Every hour, on the hour",
		"17 * * * 0":          "Every hour at minute 17 on Sunday",
		"5 */4 * * *":         "Every 4 hours from 00:05",
		"0 */5 * * *":         "At minute 0 of hours 0, 5, 10, 15 and 20 every day",
		"0 */24 * * *":        "At 00:00 every day",
		"30 4,16 * * mon-FRI": "At 04:30 and 16:30 on Monday to Friday",
		"*/10 9-17 * * *":     "Every 10 minutes from 09:00 to 17:50",
		"0 9-17 * * *":        "Every hour from 09:00 to 17:00",
		"* 1,5 * * *":         "Every minute during hours 1 and 5",
		"0 0 1,22 * *":        "At 00:00 on the 1st and 22nd of every month",
		"0 0 */2 * *":         "At 00:00 on every 2nd day from the 1st to the 31st of every month",
		"0 0 13 */6 *":        "At 00:00 on the 13th of January and July",
		"0 0 * jun-aug *":     "At 00:00 on every day in June to August",
		"0 0 1-7 * 1":         "At 00:00 on the 1st to 7th of every month, and also on Monday",
	} {
		if got := parse(t, text).English(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestNext(t *testing.T) {
	for _, c := range []struct{ text, zone, after, want string }{
		{"0 12 * * *", "UTC", "2027-01-02T12:00:00Z", "2027-01-03T12:00:00Z 2027-01-04T12:00:00Z"},
		{"0 0 5 * 1", "UTC", "2027-01-02T12:00:00Z", "2027-01-04T00:00:00Z 2027-01-05T00:00:00Z"},
		{"0 0 29 2 *", "UTC", "2027-01-02T12:00:00Z", "2028-02-29T00:00:00Z 2032-02-29T00:00:00Z"},
		{"0 0 30 2 *", "UTC", "2027-01-02T12:00:00Z", ""},
		{"15,30 2 * * *", "America/New_York", "2027-03-14T00:00:00Z", "2027-03-14T03:00:00-04:00 2027-03-15T02:15:00-04:00"},
		{"30 2 * * *", "Europe/Berlin", "2027-03-27T12:00:00Z", "2027-03-28T03:00:00+02:00 2027-03-29T02:30:00+02:00"},
	} {
		zone, _ := Zone(c.zone)
		after, _ := time.Parse(time.RFC3339, c.after)
		var got []string
		for _, run := range parse(t, c.text).Next(after, zone, 2) {
			got = append(got, run.Format(time.RFC3339))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s in %s: got %v", c.text, c.zone, got)
		}
	}
}

func TestShortestGap(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"*/7 * * * *": 4 * time.Minute, "0,58 3 * * *": 58 * time.Minute, "0,58 0,23 * * *": 2 * time.Minute,
		"0,58 0,23 * * 1": 58 * time.Minute, "0 0 * * *": day, "0 0 * * 1": 7 * day, "0 0 1 * *": 28 * day,
		"0 0 1 * 1": day, "0 0 29 2 *": 1461 * day, "0 0 31 4,6 *": 0,
	} {
		s := parse(t, text)
		if got := s.ShortestGap(); got != want || s.Never() != (want == 0) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestZones(t *testing.T) {
	for _, name := range Zones() {
		if _, ok := Zone(name); !ok {
			t.Errorf("%s does not load", name)
		}
	}
	for name, want := range map[string]bool{"Asia/Kolkata": true, "UTC": true, "": false, "Local": false, "asia/tokyo": false} {
		if _, ok := Zone(name); ok != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1-5/2,7 */3 31 feb-apr SUN")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err != nil {
			_ = err.Span.In(text)
			return
		}
		runs := s.Next(time.Unix(1_800_000_000, 0), nil, 2)
		if s.English() == "" || s.Never() != (len(runs) == 0) || len(runs) == 2 && runs[1].Sub(runs[0]) < s.ShortestGap() {
			t.Errorf("%q: runs %v with a shortest gap of %v", text, runs, s.ShortestGap())
		}
	})
}
