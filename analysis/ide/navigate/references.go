package navigate

import (
	"cmp"
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
)

// Occurrence is one place where a name is written.
type Occurrence struct {
	Place
	Defines bool
	Assigns bool // a script gives the variable a value of its own
}

// References returns the places in the repository that name what stands at offset, in order.
func References(v *workspace.View, offset int) []Occurrence {
	return occurrences(v, offset, inRepository)
}

// Highlights is References within the file alone.
func Highlights(v *workspace.View, offset int) []Occurrence { return occurrences(v, offset, inFile) }

func occurrences(v *workspace.View, offset int, reach reach) (all []Occurrence) {
	if anchor, _ := anchorAt(v, offset); anchor != nil {
		for _, span := range anchorSpans(anchor) {
			all = append(all, Occurrence{Place: Place{v.Path, span}, Defines: span == anchor.Span})
		}
	} else if s := subjectAt(v, offset, reach); s != nil {
		all = s.occurrences()
	}
	return all
}

func (s *subject) occurrences() []Occurrence {
	all := make([]Occurrence, len(s.mentions))
	for i, m := range s.mentions {
		all[i] = Occurrence{m.place(), m.def != nil, m.assigns}
	}
	slices.SortStableFunc(all, func(a, b Occurrence) int { return comparePlaces(a.Place, b.Place) })
	return slices.CompactFunc(all, func(a, b Occurrence) bool { return a.Place == b.Place })
}

func comparePlaces(a, b Place) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Start-b.Start) }

// Definition is where a name or a path leads.
type Definition struct {
	From   syntax.Span
	Places []Place // a whole file has an empty span
	URL    string  // set instead of Places for what lies on GitHub
}

// DefinitionAt returns the definition of what stands at offset. It has no places and no URL if there is none.
func DefinitionAt(v *workspace.View, offset int) Definition {
	if anchor, from := anchorAt(v, offset); anchor != nil {
		return Definition{From: from, Places: []Place{{v.Path, anchor.Span}}}
	}
	if s := subjectAt(v, offset, atCursor); s != nil {
		var places []Place
		for _, d := range s.symbols {
			for _, def := range d.Defs {
				places = append(places, Place{d.view.Path, def.Span})
			}
		}
		slices.SortFunc(places, comparePlaces)
		return Definition{From: s.origin.Span, Places: slices.Compact(places)}
	}
	for _, link := range linksOf(v, v.Site(v.At(offset))) {
		switch {
		case !link.Contains(offset):
		case link.URL != "":
			return Definition{From: link.Span, URL: link.URL}
		default:
			return Definition{From: link.Span, Places: []Place{{Path: link.Path}}}
		}
	}
	return Definition{}
}
