package rules

import (
	"fmt"
	"strings"
	"testing"

	"workflowls/analysis/actions"
	"workflowls/analysis/workspace"
	"workflowls/internal/fakehub"
	"workflowls/internal/fixture"
)

// online returns an example's findings, as "text: severity: message [code]", once GitHub has told all it has.
func online(t *testing.T, example, token string, replies fakehub.Replies) (lines []string) {
	repo := fixture.Load(t, complete(example))
	fixture.Write(t, repo.Root+"/.git/config", "[remote \"origin\"]\nurl = http://127.0.0.1/me/here\n")
	fakehub.Start(t, replies)
	t.Setenv("GH_TOKEN", token)
	store := actions.NewStore(actions.Options{})
	defer store.Close()
	repo.Snapshot = workspace.New(store, fixture.Now)
	repo.Snapshot.Settings.Shellcheck = false
	for before := uint64(0); before != store.Generation(); store.Wait(t.Context(), nil) {
		before, lines = store.Generation(), nil
		view := repo.Open(t, repo.Paths[0])
		for _, d := range Check(view) {
			lines = append(lines, fmt.Sprintf("%s: %s: %s [%s]", d.In(view.Text), d.Severity, d.Message, d.Code))
		}
	}
	return lines
}

func expectOnline(t *testing.T, token string, replies fakehub.Replies, cases map[string]string) {
	for example, want := range cases {
		got := online(t, example, token, replies)
		if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.HasPrefix(got[0], want)) {
			t.Errorf("%s\n got %q\nwant %q", example, got, want)
		}
	}
}

func TestRemoteTargets(t *testing.T) {
	const action, called = "inputs: {old: {deprecationMessage: \"Use\\n new.\"}}\nruns: {using: node24}", "uses: o/r/.github/workflows/"
	one, two, untagged, tagObject := strings.Repeat("1", 40), strings.Repeat("2", 40), strings.Repeat("3", 40), strings.Repeat("4", 40)
	replies := fakehub.Replies{
		"o/r":                                `{"full_name": "o/r", "default_branch": "main"}`,
		"o/r/tags":                           `[{"name": "v1.0.0", "commit": {"sha": "` + one + `"}}, {"name": "v2.0.0", "commit": {"sha": "` + two + `"}}]`,
		"o/r/branches":                       `[{"name": "main", "commit": {"sha": "main"}}]`,
		"o/r/git/trees/main":                 `{"tree": [{"path": "setup/action.yml"}]}`,
		"o/r/commits/" + untagged:            untagged,
		"o/r/git/tags/" + tagObject:          `{"object": {"sha": "` + one + `"}}`,
		"o/r/contents/setup/action.yml@main": action,
		"o/r/contents/.github/workflows/called.yml@main": "on: {workflow_call: {inputs: {level: {type: number}}, outputs: {tag: {value: x}}}}\njobs: {a: {}}",
		"o/old":                         `{"full_name": "n/new"}`,
		"o/old/contents/action.yml@v1":  action,
		"o/done":                        `{"full_name": "o/done", "archived": true}`,
		"o/done/contents/action.yml@v1": action,
		"me/here/tags":                  `[]`,
		"me/here/branches":              `[{"name": "main", "commit": {"sha": "main"}}]`,
		"me/here/git/trees/main":        `{}`,
	}
	for _, commit := range []string{one, untagged, tagObject} {
		replies["o/r/contents/action.yml@"+commit] = action
	}
	expectOnline(t, "", replies, map[string]string{
		"- uses: o/r/setup@main":                     "",
		"- uses: o/private@v1":                       "",
		"- {uses: o/r/setup@main, with: {old: x}}":   `old: information: the input "old" of o/r/setup is deprecated: Use new. [`,
		"- {uses: o/r/setup@main, with: {other: x}}": `other: warning: o/r/setup@main has no input "other"`,
		"- uses: o/old@v1":                           "o/old: warning: o/old has moved to n/new",
		"- uses: o/done@v1":                          "o/done: information: o/done is archived",
		"- uses: o/r@1.0.0":                          `1.0.0: warning: o/r has no tag or branch "1.0.0"; did you mean "v1.0.0"?`,
		"- uses: o/r@mian":                           `mian: warning: o/r has no tag or branch "mian"; did you mean "main"?`,
		"- uses: o/r@v1":                             `v1: warning: o/r has no tag or branch "v1"; its newest version is v2.0.0`,
		"- uses: o/r@" + strings.Repeat("5", 40):     strings.Repeat("5", 40) + ": warning: o/r has no such commit",
		"- uses: o/r/setpu@main":                     `setpu: warning: o/r has no setpu/action.yml at main; did you mean "setup"?`,
		"- uses: o/r@main":                           "o/r: warning: o/r has no action.yml at main; it has actions in setup",

		called + "none.yml@main":                    ".github/workflows/none.yml: error: o/r has no",
		called + "called.yml@main\nwith: {lvel: 1}": `lvel: error: o/r/.github/workflows/called.yml@main has no input "lvel"; did you mean "level"?`,
		"jobs:\n  a: {" + called + "called.yml@main}\n  b: {needs: a, " + called + "called.yml@main, with: {level: '${{ fromJSON(needs.a.outputs.none) }}'}}": "none: warning",

		"- uses: me/here/new@main": "new: warning",
		"-- .github/workflows/ci.yml --\n" + complete("- uses: me/here/new@main") + "-- new/action.yml --\n" + action: "",

		"- uses: o/r@" + one + " # v1.0.0":        "",
		"- uses: o/r@" + one + " # v1":            "",
		"- uses: o/r@" + one + " # 2.7 of a tool": "",
		"- uses: o/r@" + one + " # tag=v2.0.0":    "v2.0.0: information: this commit is v1.0.0, not v2.0.0",
		"- uses: o/r@" + one + " # v7":            "v7: information: this commit is v1.0.0, not v7",
		"- uses: o/r@" + untagged + " # v1":       "",
		"- uses: o/r@" + untagged + " # v1.0.0":   "v1.0.0: information: this commit is not v1.0.0",
		"- uses: o/r@" + tagObject + " # v1.0.0":  "",
	})
}

