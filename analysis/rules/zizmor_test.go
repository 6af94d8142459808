package rules

import (
	"encoding/json"
	"maps"
	"os/exec"
	"slices"
	"testing"

	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

// counterparts are the rules that may stand for each of zizmor's audits.
var counterparts = map[string][]string{
	"artipacked":                      {"token-in-artifact", "persisted-credentials"},
	"bot-conditions":                  {"spoofable-guard", "bot-actor"},
	"dangerous-triggers":              {"privileged-trigger"},
	"excessive-permissions":           {"broad-permissions"},
	"hardcoded-container-credentials": {"hardcoded-credential"},
	"insecure-commands":               {"unsecure-commands"},
	"template-injection":              {"script-injection", "script-expression"},
	"unpinned-images":                 {"unpinned-image"},
	"unpinned-uses":                   {"unpinned-action", "unpinned-image"},
	"unsound-condition":               {"text-around-condition", "constant-condition"},
	"unsound-contains":                {"spoofable-guard"},
}

type zizmorFinding struct {
	Ident          string
	Determinations struct{ Severity, Confidence string }
	Locations      []struct {
		Symbolic struct {
			Kind string
			Key  struct {
				Local struct {
					Path string `json:"given_path"`
				}
			}
		}
		Concrete struct {
			Location struct {
				Start struct{ Row int } `json:"start_point"`
				End   struct{ Row int } `json:"end_point"`
			}
		}
	}
}

// TestAuditCoversZizmor measures the figures in docs/security.md; -v prints them, with each miss.
func TestAuditCoversZizmor(t *testing.T) {
	repositories := corpus.Glob(t, "repos/*")
	if _, err := exec.LookPath("zizmor"); err != nil {
		t.Skip("zizmor is not installed")
	}
	snapshot := fixture.Snapshot(t)
	snapshot.Settings.Audit = true
	total, covered, ours := map[string]int{}, map[string]int{}, map[string][]*Diagnostic{}
	for _, repository := range repositories {
		command := exec.Command("zizmor", "--offline", "--no-config", "--format=json", repository)
		command.Env = []string{"HOME=" + t.TempDir()} // it refuses the empty GH_ variables that the fixture sets
		out, _ := command.Output()
		var findings []zizmorFinding
		if json.Unmarshal(out, &findings) != nil {
			t.Logf("zizmor cannot read %s", repository)
		}
		for _, f := range findings {
			for _, at := range f.Locations {
				if f.Determinations.Severity != "High" || f.Determinations.Confidence == "Low" || at.Symbolic.Kind != "Primary" {
					continue
				}
				view, err := snapshot.Open(at.Symbolic.Key.Local.Path)
				if err != nil {
					t.Fatal(err)
				}
				if ours[view.Path] == nil {
					ours[view.Path] = Check(view)
				}
				first, last := at.Concrete.Location.Start.Row, at.Concrete.Location.End.Row
				if total[f.Ident]++; slices.ContainsFunc(ours[view.Path], func(d *Diagnostic) bool {
					return slices.Contains(counterparts[f.Ident], d.Code) && view.Lines.Line(d.Start) <= last && view.Lines.Line(d.End) >= first
				}) {
					covered[f.Ident]++
				} else {
					t.Logf("%s:%d: only zizmor reports %s", view.Path, first+1, f.Ident)
				}
				break
			}
		}
	}
	if len(total) == 0 {
		t.Fatal("zizmor found nothing")
	}
	for _, audit := range slices.Sorted(maps.Keys(total)) {
		if t.Logf("%s: %d of %d", audit, covered[audit], total[audit]); covered[audit]*100 < total[audit]*95 {
			t.Errorf("%s is covered to less than 95%%", audit)
		}
	}
}
