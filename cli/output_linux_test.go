package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
)

// A folder is where a test types commands. It starts with the experiment s.yaml.
type folder struct {
	*testing.T
	path string
	env  []string
}

func newFolder(t *testing.T) *folder {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Dir(fileWith(t, "s.yaml", twoCountdowns))
	return &folder{t, path, append(os.Environ(), "GILSCOPE="+self, "PYTHONDONTWRITEBYTECODE=1")}
}

func newPythonFolder(t *testing.T) *folder {
	f := newFolder(t)
	f.env = append(f.env, "PYTHON="+spectest.Python(t, "3.13"))
	return f
}

// shell runs a script, which must end with that code and say those words on standard error.
func (f *folder) shell(script string, code int, says string) {
	f.Helper()
	const commands = `gilscope() { "$GILSCOPE" "$@"; }; sweep() { gilscope sweep --vary cores=1 "$@"; }; `
	ctx, cancel := context.WithTimeout(f.Context(), 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, "sh", "-c", commands+script)
	command.Dir, command.Env, command.Stderr, command.WaitDelay = f.path, f.env, &stderr, time.Second
	_ = command.Run()
	if got := command.ProcessState.ExitCode(); got != code || !strings.Contains(stderr.String(), says) {
		f.Errorf("%s\nexit code %d, want %d and %q:\n%s", script, got, code, says, &stderr)
	}
}

func (f *folder) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(f.path, name))
	return string(text)
}

func (f *folder) has(name, want string) {
	f.Helper()
	if got := f.read(name); got != want {
		f.Errorf("%s has %.200q, want %.200q", name, got, want)
	}
}

func (f *folder) hasRecording(name string) {
	f.Helper()
	got := printed[analysis.Summary](f.T, "report", "--json", filepath.Join(f.path, name))
	if got.Origin != "measured" || got.Partial {
		f.Errorf("%s is %s, and ends as %s", name, got.Origin, got.Ending)
	}
}

func (f *folder) lists(names string) {
	f.Helper()
	f.shell(`ls -A | xargs | sed 's/.*/[&]/' >&2`, 0, "["+names+"]")
}

func TestAStreamIsAddedToByAnyOfItsNames(t *testing.T) {
	f := newFolder(t)
	f.shell(`sweep s.yaml -o table; ln -s /dev/stdout link; ln -s /dev/fd folder`, 0, "")
	for name, descriptor := range map[string]string{
		"/dev/stdout": "1", "/dev/stderr": "2", "/dev/fd/7": "7", "/proc/self/fd/1": "1",
		"/proc/thread-self/fd/7": "7", "link": "1", "folder/7": "7", "log": "1",
	} {
		for redirection, earlier := range map[string]string{">>": "earlier\n", ">": ""} {
			script := strings.NewReplacer("N", descriptor, "OUT", name, "@", redirection).Replace(
				`echo earlier > log; { echo before >&N; sweep s.yaml -o OUT; echo after >&N; } N@ log`)
			f.shell(script, 0, "")
			f.has("log", earlier+"before\n"+f.read("table")+"after\n")
		}
	}
	f.shell(`echo earlier > log; exec 7>> log; sweep s.yaml -o /proc/$$/fd/7; true`, 0, "")
	f.has("log", "earlier\n"+f.read("table"))
	f.shell(`mkfifo pipe; cat pipe > piped & sweep s.yaml -o pipe; wait; test -p pipe`, 0, "")
	f.has("piped", f.read("table"))
	f.shell(`sweep s.yaml -o /dev/fd/7 7< log`, exitFailed, "not open for writing")
	f.shell(`sweep s.yaml -o /dev/fd/77`, exitFailed, "not open for writing")
	f.has("log", "earlier\n"+f.read("table"))
}

func TestAFileIsWrittenThroughItsLinks(t *testing.T) {
	f := newFolder(t)
	f.shell(`sweep s.yaml -o table; mkdir -p a/b; ln -s a/b deep; ln -s deep/../new link
		sweep s.yaml -o link && test -L link`, 0, "")
	f.has("a/new", f.read("table"))
	f.shell(`echo earlier > a/new; chmod 604 a/new; ln a/new hard; cd deep; umask 077
		sweep ../../s.yaml -o ../new; stat -c %a ../new >&2`, 0, "604")
	f.has("a/new", f.read("table"))
	f.has("hard", "earlier\n")
	f.shell(`ln -s loop loop; sweep s.yaml -o loop`, exitFailed, "cannot write loop: too many levels")
	f.shell(`sweep s.yaml -o `+strings.Repeat("名", 85), 0, "")
	if os.Geteuid() != 0 {
		f.shell(`chmod 444 hard; sweep s.yaml -o hard`, exitFailed, "cannot write hard: permission denied")
	}
}

