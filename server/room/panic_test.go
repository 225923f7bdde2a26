package room

import (
	"testing"
	"time"
)

func TestAPanicInATimerLeavesTheRoomOpen(t *testing.T) {
	inClass(t, func(c class) {
		presenter := c.join(`{"scene": 1}`)
		c.hub.mu.Lock()
		presenter.room.after(new(*time.Timer), time.Millisecond, func() { panic("broken") })
		c.hub.mu.Unlock()
		presenter.look()
		if got := c.join(`{"voter": "a"}`).look().scene; got != "1" {
			t.Errorf("a student sees %q", got)
		}
	})
}
