// Command wasm is the server within a browser, for the static site. It offers
// two functions to web/src/site/worker.ts, which says what they take.
package main

import (
	"context"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"syscall/js"

	"gilscope/internal/panics"
	"gilscope/server"
)

func main() {
	// The collector has no core of its own here, so it should run seldom.
	debug.SetGCPercent(300)
	debug.SetMemoryLimit(server.LocalMemory)
	local := server.NewLocal(os.Args[1], slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	js.Global().Set("gilscope", map[string]any{
		"ask":  js.FuncOf(func(_ js.Value, args []js.Value) any { return ask(local, args[0]) }),
		"talk": js.FuncOf(func(_ js.Value, args []js.Value) any { return talk(local, args[0]) }),
	})
	select {}
}

// start does work that JavaScript can stop with the function that is returned. It calls the client's end.
func start(client js.Value, work func(context.Context)) js.Func {
	ctx, cancel := context.WithCancel(context.Background())
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	go func() {
		defer stop.Release()
		defer client.Call("end")
		defer cancel()
		panics.Contain(func() { work(ctx) })
	}()
	return stop
}

func ask(local *server.Local, client js.Value) any {
	request := server.LocalRequest{URL: client.Get("url").String()}
	if length := client.Get("length"); !length.IsUndefined() {
		request.Body, request.Length = body{client}, int64(length.Float())
	}
	return map[string]any{"stop": start(client, func(ctx context.Context) {
		if status, header, err := local.Ask(ctx, request, body{client}); err == nil {
			client.Call("answer", status, header.Get("Content-Type"))
		}
	})}
}

func talk(local *server.Local, client js.Value) any {
	// A function that JavaScript calls must not wait, so each message waits for the one before it.
	requests, last := make(chan []byte), make(chan struct{})
	close(last)
	over := make(chan struct{})
	send := js.FuncOf(func(_ js.Value, args []js.Value) any {
		message, before, sent := []byte(args[0].String()), last, make(chan struct{})
		last = sent
		go func() {
			defer close(sent)
			<-before
			select {
			case requests <- message:
			case <-over:
			}
		}()
		return nil
	})
	return map[string]any{"send": send, "stop": start(client, func(ctx context.Context) {
		defer send.Release()
		defer close(over)
		local.Talk(ctx, client.Get("url").String(), requests, func(message []byte) { _, _ = body{client}.Write(message) })
	})}
}

// A body reads a client's request and writes its answer.
type body struct{ client js.Value }

func (b body) Read(buffer []byte) (int, error) {
	piece := b.client.Call("read", len(buffer))
	if piece.IsUndefined() {
		return 0, io.ErrUnexpectedEOF
	}
	n := js.CopyBytesToGo(buffer, piece)
	if n == 0 && len(buffer) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

var byteArray = js.Global().Get("Uint8Array")

func (b body) Write(data []byte) (int, error) {
	piece := byteArray.New(len(data))
	js.CopyBytesToJS(piece, data)
	b.client.Call("write", piece)
	return len(data), nil
}
