package main

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/andybalholm/brotli"
)

const enginePackage, enginePlatform = "./server/wasm", "js/wasm"

// inlined are the packages in which a simulation spends its time. To inline in the others too
// would add a tenth to the download.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "math/bits", "sync", "sync/atomic", "encoding/binary",
	"gilscope/gil", "gilscope/python/vm", "gilscope/python/object", "gilscope/trace", "gilscope/trace/tile",
	"gilscope/sim/kernel", "gilscope/sim/pthread", "gilscope/sim/interp", "gilscope/sim/model",
}

// buildEngine returns the server as WebAssembly, and the script with which this version of Go runs it.
func buildEngine() (engine, runtime []byte, err error) {
	work, err := os.MkdirTemp("", "gilscope")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(work)
	built := filepath.Join(work, "engine.wasm")
	// Without the commit in it, the engine that browsers keep outlasts a release that changes only the page.
	args := []string{"build", "-o", built, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := goCommand(platformEnv(enginePlatform), append(args, enginePackage)...); err != nil {
		return nil, nil, err
	}
	if engine, err = os.ReadFile(built); err != nil {
		return nil, nil, err
	}
	if engine, err = joinSegments(engine); err != nil {
		return nil, nil, err
	}
	root, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	runtime, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return engine, runtime, err
}

// compressEngine uses Brotli. Browsers unpack gzip by themselves, but that is over a third larger.
func compressEngine(engine []byte, quick bool) []byte {
	options := brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24}
	if quick {
		options.Quality = 4
	}
	var packed bytes.Buffer
	writer := brotli.NewWriterOptions(&packed, options)
	_, _ = writer.Write(engine) // A buffer cannot fail.
	_ = writer.Close()
	return packed.Bytes()
}
