package compile_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	. "gilscope/python/compile"
	"gilscope/sim/spec/spectest"
)

var versions = [...]string{
	Python27: "2.7", Python39: "3.9", Python310: "3.10", Python311: "3.11", Python312: "3.12", Python313: "3.13", Python314: "3.14",
	Python315: "3.15",
}

// ask runs a script of testdata on a real interpreter, and reads the JSON that it prints.
func ask(t *testing.T, version, script, input string, answer any) {
	t.Helper()
	oracle := exec.CommandContext(t.Context(), spectest.Python(t, version), "-W", "ignore", "testdata/"+script)
	oracle.Stdin, oracle.Stderr = strings.NewReader(input), t.Output()
	output, err := oracle.Output()
	if err == nil {
		err = json.Unmarshal(output, answer)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func mustCompile(t *testing.T, source string, dialect Dialect) *Code {
	t.Helper()
	code, err := Compile("program", source, dialect)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func opsOf(entries []Entry) (ops []string) {
	for _, entry := range entries {
		ops = append(ops, entry.Op)
	}
	return ops
}

func TestListingsAgreeWithDis(t *testing.T) {
	source := read(t, "testdata/lines.py")
	for dialect, version := range versions {
		t.Run(version, func(t *testing.T) {
			var want map[int][]string
			ask(t, version, "listing.py", source, &want)
			code := mustCompile(t, source, Dialect(dialect))
			for i, line := range strings.Split(source, "\n") {
				_, unlike, claimed := strings.Cut(line, " # same")
				got := opsOf(code.ListLine(i + 1))
				if claimed && !slices.Contains(strings.Fields(unlike), version) && !slices.Equal(got, want[i+1]) {
					t.Errorf("%s\n got %v\nwant %v", line, got, want[i+1])
				}
			}
		})
	}
}

func TestALineShowsWhereItCanSwitch(t *testing.T) {
	const source = "def f():\n global n\n while n < 10:\n  n += g()\n return n"
	marks := map[Check]string{Always: "*", IfJumped: " (taken)", IfNotBool: " (no bool)", IfNative: " (C)"}
	for dialect, want := range map[Dialect]string{
		Python39: "LOAD_GLOBAL n*, LOAD_CONST 10, COMPARE_OP <*, POP_JUMP_IF_FALSE → 5 (no bool); " +
			"LOAD_GLOBAL n*, LOAD_GLOBAL g*, CALL_FUNCTION 0*, INPLACE_ADD*, STORE_GLOBAL n*, JUMP_ABSOLUTE → 3*",
		Python310: "LOAD_GLOBAL n, LOAD_CONST 10, COMPARE_OP <, POP_JUMP_IF_FALSE → 5 (taken), " +
			"LOAD_GLOBAL n, LOAD_CONST 10, COMPARE_OP <, POP_JUMP_IF_TRUE → 4 (taken); " +
			"LOAD_GLOBAL n, LOAD_GLOBAL g, CALL_FUNCTION 0*, INPLACE_ADD, STORE_GLOBAL n",
		Python314: "LOAD_GLOBAL n, LOAD_SMALL_INT 10, COMPARE_OP <, POP_JUMP_IF_FALSE → 5; " +
			"LOAD_GLOBAL n, LOAD_GLOBAL g, CALL 0 (C), BINARY_OP +=, STORE_GLOBAL n, JUMP_BACKWARD → 3*",
	} {
		var lines []string
		for _, line := range []int{3, 4} {
			var entries []string
			for _, entry := range mustCompile(t, source, dialect).ListLine(line) {
				entries = append(entries, entry.String()+marks[entry.Check])
			}
			lines = append(lines, strings.Join(entries, ", "))
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", versions[dialect], got, want)
		}
	}
}
