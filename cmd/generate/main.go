// Command generate refreshes the generated facts in schema. Run it from the root of the repository.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"workflowls/analysis/actions"
	"workflowls/analysis/actions/github"
	"workflowls/schema/catalog"
)

const usage = `usage:
  go run ./cmd/generate catalog         the actions of schema/catalog/repositories.txt, from GitHub
  go run ./cmd/generate payloads FILE   event payloads, from api.github.com.json of @octokit/openapi-webhooks`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 2 && args[0] == "payloads" {
		return generatePayloads(args[1], "schema/payload/payloads.tsv")
	}
	if len(args) == 1 && args[0] == "catalog" {
		if actions.OfflineByEnvironment() {
			return errors.New("the catalog comes from GitHub, and WORKFLOWLS_OFFLINE is set")
		}
		client := github.NewClient(github.HostFromEnvironment())
		return generateCatalog(context.Background(), client, catalog.Listed(), "schema/catalog/data")
	}
	return errors.New(usage)
}
