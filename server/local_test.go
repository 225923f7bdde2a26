package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"gilscope/server/wire"
)

func newLocal(t *testing.T) *Local {
	local := NewLocal("test", slog.New(slog.DiscardHandler))
	t.Cleanup(local.Close)
	return local
}

// firstOfType returns the first message of a type that a local socket sends after a request.
func firstOfType(t *testing.T, local *Local, path, request, kind string) (found []byte) {
	ctx, stop := context.WithTimeout(t.Context(), hang)
	defer stop()
	requests := make(chan []byte, 1)
	requests <- []byte(request)
	local.Talk(ctx, path, requests, func(message []byte) {
		if found == nil && bytes.Contains(message, []byte(`"type":"`+kind+`"`)) {
			found = bytes.Clone(message)
			stop()
		}
	})
	return found
}

func TestALocalSocketsRunIsThereForRequests(t *testing.T) {
	local := newLocal(t)
	var started wire.Started
	_ = json.Unmarshal(firstOfType(t, local, "ws", `{"run": "threads: [{steps: [python: 1 ms]}]", "subscribe": {}}`, "run"), &started)
	var body bytes.Buffer
	status, header, err := local.Ask(t.Context(), LocalRequest{URL: started.Run.URL + "/export/csv"}, &body)
	if err != nil || status != http.StatusOK || !strings.HasPrefix(header.Get("Content-Type"), "text/csv") || body.Len() == 0 {
		t.Errorf("got %d, %v, %v and %q", status, header, err, &body)
	}
	if bytes := local.server.traffic.Bytes(); bytes != 0 {
		t.Errorf("%d bytes are still charged", bytes)
	}
}

func TestALocalServerRefusesWhatNeedsAMachine(t *testing.T) {
	local := newLocal(t)
	if got := firstOfType(t, local, "api/rooms/ABCDEF/ws", "{}", "error"); !bytes.Contains(got, []byte("serve --share")) {
		t.Errorf("a room gave %s", got)
	}
	const text = "threads: [{steps: [python: 1 ms]}]"
	request := LocalRequest{URL: "api/runs?engine=host", Body: strings.NewReader(text), Length: int64(len(text))}
	if status, _, _ := local.Ask(t.Context(), request, io.Discard); status != http.StatusBadRequest {
		t.Errorf("a real run gave %d", status)
	}
}
