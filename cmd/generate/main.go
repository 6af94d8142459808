// Command generate refreshes the generated facts in schema. Run it from the root of the repository.
package main

import (
	"errors"
	"fmt"
	"os"
)

const usage = `usage:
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
	return errors.New(usage)
}
