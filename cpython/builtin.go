package cpython

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// builtInLimit ends a built-in program that has no duration, since one that deadlocks would never end.
const builtInLimit = spec.Duration(10 * time.Second)

// RunBuiltIn records a program that is part of gilscope, such as a lesson's, under an
// experiment's settings. No text from a link or a request may be passed as the program.
// What it prints becomes a note of the trace.
func RunBuiltIn(ctx context.Context, program spec.Source, e *spec.Experiment, pythonBin string, sink trace.Sink) error {
	dir, err := os.MkdirTemp("", "gilscope-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	output, err := os.Create(filepath.Join(dir, "output"))
	if err != nil {
		return err
	}
	defer output.Close()
	file := File{Path: filepath.Join(dir, "program.py"), Stdout: output, Stderr: output}
	if err := os.WriteFile(file.Path, []byte(program), 0o600); err != nil {
		return err
	}
	limited := *e
	limited.Duration = cmp.Or(e.Duration, builtInLimit)
	return file.Run(ctx, &limited, pythonBin, &outputSink{Sink: sink, output: output, dir: dir})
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
		meta.Notes.Add(trace.Remark, "program.real_output", strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\n", " ⏎ "))
		s.Sink.Describe(&meta)
	}
	return s.Sink.Write(events)
}
