version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # A function that registers something returns a value only so that `var _ =` can call it.
      - linters: [unparam]
        text: '^(\(\*feature\)\.offered|add|format|vulnerability) - result 0'
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [workflowls]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
