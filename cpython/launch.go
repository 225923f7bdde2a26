package cpython

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"sync"
	"time"

	"gilscope/cpython/recorder"
	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/sim/spec"
)

// A launch is an experiment's program, ready to start on an interpreter.
type launch struct {
	python              Python
	command             *exec.Cmd
	figures, complaints bytes.Buffer
	// kill ends every process of the program, and close also frees its text.
	kill, close func()
}

func prepare(ctx context.Context, e *spec.Experiment, pythonBin string) (*launch, error) {
	if err := recorder.Check(); err != nil {
		return nil, err
	}
	program := script.Generate(e)
	if program.Err != nil {
		return nil, &spec.Error{Cause: words.Plain(program.Err)}
	}
	python, err := choose(ctx, e, pythonBin)
	if err != nil {
		return nil, err
	}
	// With this name, the folder that Python puts first on its path does not exist.
	file, err := recorder.MemoryFile("gilscope/experiment.py", []byte(program.Source))
	if err != nil {
		return nil, words.Error("engine.cannot_store", err)
	}
	l := &launch{python: python, command: exec.Command(python.Path, "-E", "-s", file.Name())}
	l.command.Stdout, l.command.Stderr, l.command.WaitDelay = &l.figures, &l.complaints, 100*time.Millisecond
	kill, err := inOwnGroup(l.command)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	l.kill = sync.OnceFunc(kill)
	l.close = func() {
		l.kill()
		_ = file.Close()
	}
	return l, nil
}

// reported returns the figures of a program that has ended with that exit code.
func (l *launch) reported(code int) (*script.Figures, error) {
	var figures script.Figures
	if code != 0 || json.Unmarshal(l.figures.Bytes(), &figures) != nil {
		lines := strings.Split(strings.TrimSpace(l.complaints.String()), "\n")
		return nil, words.Error("engine.program_failed", l.python.Version, code, lines[len(lines)-1])
	}
	return &figures, nil
}

func choose(ctx context.Context, e *spec.Experiment, pythonBin string) (Python, error) {
	if pythonBin == "" {
		return Find(ctx, e.Python)
	}
	python, err := Inspect(ctx, pythonBin)
	if err != nil {
		return python, &spec.Error{Cause: words.Plain(err)}
	}
	return python, nil
}
