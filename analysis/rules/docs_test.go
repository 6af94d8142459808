package rules

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"workflowls/internal/fixture"
)

func TestRulesPageIsCurrent(t *testing.T) {
	var index, pages strings.Builder
	for _, rule := range All() {
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s |\n", rule.Code, rule.Level(), strings.ReplaceAll(rule.Summary, "|", `\|`))
		pages.WriteString("\n" + rule.Page(2))
	}
	fixture.Golden(t, "../../docs/rules.md", `# Rules

<!-- Generated from the rules' sources by: go test ./analysis/rules -update -->

An **error** means that GitHub refuses the file. A **warning** means that it accepts the file, which will then fail,
misbehave or be open to attack. **Information** and **hints** are true and harmless; generated files get none.
**Audit** rules give hardening advice, and run only [on request](configuration.md).
`+"`workflowls explain RULE`"+` shows a rule's page.

| Rule | Usual level | Finds |
| --- | --- | --- |
`+index.String()+pages.String())
}

func TestConfigSchemaIsCurrent(t *testing.T) {
	type object = map[string]any
	levels := object{}
	for _, rule := range All() {
		levels[rule.Code] = object{"$ref": "#/definitions/level", "description": rule.Summary}
	}
	patterns := func(description string) object {
		return object{"description": description, "type": "array", "items": object{"type": "string", "minLength": 1}}
	}
	text, err := json.MarshalIndent(object{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": ".github/workflowls.yml",
		"type": "object", "additionalProperties": false,
		"definitions": object{"level": object{"enum": severityNames}},
		"properties": object{
			"rules":         object{"description": "A severity, or off, for each rule.", "type": "object", "additionalProperties": false, "properties": levels},
			"ignore":        patterns("Files and folders that are not checked, from the repository's root."),
			"runner-labels": patterns("The labels of the repository's own runners."),
			"audit":         object{"description": "Adds the hardening advice.", "type": "boolean"},
		},
	}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	fixture.Golden(t, "../../docs/workflowls.schema.json", string(text)+"\n")
}
