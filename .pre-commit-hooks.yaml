- id: workflowls
  name: workflowls
  description: Check GitHub Actions workflows and actions. Builds workflowls from source.
  language: golang
  entry: workflowls check
  files: &files (^|/)(\.github/workflows/[^/]+|action)\.ya?ml$
  require_serial: true # one process already uses every core

- id: workflowls-system
  name: workflowls
  description: Check GitHub Actions workflows and actions with the workflowls on PATH.
  language: system
  entry: workflowls check
  files: *files
  require_serial: true
