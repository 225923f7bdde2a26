package recorder

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"gilscope/internal/words"
)

// The program stays in gilscope's process group, so that terminals and job
// control treat it as usual. A signal sent to the group, such as Ctrl-C, has
// therefore reached it already, while one sent to gilscope alone has not. Go is
// not told which it was, so an idle shell in the same group watches for them.

// ignoredAtStart is read before main listens for any signal, which would hide it. Go tells
// only of SIGHUP and SIGINT, and leaves those of job control alone: it has taken over the rest by now.
var ignoredAtStart = slices.DeleteFunc(passedSignals(), func(each syscall.Signal) bool { return !signal.Ignored(each) })

// passedSignals are those that one program sends to another to ask something of it.
func passedSignals() []syscall.Signal {
	const firstRealTime, lastRealTime = 35, 64 // Go keeps 34 for the C library
	passed := []syscall.Signal{
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGUSR1, syscall.SIGUSR2,
		syscall.SIGALRM, syscall.SIGTERM, syscall.SIGVTALRM, syscall.SIGWINCH, syscall.SIGIO, syscall.SIGPWR,
	}
	for number := firstRealTime; number <= lastRealTime; number++ {
		passed = append(passed, syscall.Signal(number))
	}
	return passed
}

// signalNamed reads USR2, SIGUSR2 or its number, in any letter case. It gives zero for anything else.
func signalNamed(name string) syscall.Signal {
	number, _ := strconv.Atoi(name)
	return cmp.Or(syscall.Signal(number), unix.SignalNum("SIG"+strings.TrimPrefix(strings.ToUpper(name), "SIG")))
}

// CheckOwnSignal says why a name cannot be an OwnSignal. Those that stop a program are the program's.
func CheckOwnSignal(name string) error {
	named := signalNamed(name)
	if name == "" || slices.Contains(passedSignals(), named) && named != syscall.SIGINT && named != syscall.SIGTERM {
		return nil
	}
	return words.Error("record.bad_signal", name)
}

// startStandingIn starts a command, and passes signals on to it until it has exited.
func startStandingIn(command *exec.Cmd, options Options, exited <-chan struct{}) error {
	received, own := make(chan os.Signal, 64), make(chan os.Signal, 1)
	listen := func() {
		for _, passed := range passedSignals() {
			if passed == signalNamed(options.OwnSignal) {
				signal.Notify(own, passed)
			} else {
				signal.Notify(received, passed)
			}
		}
	}
	listen()
	w := newSignalWatcher() // while nothing is ignored, since a shell cannot trap what it was started ignoring
	for _, each := range ignoredAtStart {
		signal.Ignore(each)
	}
	if err := command.Start(); err != nil {
		signal.Stop(received)
		signal.Stop(own)
		w.close()
		return err
	}
	listen() // the program may set a handler for one that it was started ignoring
	go func() {
		for {
			select {
			case <-own:
				options.OnOwnSignal()
			case <-exited:
				return
			}
		}
	}()
	go func() {
		defer signal.Stop(received)
		passSignals(command.Process, w, received, exited)
	}()
	return nil
}

func passSignals(program *os.Process, w *signalWatcher, received <-chan os.Signal, exited <-chan struct{}) {
	// systemd signals a group's members one by one, so the watcher is asked a little later.
	const watcherDelay = 50 * time.Millisecond
	type arrival struct {
		signal os.Signal
		at     time.Time
	}
	var waiting []arrival
	seenByGroup := map[os.Signal]time.Time{}
	for {
		var due <-chan time.Time
		if len(waiting) > 0 {
			due = time.After(watcherDelay - time.Since(waiting[0].at))
		}
		select {
		case <-exited:
			w.close()
			return
		case sent := <-received:
			waiting = append(waiting, arrival{sent, time.Now()})
		case <-due:
			seen, err := w.takeSignals()
			if err != nil {
				w.close()
				w = newSignalWatcher()
			}
			for _, each := range seen {
				seenByGroup[each] = time.Now()
			}
			next := waiting[0]
			waiting = waiting[1:]
			// The watcher may have told of it just before it arrived here.
			toGroup := seenByGroup[next.signal].After(next.at.Add(-watcherDelay))
			group, _ := syscall.Getpgid(program.Pid) // it may just have ended
			if !toGroup || group != syscall.Getpgrp() {
				_ = program.Signal(next.signal)
			}
		}
	}
}

// A signalWatcher is a shell that notes the signals sent to the process group.
// Where there is no shell it is nil, and every signal is passed on.
type signalWatcher struct {
	shell     *exec.Cmd
	questions io.Writer
	answers   *bufio.Reader
}

func newSignalWatcher() *signalWatcher {
	var script strings.Builder
	for _, passed := range passedSignals() {
		fmt.Fprintf(&script, "trap 'printf \"%d \"; trapped=1' %[1]d\n", passed)
	}
	// A read fails when a signal comes, and when gilscope has gone.
	script.WriteString(`while trapped=; do if read line; then echo; elif [ -z "$trapped" ]; then exit; fi; done`)
	shell := exec.Command("/bin/sh", "-c", script.String())
	shell.Env = []string{}
	questions, inErr := shell.StdinPipe()
	answers, outErr := shell.StdoutPipe()
	if errors.Join(inErr, outErr) != nil || shell.Start() != nil {
		return nil
	}
	w := &signalWatcher{shell, questions, bufio.NewReader(answers)}
	_, _ = w.takeSignals() // waits until its traps are set; a failure shows again at the next question
	return w
}

// takeSignals returns the signals that the watcher has had since it was last asked.
func (w *signalWatcher) takeSignals() (seen []os.Signal, err error) {
	const longestAnswer = 2 * time.Second // it may have been stopped
	if w == nil {
		return nil, nil
	}
	defer time.AfterFunc(longestAnswer, func() { _ = w.shell.Process.Kill() }).Stop()
	if _, err := io.WriteString(w.questions, "\n"); err != nil {
		return nil, err
	}
	answer, err := w.answers.ReadString('\n')
	for field := range strings.FieldsSeq(answer) {
		number, _ := strconv.Atoi(field) // the script wrote it
		seen = append(seen, syscall.Signal(number))
	}
	return seen, err
}

func (w *signalWatcher) close() {
	if w != nil {
		_ = w.shell.Process.Kill() // it may have ended already
		_ = w.shell.Wait()
	}
}
