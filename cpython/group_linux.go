package cpython

import (
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"gilscope/internal/panics"
	"gilscope/internal/words"
)

// inOwnGroup puts a command in a new process group that is killed when the returned
// function is called, or when gilscope itself dies in any way.
func inOwnGroup(command *exec.Cmd) (kill func(), err error) {
	shell := exec.Command("/bin/sh", "-c", "read line; kill -KILL 0")
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err = shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, words.Error("record.no_shell", err)
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: shell.Process.Pid}
	return func() {
		// The shell may itself have been stopped or killed along with the program.
		_ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL)
		_ = shell.Wait() // that it ended is all that matters
	}, nil
}

// onCores calls start on a thread that may use only those cores, so that a process which it starts may too.
func onCores(cores []int, start func() error) error {
	var set unix.CPUSet
	for _, core := range cores {
		set.Set(core)
	}
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // and never unlocked, so that the thread ends with this goroutine
		err := unix.SchedSetaffinity(0, &set)
		if err == nil {
			err = panics.Catch(start)
		}
		done <- err
	}()
	return <-done
}
