package runs

import (
	"syscall/js"
	"time"
)

// A browser delivers events only while every goroutine waits, and nothing preempts one
// that computes. With one thread and no preemption, these variables need no lock.
var (
	lastTurn = time.Now()
	// turnOver is closed once the browser has had its turn. It is nil while nobody waits for that.
	turnOver chan struct{}
	// A message to ourselves comes after the events that are waiting. A timer would take 4 ms, or far more in a hidden tab.
	turnPort = newTurnPort()
)

func newTurnPort() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(turnOver)
		lastTurn, turnOver = time.Now(), nil
		return nil
	}))
	return channel.Get("port2")
}

// letEventsIn holds up all work in slots once in each time slice, so that the page's next request can arrive.
func letEventsIn() {
	if time.Since(lastTurn) < timeSlice {
		return
	}
	if turnOver == nil {
		turnOver = make(chan struct{})
		turnPort.Call("postMessage", nil)
	}
	<-turnOver
}
