package diagnosis

import (
	"flag"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"gilscope/cpython/recorder"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

var (
	update    = flag.Bool("update", false, "record the programs in testdata again; the machine must be idle")
	libraries = flag.String("libraries", "python3", "with -update, a Python that has what testdata/libraries.py imports")
	halfCore  = flag.String("half-core", "", "with -update, the folder of a control group that has a quota of half a core")
)

// record saves a recording with nothing in it that names this machine.
func record(t *testing.T, c knownCase) {
	args := []string{*libraries, "-I", "testdata/libraries.py", c.name}
	if c.python != "" {
		args = []string{spectest.Python(t, c.python), "-I", "-S", "testdata/programs.py", c.name}
	}
	if c.cause == Quota {
		args = append([]string{"sh", "-ec", `echo $$ > "$0/cgroup.procs"; exec "$@"`, *halfCore}, args...)
	}
	command := exec.Command(args[0], args[1:]...)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	socket, _ := listener.File()
	command.ExtraFiles, command.Stderr = []*os.File{socket}, t.Output()
	session, err := recorder.Start(command, recorder.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c.light > 0 || strings.HasPrefix(c.name, "gunicorn") {
		go func() {
			load("http://"+listener.Addr().String(), map[string]int{"/light": c.light, "/heavy": c.heavy})
			_ = command.Process.Signal(syscall.SIGTERM)
		}()
	}
	var run trace.Trace
	if err := session.Stream(t.Context(), &run); err != nil || session.Wait() != 0 && session.Signal() == "" {
		t.Fatal("the program failed:", err)
	}
	run.Meta.Machine = "Linux"
	for i := range run.Meta.Functions {
		run.Meta.Functions[i].Dir = ""
	}
	if err := os.WriteFile(c.path(), []byte(tracetest.Gzip(tracetest.File(t, &run, len(run.Events)))), 0o644); err != nil {
		t.Fatal(err)
	}
}

// load waits for a server's first answer, and then sends requests at random times.
func load(address string, rates map[string]int) {
	const seconds = 2
	client := http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 20}}
	get := func(path string) {
		if response, err := client.Get(address + path); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
	}
	get("/light")
	var requests sync.WaitGroup
	for path, rate := range rates {
		for range rate * seconds {
			requests.Go(func() {
				time.Sleep(rand.N(seconds * time.Second))
				get(path)
			})
		}
	}
	time.Sleep(seconds * time.Second)
	requests.Wait()
	client.CloseIdleConnections()
}
