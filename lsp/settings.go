package lsp

import (
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

// settings are those under `workflowls` in the editor. One that is left out keeps its value.
type settings struct {
	Offline    *bool     `json:"offline"`
	Audit      *bool     `json:"audit"`
	Shellcheck *bool     `json:"shellcheck"`
	Section    *settings `json:"workflowls"` // clients send them with or without the section's name
}

// applySettings takes over what raw sets. The network is used only once the settings are complete.
func (s *server) applySettings(raw protocol.LSPAny, complete bool) {
	var given settings
	if len(raw) > 0 && raw[0] == '{' {
		if err := protocol.Unmarshal(raw, &given); err != nil {
			s.Log.Warn("cannot read the settings", zap.Error(err))
			s.tell("the settings offline, audit and shellcheck must be true or false")
			return
		}
	}
	if given.Section != nil {
		given = *given.Section
	}
	s.update(func(next *state) {
		current := &next.snapshot.Settings
		for target, value := range map[*bool]*bool{&current.Offline: given.Offline, &current.Audit: given.Audit, &current.Shellcheck: given.Shellcheck} {
			if value != nil {
				*target = *value
			}
		}
		next.snapshot.Actions.SetOffline(!complete || current.Offline || s.Offline)
	})
}

func (s *server) pullSettings() {
	if !s.client.can("workspace.configuration") {
		return
	}
	var answers []protocol.LSPAny
	_ = s.ask(protocol.MethodWorkspaceConfiguration, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new("workflowls")}}}, &answers)
	s.applySettings(append(answers, nil)[0], true)
}

var _ = on(protocol.MethodWorkspaceDidChangeConfiguration, func(c *call, params *protocol.DidChangeConfigurationParams) (any, error) {
	c.applySettings(params.Settings, !c.client.can("workspace.configuration"))
	go c.pullSettings()
	return nil, nil
})
