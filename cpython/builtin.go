package cpython

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/flight"
)

const (
	// builtInLimit ends a built-in program that has no duration, since one that deadlocks would never end.
	builtInLimit = spec.Duration(5 * time.Second)
	// longestStart is what an interpreter may take to get to the program.
	longestStart = time.Minute
)

// starter is imported at a built-in program's first import. It does the program's imports, and
// marks where the run begins and ends, so that the time of a real run compares with the model's.
// A spawned process imports it too, and marks nothing.
const starter = `import atexit, ctypes, os, sys
%s
if "GILSCOPE_STARTED" not in os.environ:
    os.environ["GILSCOPE_STARTED"] = "1"
    mark, pid = ctypes.PyDLL(None).gilscope_mark, os.getpid()
    atexit.register(lambda: os.getpid() == pid and mark(0))
    mark(1)
`

var importLine = regexp.MustCompile(`(?m)^(import|from) [\w., ]+$`)

// RunBuiltIn records a program that is part of gilscope, such as a lesson's, under an
// experiment's settings. No text from a link or a request may be passed as the program.
// The trace leaves out the interpreter's start and exit, and has what was printed as a note.
func RunBuiltIn(ctx context.Context, program spec.Source, e *spec.Experiment, pythonBin string, sink trace.Sink) error {
	python, err := choose(ctx, e, pythonBin)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gilscope-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path, err := writeProgram(dir, string(program), intervalCall(e, python))
	if err != nil {
		return err
	}
	output, err := os.Create(filepath.Join(dir, "output"))
	if err != nil {
		return err
	}
	defer output.Close()
	length := cmp.Or(e.Duration, builtInLimit)
	file := File{Stdout: output, Stderr: output}
	sink = &outputSink{Sink: sink, output: output, dir: dir}
	run, err := file.start(ctx, e, python, []string{"-u", path}, time.Duration(length)+longestStart, sink)
	if err != nil {
		return err
	}
	defer run.stop()
	err = run.recording.Stream(ctx, markedSink{flight.NewCut(run.noted, trace.Time(length)), run})
	if errors.Is(err, flight.ErrFull) {
		err = nil
	}
	return cmp.Or(ctx.Err(), err)
}

// writeProgram puts a program and its starter in a directory. The program's lines keep their numbers.
func writeProgram(dir, program, intervalCall string) (path string, err error) {
	first := importLine.FindStringIndex(program)
	if first == nil {
		return "", errors.New("a built-in program must import something")
	}
	setUp := importLine.FindAllString(program, -1)
	if intervalCall != "" {
		setUp = append(setUp, "sys."+intervalCall)
	}
	path = filepath.Join(dir, "program.py")
	return path, errors.Join(
		os.WriteFile(path, []byte(program[:first[0]]+"import gilscope_start; "+program[first[0]:]), 0o600),
		os.WriteFile(filepath.Join(dir, "gilscope_start.py"), fmt.Appendf(nil, starter, strings.Join(setUp, "\n")), 0o600),
	)
}

// A markedSink times a run's signals from its first mark.
type markedSink struct {
	*flight.Cut
	run *fileRun
}

func (s markedSink) Mark(begins bool, at trace.Time) {
	s.Cut.Mark(begins, at)
	if begins {
		s.run.signalFrom(at)
	}
}

// An outputSink notes what a program has printed, just before its trace ends.
type outputSink struct {
	trace.Sink
	output *os.File
	dir    string
	meta   trace.Meta
}

func (s *outputSink) Describe(meta *trace.Meta) {
	s.meta = *meta
	s.Sink.Describe(meta)
}

func (s *outputSink) Write(events []trace.Event) error {
	const mostBytes = 1000
	if n := len(events); n == 0 || events[n-1].Kind != trace.End {
		return s.Sink.Write(events)
	}
	head := make([]byte, mostBytes)
	n, err := s.output.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	text := strings.ReplaceAll(strings.TrimSpace(string(head[:n])), s.dir+string(filepath.Separator), "")
	if text != "" {
		meta := s.meta
		var printed trace.Notes
		printed.Add(trace.Remark, "program.real_output", strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\n", " ⏎ "))
		meta.Notes = append(printed, meta.Notes...) // The page shows the first note.
		s.Sink.Describe(&meta)
	}
	return s.Sink.Write(events)
}
