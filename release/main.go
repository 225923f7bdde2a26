// Command release makes the parts of a release that are more than a binary. Run it at the top of the repository.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

const usage = `usage:
  go run ./release site [--quick] FOLDER   write the static site; --quick compresses less
  go run ./release notices OS/ARCH         print the licences of all that the binary holds
  go run ./release wheel BINARY OS/ARCH VERSION NOTICES FOLDER`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	is := func(command string, operands int) bool { return len(args) == 1+operands && args[0] == command }
	switch {
	case is("site", 1):
		return writeSite(args[1], false)
	case is("site", 2) && args[1] == "--quick":
		return writeSite(args[2], true)
	case is("notices", 1):
		text, err := notices(".", platformEnv(args[1]))
		if err == nil {
			_, err = os.Stdout.Write(text)
		}
		return err
	case is("wheel", 5):
		return writeWheel(args[1], args[2], args[3], args[4], args[5])
	}
	return errors.New(usage)
}

// platformEnv tells go to work for a platform such as linux/amd64.
func platformEnv(platform string) []string {
	system, architecture, _ := strings.Cut(platform, "/")
	return []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
}

// goCommand returns what the go command prints.
func goCommand(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
