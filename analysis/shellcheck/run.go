package shellcheck

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// excluded are the checks that do not apply to a step: files that cannot be followed (1090, 1091), a missing
// shebang (2148), and a `cd` that may fail (2103, 2164), which ends a step by itself.
const excluded = "SC1090,SC1091,SC2103,SC2148,SC2164"

// run checks scripts of one dialect in one process, and returns the findings of each, also with an error.
//
// A script cannot make shellcheck read another file: that takes --external-sources, which only SHELLCHECK_OPTS
// or an rc file could add, or the name of another input, which is random.
func run(ctx context.Context, program string, scripts []Script) ([][]Finding, error) {
	results := make([][]Finding, len(scripts))
	folder, err := os.MkdirTemp("", "workflowls-")
	if err != nil {
		return results, err
	}
	defer os.RemoveAll(folder)

	dialect, prefix := "bash", fmt.Sprintf("%016x-", rand.Uint64())
	if scripts[0].POSIX {
		dialect = "sh"
	}
	command := exec.CommandContext(ctx, program, "--norc", "--format=json1", "--shell="+dialect, "--exclude="+excluded)
	command.Dir, command.WaitDelay = folder, time.Second
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(strings.ToUpper(entry), "SHELLCHECK_OPTS=") })
	inputs := make([]*input, len(scripts))
	for i, s := range scripts {
		name := prefix + strconv.Itoa(i)
		inputs[i], command.Args = newInput(s), append(command.Args, name)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(inputs[i].masked), 0o600); err != nil {
			return results, err
		}
	}

	// The exit status is 1 whenever there are findings, so the output alone tells success.
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.Output()
	var report struct{ Comments []comment }
	if ctx.Err() != nil {
		return results, ctx.Err()
	}
	if unreadable := json.Unmarshal(out, &report); unreadable != nil {
		if line, _, _ := strings.Cut(complaints.String(), "\n"); line != "" {
			return results, errors.New(line)
		}
		return results, fmt.Errorf("its output cannot be read: %w", errors.Join(err, unreadable))
	}
	for _, c := range report.Comments {
		if i, err := strconv.Atoi(strings.TrimPrefix(c.File, prefix)); err == nil && i >= 0 && i < len(inputs) {
			if found := inputs[i].finding(c); !inputs[i].isArtefact(found) {
				results[i] = append(results[i], found)
			}
		}
	}
	return results, nil
}
