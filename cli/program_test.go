package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const bank = `import threading, time
balance, lock = 100, threading.Lock()
def withdraw():
    global balance
    with lock:
        time.sleep(0.01)
        balance -= 10
threads = [threading.Thread(target=withdraw) for _ in range(3)]
for t in threads: t.start()
for t in threads: t.join()
print("balance:", balance)
`

func TestAProgramsResult(t *testing.T) {
	for _, c := range []struct {
		name, text     string
		code           int
		stdout, stderr string
	}{
		{"a plain one", bank, exitDone, "balance: 70\n\n", ""},
		{"one from Windows", "\ufeff" + strings.ReplaceAll(bank, "\n", "\r\n"), exitDone, "balance: 70\n\n", ""},
		{"a progress bar", `print("\x1b[31m10% done\r99\b8\a")`, exitDone, "98\uFFFD done\n", ""},
		{"one that raises", "1 / 0", exitDone, "ZeroDivisionError: division by zero\n", ""},
		{"one that never ends", "import time\nprint('up')\nwhile True: time.sleep(60)", exitDone, "up\n", "1 simulated hour"},
		{"a deadlock", "import queue\nq = queue.Queue()\nq.get()", exitDone, "MainThread, on line 3, waits in q.get()", ""},
		{"a syntax error", "x = 1\nif x\n", exitBadInput, "", "line 2, column 5: SyntaxError"},
		{"a refusal", "x = 1\nimport socket", exitBadInput, "", "line 2: "},
	} {
		got := gilscope(t, "run", fileWith(t, "Bank.PY", c.text))
		if got.code != c.code || !strings.Contains(got.stdout, c.stdout) || !strings.Contains(got.stderr, c.stderr) {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
	s := summaryOf(t, fileWith(t, "a.py", "import sys\nprint('out')\nprint('err', file=sys.stderr)\nsys.exit(3)"))
	if *s.Stdout != "out\n" || *s.Stderr != "err\n" || *s.ExitCode != 3 {
		t.Errorf("the summary has %q, %q and %d", *s.Stdout, *s.Stderr, *s.ExitCode)
	}
}

func TestAProgramIsTheSameByEveryWayIn(t *testing.T) {
	file := fileWith(t, "bank.py", bank)
	saved := filepath.Join(t.TempDir(), "bank.gil")
	want := summaryOf(t, "-o", saved, file).Checksum
	for _, args := range [][]string{
		{"run", "--json", strings.TrimSpace(gilscope(t, "link", file).stdout)},
		{"run", "--json", fileWith(t, "bank.yaml", "program: |\n  "+strings.ReplaceAll(bank, "\n", "\n  "))},
		{"run", "--json", "-"},
		{"report", "--json", saved},
	} {
		got := gilscopeReading(t, bank, args...)
		if !strings.Contains(got.stdout, want) || !strings.Contains(got.stdout, `"balance: 70\n"`) {
			t.Errorf("%.60v gives %+v, and not the checksum %s", args, got, want)
		}
	}
}

func TestEveryCommandTakesAProgramOrSaysWhyNot(t *testing.T) {
	file := fileWith(t, "bank.py", bank)
	for format, want := range map[string]string{
		"svg": "Thread-2 (withdraw)", "html": "<html", "chrome": `"lock"`, "csv": "lock-take", "python": bank,
	} {
		out := filepath.Join(t.TempDir(), "out")
		got := gilscope(t, "export", "--format", format, "-o", out, file)
		if text, _ := os.ReadFile(out); got.code != exitDone || !strings.Contains(string(text), want) {
			t.Errorf("the %s export lacks %q: %+v", format, want, got)
		}
	}
	swept := gilscope(t, "sweep", "--vary", "python=2.7,3.13,3.14t", "--seeds", "2", file)
	if strings.Count(swept.stdout, ",0.03") < 3 {
		t.Errorf("a sweep gives %+v", swept)
	}
	for want, args := range map[string][]string{
		"run -o makes a trace": {"report", file},
		"not Python programs":  {"run", "--engine", "host", file},
	} {
		if got := gilscope(t, args...); got.code == exitDone || !strings.Contains(got.stderr, want) && !strings.Contains(got.stderr, "Linux") {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestAProgramsTextStaysTextThroughASavedTrace(t *testing.T) {
	file := fileWith(t, "odd.py", `import threading
def odd(): print("=1</script><img src=x>" + "\x01线" * 20000)
threading.Thread(target=odd, name="<b>\n" + "x" * 20000).start()`)
	saved := filepath.Join(t.TempDir(), "odd.gil")
	want := "=1</script><img src=x>" + strings.Repeat("\x01线", 20000) + "\n"
	if s := summaryOf(t, "-o", saved, file); *s.Stdout != want {
		t.Errorf("it printed %.60q", *s.Stdout)
	}
	for format, bad := range map[string]string{"html": "<img src=x", "svg": "<b>", "csv": ",=1"} {
		got := gilscope(t, "export", "--format", format, "-o", "-", saved)
		if got.code != exitDone || strings.Contains(got.stdout, bad) {
			t.Errorf("the %s export has %q, or says %s", format, bad, got.stderr)
		}
	}
}
