package catalog

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEncodeRoundTrip(t *testing.T) {
	state, refs := State{"O/R", "main", true}, []Ref{{"main", "c1", true}, {"v1", "c1", false}}
	action := Action{"node24", []Input{{"a", "x\n\ty", true, true, false}, {Name: "b", Deprecated: true}}, []string{"out"}}
	r := Encode(state, refs, map[string]map[string]Action{"c1": {"": {Using: "docker"}, "sub dir": action}, "c2": {}})
	if r.State() != state || !slices.Equal(r.Refs(), refs) || !r.Has("c2") || r.ActionID("c2", "") != "" ||
		!reflect.DeepEqual(r.Action(r.ActionID("c1", "sub dir")), action) {
		t.Errorf("lost something in\n%s", r)
	}
}

func TestDataIsCompleteAndSorted(t *testing.T) {
	for name := range Listed() {
		if Open(name).Refs() == nil {
			t.Errorf("%s has no facts", name)
		}
	}
	if !slices.IsSorted(slices.Collect(strings.Lines(descriptions))) {
		t.Error("descriptions.tsv is not sorted")
	}
}