func TestNoOutputOverwritesAnInput(t *testing.T) {
	f := newFolder(t)
	const costs = "costs: {system_call: 1us}\n"
	f.shell(`ln -s s.yaml soft; ln s.yaml hard.gil; echo 'costs: {system_call: 1us}' > costs
		gilscope run s.yaml -o t.gil`, 0, "")
	saved := f.read("t.gil")
	for _, script := range []string{
		`gilscope run -o s.yaml - < s.yaml`,
		`gilscope run -o hard.gil soft`,
		`gilscope run -o soft /dev/stdin < s.yaml`,
		`cat s.yaml | sweep -o s.yaml -`,
		`cat s.yaml | sweep -o ./soft /dev/stdin`,
		`sweep s.yaml >> s.yaml`,
		`sweep s.yaml -o /dev/fd/7 7<> s.yaml`,
		`sweep s.yaml --profile costs -o costs`,
		`gilscope export --format csv -o t.gil - < t.gil`,
		`cat t.gil | gilscope export --format csv -o t.gil -`,
		`cat t.gil | gilscope derive -o t.gil -`,
		`gilscope derive --profile costs -o costs t.gil`,
		`gilscope record -o t.gil -- cat < t.gil`,
		`gilscope record -o t.gil -- env --unset=t.gil`,
	} {
		f.shell(script, exitBadInput, "would overwrite the input")
	}
	f.has("s.yaml", twoCountdowns)
	f.has("costs", costs)
	f.has("t.gil", saved)
	f.shell(`cat s.yaml | gilscope run -o t.gil -`, 0, "")
}

func TestATraceReplacesOnlyATraceAndSharesNoStream(t *testing.T) {
	f := newPythonFolder(t)
	f.shell(`echo 'print(1)' > app.py; ln -s app.py link.gil; echo earlier > log`, 0, "")
	for _, command := range []string{`gilscope record -o OUT -- "$PYTHON" -m app`, `gilscope run -o OUT s.yaml`} {
		to := func(name string) string { return strings.Replace(command, "OUT", name, 1) }
		f.shell(to("app.py"), exitBadInput, "app.py, which is not a trace")
		f.shell(to("link.gil"), exitBadInput, "which is not a trace")
		for _, name := range []string{"-", "/dev/stdout", "/dev/stderr", "/dev/fd/7", "log"} {
			f.shell(to(name)+" >> log 7>&1", exitBadInput, "cannot go to standard output")
		}
		f.shell(": > out; "+to("out")+" && "+to("out")+" && "+to("/dev/null")+" > /dev/null", 0, "")
		f.shell(to("/dev/fd/7")+" 7> piped && gilscope report piped", 0, "")
	}
	f.has("app.py", "print(1)\n")
	f.has("log", "earlier\n")
}

func TestAProgramThatFailsLosesNeitherRecording(t *testing.T) {
	f := newPythonFolder(t)
	const record = `gilscope record -o good.gil -- "$PYTHON" `
	f.shell(record+`-c pass`, 0, "in good.gil;")
	good := f.read("good.gil")
	f.shell(record+`typo.py`, 2, "in good.failed.gil;")
	f.shell(record+`-m typo`, 1, "in good.failed.2.gil;")
	f.has("good.gil", good)
	f.hasRecording("good.failed.2.gil")

	f.shell(record+`-c 'import threading; threading.Thread().start(); 1/0'`, 1, "kept as good.earlier.gil")
	f.has("good.earlier.gil", good)
	f.hasRecording("good.gil")
	f.shell(record+`-c 'import os; os.kill(os.getpid(), 15)'`, 143, "in good.gil;")
	f.lists("good.earlier.gil good.failed.2.gil good.failed.gil good.gil s.yaml")
}

func TestARecordingOutlastsWhatItsProgramDoesToTheFolder(t *testing.T) {
	for name, c := range map[string]struct {
		flags, does string
		code        int
		keptAs      string
	}{
		"changes directory":    {"", `os.chdir("/")`, 0, "out/x.gil"},
		"clears the folder":    {"", `os.system("rm out/*")`, 0, "out/x.gil"},
		"deletes the folder":   {"", `shutil.rmtree("out")`, 0, "out/x.gil"},
		"replaces the folder":  {"", `os.rename("out", "old"); os.mkdir("out")`, 0, "out/x.gil"},
		"takes the name":       {"", `os.system("rm out/*; echo mine > out/x.gil")`, 1, "out/x.saved.gil"},
		"takes the folder's":   {"", `os.system("rm -r out; echo mine > out")`, 1, "x.saved.gil"},
		"replaces the draft":   {"", `os.system("rm -f out/*.partial; echo mine > out/x.gil.partial")`, 0, "out/x.gil"},
		"clears it afterwards": {"--duration 50ms", `wait(); shutil.rmtree("out")`, 0, "out/x.gil"},
	} {
		for earlier, before := range map[string]string{"new": "true", "replacing": "echo earlier > out/x.gil"} {
			t.Run(name+", "+earlier, func(t *testing.T) {
				f := newPythonFolder(t)
				const start = `import os, shutil, time; told = lambda: "recorded" in open("said").read(); ` +
					`wait = lambda: [time.sleep(0.01) for _ in iter(told, True)]; `
				f.shell(`mkdir out; `+before+`
					gilscope record -o out/x.gil `+c.flags+` -- "$PYTHON" -c '`+start+c.does+`' 2> said
					code=$?; cat said >&2; exit $code`, c.code, "in "+c.keptAs)
				f.hasRecording(c.keptAs)
				if strings.Contains(c.does, "mine") {
					f.shell(`grep -rqx mine out`, 0, "")
				}
			})
		}
	}
}

func TestARecordingThatItsProgramSpoilsIsNotCalledRecorded(t *testing.T) {
	f := newPythonFolder(t)
	const spoils = `-c 'import glob; open(max(glob.glob("x.gil*")), "w").write("mine")'`
	f.shell(`echo earlier > x.gil; gilscope record -o x.gil -- "$PYTHON" `+spoils, exitFailed, "another program wrote")
	f.has("x.gil", "earlier\n")
	f.shell(`rm x.gil*; gilscope record -o x.gil -- "$PYTHON" `+spoils, exitFailed, "another program wrote")
}
