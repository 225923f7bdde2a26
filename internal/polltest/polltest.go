// Package polltest lets a test wait for what another goroutine or process does.
package polltest

import (
	"testing"
	"time"
)

// Until waits until a condition holds. The test fails if that takes a minute.
// Until guards against a wait that would never end. No test depends on speed.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("it never came about that %s", what)
		}
	}
}
