package recorder

import (
	"bytes"
	"testing"
)

func TestAWorkersLoopIsKnownByItsGet(t *testing.T) {
	for source, want := range map[string]bool{
		"def work():\n  url = jobs.get()\n  fetch(url)":        true,
		"def work():\n  fetch(self.jobs.get_nowait())":         true,
		"def work():\n  for url in iter(jobs.get, None):\n  f": true,
		"def work():\n  for row in jobs.get():\n  save(row)":   false,
		"def work():\n  page = session.get(url)":               false,
		"url = jobs.get()\ndef work():\n  fetch(url)":          false,
	} {
		if endsAfterTask(bytes.Split([]byte(source), []byte("\n"))) != want {
			t.Errorf("%q: want %v", source, want)
		}
	}
}

func TestALineTellsAQueueFromALock(t *testing.T) {
	for line, want := range map[string]bool{
		"item = work_queue.get(block=True)":        true,
		"task = get()":                             true,
		"for job in iter(jobs.get, None):":         true,
		"signal = self.signals.get(timeout=1)":     true,
		"with guard: return requests.get(url)":     false,
		"with locks.get():":                        false,
		"locks.get(key).acquire()":                 false,
		"self.enter()  # and get() what it guards": false,
	} {
		if readsQueue([]byte(line)) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}
