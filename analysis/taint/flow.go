package taint

import (
	"slices"
	"strings"

	"workflowls/schema"
)

const (
	maxFlows = 100 // in one value; above the number of sources
	maxHops  = 12  // a longer trail loses its middle
)

// origin is where a value's untrusted part comes from, and the form that it has now.
type origin struct {
	source *schema.Source // or else
	param  string         // inputs.NAME or env.NAME of a callee, in lower case
	below  string         // the value is an object, with the text at this path in it
	json   bool           // it has passed toJSON, which escapes line breaks
	picked bool           // only a member of the parameter is meant
}

// isText reports whether printing the value shows the untrusted text.
func (o origin) isText() bool { return o.below == "" || o.json }

// hasLines reports whether an outsider can write whole lines of the value.
func (o origin) hasLines() bool { return !o.json && (o.source == nil || !o.source.Line) }

type flow struct {
	origin
	trail []Hop
}

// flows is all that is untrusted in a value. It is never changed in place.
type flows []flow

func (a flows) has(o origin) bool {
	return slices.ContainsFunc(a, func(f flow) bool { return f.origin == o })
}

func (a flows) with(b flows) flows {
	if a == nil {
		return b
	}
	for _, f := range b {
		if len(a) < maxFlows && !a.has(f.origin) {
			a = append(slices.Clip(a), f)
		}
	}
	return a
}

// changed returns the flows that change keeps, as it leaves them.
func (a flows) changed(change func(*flow) (keep bool)) (result flows) {
	for _, f := range a {
		if change(&f) {
			result = append(result, f)
		}
	}
	return result
}

// member narrows the flows to one member of the value; `*` is any.
func (a flows) member(name string) flows {
	return a.changed(func(f *flow) (keep bool) {
		if f.below == "" {
			f.picked = f.param != ""
			return true // an outsider's own JSON, parsed
		}
		f.below, keep = descend(f.below, name)
		return keep
	})
}

// descend takes the first step of a path, if name may be that step.
func descend(path, name string) (rest string, ok bool) {
	first, rest, _ := strings.Cut(path, ".")
	return rest, name == "*" || first == "*" || len(first) == len(name) && strings.EqualFold(first, name)
}

func joined(trail []Hop, more ...Hop) []Hop {
	all := slices.Concat(trail, more)
	if len(all) > maxHops {
		all = slices.Delete(all, maxHops/2, len(all)-maxHops/2)
	}
	return all
}
