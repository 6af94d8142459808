name: workflowls
description: Find the mistakes in GitHub Actions workflows and actions, and show them as annotations.
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: Files and folders to check, one on each line. By default, the whole repository.
  fail-on:
    description: "The mildest severity that fails the step: error, warning, information or hint."
    default: warning
  audit:
    description: Whether to add the hardening advice.
    default: "false"
  offline:
    description: Whether to check without asking GitHub about actions.
    default: "false"
  token:
    description: The token with which to read actions and reusable workflows.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # setup-go changes PATH for the rest of the job, so a Go that is already there is left in place.
    - id: go
      shell: bash
      run: command -v go >/dev/null || echo "missing=true" >>"$GITHUB_OUTPUT"

    - if: steps.go.outputs.missing
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7
      with:
        go-version: stable
        cache: false

    - name: Build workflowls
      shell: bash
      working-directory: ${{ github.action_path }}
      # The job may have set up Go for another platform, or for a project of its own.
      env:
        CGO_ENABLED: "0"
        GOARCH: ""
        GOFLAGS: -buildvcs=false
        GOOS: ""
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: go build -o "$RUNNER_TEMP/workflowls/" ./cmd/workflowls

    - name: Check
      shell: bash
      env:
        AUDIT: ${{ inputs.audit }}
        FAIL_ON: ${{ inputs.fail-on }}
        GH_TOKEN: ${{ inputs.token }}
        OFFLINE: ${{ inputs.offline }}
        PATHS: ${{ inputs.paths }}
      run: |
        arguments=(--format=github --fail-on="$FAIL_ON" --audit="$AUDIT" --offline="$OFFLINE" --)
        while read -r path; do
          if [[ $path ]]; then arguments+=("$path"); fi
        done <<<"$PATHS"
        "$RUNNER_TEMP/workflowls/workflowls" check "${arguments[@]}"
