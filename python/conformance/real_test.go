// Package conformance compares the simulator's Python with real interpreters, on
// generated programs and on the places where a thread can lose an update. It has only tests.
package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"gilscope/sim/spec/spectest"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// ask runs a script on a real interpreter. Its input and its answer are JSON.
func ask(t *testing.T, version string, input, answer any, script ...string) {
	t.Helper()
	data, _ := json.Marshal(input)
	oracle := exec.CommandContext(t.Context(), spectest.Python(t, version), append([]string{"-W", "ignore"}, script...)...)
	oracle.Stdin, oracle.Stderr = bytes.NewReader(data), t.Output()
	output, err := oracle.Output()
	if err == nil {
		err = json.Unmarshal(output, answer)
	}
	if err != nil {
		t.Fatal(err)
	}
}
