// Costs fits the table of python/cost to real interpreters, and compares simulated with real time.
// docs/evidence/costs.md has the method.
//
//	go run ./bench/costs fit 2.7=PYTHON ...          rewrites those columns of python/cost/table.txt
//	go run ./bench/costs check FOLDER 3.13=PYTHON ...  times each .py file in a folder both ways
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// An interpreter is a real Python, with the version that simulates it.
type interpreter struct{ version, path string }

func main() {
	err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "costs:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	var words []string
	var pythons []interpreter
	for _, arg := range args {
		if version, path, ok := strings.Cut(arg, "="); ok {
			pythons = append(pythons, interpreter{version, path})
		} else {
			words = append(words, arg)
		}
	}
	switch {
	case len(pythons) > 0 && len(words) == 1 && words[0] == "fit":
		return fit(pythons)
	case len(pythons) > 0 && len(words) == 2 && words[0] == "check":
		return check(words[1], pythons)
	}
	return errors.New("give fit, or check FOLDER, and then interpreters such as 3.13=/usr/bin/python3")
}

// ask runs a script that reads and prints JSON.
func (p interpreter) ask(script string, input, answer any) error {
	data, err := json.Marshal(input)
	if err != nil {
		return err
	}
	command := exec.Command(p.path, "-W", "ignore", "-c", script)
	command.Stdin, command.Stderr = bytes.NewReader(data), os.Stderr
	output, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	return json.Unmarshal(output, answer)
}