func TestNamesInTheSettings(t *testing.T) {
	replies := fakehub.Replies{
		"me/here/environments":                    `{"environments": [{"name": "production"}]}`,
		"me/here/actions/secrets":                 `{"secrets": [{"name": "NPM_TOKEN"}, {"name": "KEY_1"}]}`,
		"me/here/actions/variables":               `{"variables": [{"name": "REGION"}]}`,
		"me/here/environments/production/secrets": `{"secrets": [{"name": "NPM_TOKENS"}, {"name": "DEPLOY_KEY"}]}`,
	}
	reading := func(name string) string { return "env: {A: '${{ " + name + " }}'}" }
	expectOnline(t, "", replies, map[string]string{reading("secrets.NPM_TOEKN"): ""})
	expectOnline(t, "token", replies, map[string]string{
		reading("secrets.NPM_TOEKN"):                                            `NPM_TOEKN: warning: me/here has no secret "NPM_TOEKN", so this is empty; did you mean "NPM_TOKEN"?`,
		reading("vars.REGOIN"):                                                  `REGOIN: warning: me/here has no configuration variable`,
		reading("secrets.npm_token"):                                            "",
		reading("secrets.KEY_2"):                                                "",
		reading("secrets.OPTIONAL"):                                             "",
		"environment: prodution":                                                `prodution: warning: me/here has no environment "prodution"`,
		"environment: Production\n" + reading("secrets.OPTIONAL"):               "",
		"environment: production\n" + reading("secrets.NPM_TOKENS"):             "",
		"environment: {name: production}\n" + reading("secrets.DEPLOY_KYE"):     "DEPLOY_KYE: warning",
		"environment: ${{ github.ref_name }}\n" + reading("secrets.NPM_TOKENS"): "",
		"on: workflow_call\n" + reading("secrets.NPM_TOEKN"):                    "",
	})
}

func TestFetchedWorkflowsAreCheckedLikeLocalOnes(t *testing.T) {
	const jobs = "\njobs: {a: {runs-on: ubuntu-latest, steps: [{run: make}]}}"
	for called, passed := range map[string]string{
		"on: push": "",
		"on: {workflow_call: {inputs: {n: {type: number, required: true}}}}": "",
		"on: {workflow_call: {inputs: {n: {type: number}}}}":                 "with: {n: text}",
		"on: {workflow_call: {secrets: {key: {required: true}}}}":            "",
		"on: {workflow_call: {secrets: {key: {}}}}":                          "secrets: {other: x}",
		"on: workflow_call\npermissions: {contents: write}":                  "permissions: {contents: read}",
	} {
		const path = ".github/workflows/called.yml"
		local := Check(fixture.View(t, "-- .github/workflows/ci.yml --\n"+complete("uses: ./"+path+"\n"+passed)+"-- "+path+" --\n"+called+jobs))
		remote := online(t, "uses: o/r/"+path+"@main\n"+passed, "", fakehub.Replies{"o/r/contents/" + path + "@main": called + jobs})
		if len(local) != 1 || len(remote) != 1 || !strings.HasSuffix(remote[0], "["+local[0].Code+"]") {
			t.Errorf("%s: %d local findings; remote: %q", called, len(local), remote)
		}
	}
}
