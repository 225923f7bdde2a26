// Package recursion lets deep recursion work in a browser.
package recursion

import "runtime"

// Reach is called at each level of a recursion that may be thousands deep. In WebAssembly, Go's calls
// also fill the browser's own small stack, whose overflow ends the program. A switch of goroutines empties it.
func Reach(level int) {
	const levels = 32
	if runtime.GOARCH == "wasm" && level%levels == 0 {
		runtime.Gosched()
	}
}
