//go:build !js

package runs

// letEventsIn has nothing to do where goroutines are preempted.
func letEventsIn() {}
