package cli

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func post(t *testing.T, url, body string) (status int, text string) {
	answer, err := http.Post(url, "", strings.NewReader(body))
	if err != nil {
		t.Error(err)
		return 0, ""
	}
	defer answer.Body.Close()
	read, _ := io.ReadAll(answer.Body)
	return answer.StatusCode, string(read)
}

// peakMiB is all that Go has ever mapped, which it never unmaps. Resident memory would
// count the race detector's too.
func peakMiB(t *testing.T, url string) float64 {
	t.Helper()
	answer, err := http.Get(url + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	metrics, _ := io.ReadAll(answer.Body)
	bytes, err := strconv.ParseFloat(string(regexp.MustCompile(`\ngo_memstats_sys_bytes (.*)`).FindSubmatch(metrics)[1]), 64)
	if err != nil {
		t.Fatal(err)
	}
	return bytes / (1 << 20)
}

func TestServerKeepsWithinItsMemoryPastEveryLimit(t *testing.T) {
	var aliases strings.Builder
	aliases.WriteString("threads:\n- steps: &s0 [{io: 1ms}]\n")
	for n := 1; n < 12; n++ {
		fmt.Fprintf(&aliases, "- steps: &s%d [%s]\n", n, strings.Repeat(fmt.Sprintf("{repeat: 2, steps: *s%d},", n-1), 9))
	}
	t.Setenv("GOMEMLIMIT", "")
	server := startGilscope(t, "serve", "--listen", "0", "--max-memory", strconv.Itoa(leastMemory))
	url := server.lastWord(t)
	refused := func(path, body string, statuses ...int) {
		if status, text := post(t, url+"/api/"+path, body); !slices.Contains(statuses, status) || !strings.Contains(text, "limit") {
			t.Errorf("%.60q: %d %.300s", body, status, text)
		}
	}
	refused("parse", strings.Repeat("#", 1<<20+1), http.StatusRequestEntityTooLarge)
	refused("parse", aliases.String(), http.StatusBadRequest)
	refused("link", "f=1&x="+strings.Repeat("A", 1<<19), http.StatusBadRequest)
	refused("runs", "threads: [{count: 1000000000, steps: [{io: 1ms}]}]", http.StatusBadRequest)
	refused("runs", "threads: [{steps: "+strings.Repeat("[{repeat: 1, steps: ", 100)+"[{io: 1ms}]"+strings.Repeat("}]", 101),
		http.StatusBadRequest)

	// Each of these fits alone, and together they would take the limit twice over.
	const flooded = "{seed: %d, duration: 1h, arrivals: [{queue: q, rate: 1e7, " +
		"steady: true}], threads: [{steps: [{get: q, steps: [sleep: 1h]}]}]}"
	var clients sync.WaitGroup
	for seed := range 6 {
		clients.Go(func() {
			refused("parse", "threads: ["+strings.Repeat("1,", 50_000)+"]", http.StatusBadRequest, http.StatusTooManyRequests)
		})
		clients.Go(func() {
			refused("runs", fmt.Sprintf(flooded, seed), http.StatusOK, http.StatusTooManyRequests)
		})
	}
	clients.Wait()
	// The limit is a soft one, and the heap is mapped in pieces.
	if peak, code := peakMiB(t, url), server.interrupt(t); code != exitDone || peak > leastMemory*3/2 {
		t.Errorf("exit code %d, after a peak of %.0f MiB", code, peak)
	}
}
