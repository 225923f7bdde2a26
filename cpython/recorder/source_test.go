package recorder

import "testing"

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
