version: 2
project_name: workflowls

before:
  hooks:
    - mkdir -p completions
    - sh -c 'for shell in bash zsh fish powershell; do go run ./cmd/workflowls completion $shell > completions/workflowls.$shell || exit; done'
    - mv completions/workflowls.powershell completions/workflowls.ps1
    - npm --prefix editors/vscode ci --ignore-scripts
    - npm --prefix editors/vscode run build

builds:
  - main: ./cmd/workflowls
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - node editors/vscode/package.mjs "{{ .Path }}" {{ .Os }} {{ .Arch }} {{ .Version }} dist

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs
      - completions
      - editors/emacs/workflowls.el
      - editors/nvim/{doc,lsp,lua,plugin}/**

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.vsix

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot"

release:
  draft: true
  extra_files:
    - glob: dist/*.vsix
