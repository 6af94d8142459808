package navigate

import (
	"errors"
	"slices"
	"testing"

	"workflowls/analysis/syntax"
	"workflowls/internal/fixture"
)

// TestMarkers runs the archives in testdata. Their markers are:
//
//	def(text, label), use(text, label)  all the places of one name, which can be renamed
//	same(text, label)                   all the places of a name that the repository does not define
//	refuse(text, reason[, name])        a rename that is refused; without a name, before one is asked for
//	allow(text, name)                   a rename that is not
//	link(text, target)                  a link; an archive that has one lists them all
func TestMarkers(t *testing.T) {
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		for _, m := range repo.Markers {
			v, at := repo.Open(t, m.Path), m.Start+m.Len()/2
			fail := func(format string, args ...any) {
				t.Errorf("%s:%d: %s(%q): "+format, append([]any{v.Rel(m.Path), m.Line, m.Name, m.In(v.Text)}, args...)...)
			}
			switch m.Name {
			case "def", "use", "same":
				checkName(t, repo, m, fail)
			case "refuse":
				_, err := PrepareRename(v, at)
				if len(m.Args) > 1 {
					_, err = Rename(v, at, m.Args[1])
				} else if _, again := Rename(v, at, "fresh"); reasonOf(again) != reasonOf(err) {
					fail("the rename itself gives %v", again)
				}
				if reasonOf(err) != Reason(m.Args[0]) {
					fail("got %q: %v", reasonOf(err), err)
				}
			case "allow":
				if _, err := Rename(v, at, m.Args[0]); err != nil {
					fail("%v", err)
				}
			case "link":
				checkLink(t, repo, m, fail)
			default:
				fail("unknown marker")
			}
		}
	})
}

func reasonOf(err error) Reason {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

func checkName(t *testing.T, repo *fixture.Repo, m fixture.Marker, fail func(string, ...any)) {
	marked := func(keep func(fixture.Marker) bool) (places []Place) {
		for _, other := range repo.Markers {
			if slices.Contains([]string{"def", "use", "same"}, other.Name) && other.Args[0] == m.Args[0] && keep(other) {
				places = append(places, Place{other.Path, other.Span})
			}
		}
		slices.SortFunc(places, comparePlaces)
		return places
	}
	expect := func(what string, got, want []Place) {
		if !slices.Equal(got, want) {
			fail("%s: got %v, want %v", what, lines(t, repo, got), lines(t, repo, want))
		}
	}
	v, all := repo.Open(t, m.Path), marked(func(fixture.Marker) bool { return true })
	for _, at := range []int{m.Start, m.End} {
		expect("references", placesOf(References(v, at)), all)
		expect("highlights", placesOf(Highlights(v, at)), marked(func(o fixture.Marker) bool { return o.Path == m.Path }))
	}
	defs, found := marked(func(o fixture.Marker) bool { return o.Name == "def" }), DefinitionAt(v, m.Start).Places
	if len(v.Anchors) == 0 {
		expect("definition", found, defs)
	} else if len(found) == 0 || !slices.Contains(defs, found[0]) { // aliases join symbols that are defined apart
		fail("definition: got %v", lines(t, repo, found))
	}
	if m.Name == "same" {
		return
	}
	if span, err := PrepareRename(v, m.Start); err != nil || span != m.Span {
		fail("prepared %q, %v", span.In(v.Text), err)
		return
	}
	changes, _ := Rename(v, m.Start, "fresh")
	var edited []Place
	for _, change := range changes {
		for _, e := range change.Edits {
			edited = append(edited, Place{change.Path, e.Span})
		}
	}
	expect("rename", edited, all)
}

func placesOf(all []Occurrence) (places []Place) {
	for _, o := range all {
		places = append(places, o.Place)
	}
	return places
}

func lines(t *testing.T, repo *fixture.Repo, places []Place) (numbers []int) {
	for _, place := range places {
		numbers = append(numbers, repo.Open(t, place.Path).Lines.Line(place.Start)+1)
	}
	return numbers
}

func checkLink(t *testing.T, repo *fixture.Repo, m fixture.Marker, fail func(string, ...any)) {
	v := repo.Open(t, m.Path)
	var want []Link
	for _, other := range repo.Markers {
		switch {
		case other.Path != m.Path:
		case v.Exists(other.Args[0]):
			want = append(want, Link{Span: other.Span, Path: v.Abs(other.Args[0])})
		default:
			want = append(want, Link{Span: other.Span, URL: other.Args[0]})
		}
	}
	if got := Links(v); !slices.Equal(got, want) {
		fail("got the links\n%v\nwant\n%v", got, want)
	}
	if d := DefinitionAt(v, m.Start+1); d.From != m.Span || d.URL != m.Args[0] && !slices.Equal(d.Places, []Place{{v.Abs(m.Args[0]), syntax.Span{}}}) {
		fail("got the definition %v", d)
	}
}
