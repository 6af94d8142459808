name: Refresh the generated facts

on:
  schedule:
    - cron: 23 4 * * 1
  workflow_dispatch:

permissions: {}

concurrency:
  group: refresh

jobs:
  refresh:
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # to push the branch
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7
        with:
          go-version-file: go.mod

      - name: Event payloads
        run: |
          archive=$(npm pack --silent --pack-destination "$RUNNER_TEMP" @octokit/openapi-webhooks)
          tar -xzf "$RUNNER_TEMP/$archive" -C "$RUNNER_TEMP"
          go run ./cmd/generate payloads "$RUNNER_TEMP/package/generated/api.github.com.json"

      # What it finishes before a failure, such as the rate limit, is still worth proposing.
      - name: Catalog of actions
        id: catalog
        continue-on-error: true
        run: go run ./cmd/generate catalog
        env:
          GH_TOKEN: ${{ github.token }}

      # A pull request that this token opens starts no CI, so the tests run here.
      - name: Tests
        id: tests
        continue-on-error: true
        run: go test ./...

      - name: Propose the changes
        run: |
          git add schema
          git diff --cached --quiet && exit
          title='Refresh the generated facts'
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' commit --message "$title"
          gh auth setup-git
          git push --force origin HEAD:refs/heads/refresh-facts
          if [[ -z $(gh pr list --head refresh-facts --json number --jq '.[].number') ]]; then
            gh pr create --head refresh-facts --title "$title" --body 'The latest run of the refresh workflow shows whether the tests pass.'
          fi
        env:
          GH_TOKEN: ${{ github.token }}

      - name: Fail if a part did
        if: steps.catalog.outcome == 'failure' || steps.tests.outcome == 'failure'
        run: exit 1
