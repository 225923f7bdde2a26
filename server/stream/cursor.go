package stream

import (
	"fmt"

	"gilscope/server/runs"
)

// A cursor counts what a client has had of a run. The model is deterministic, so
// it means the same to a server that has restarted, or to another copy, and no
// server need remember a client that has gone.
type cursor struct {
	run      string
	events   int64
	loads    int
	findings int
	// cut is the length of a run that was over but partial. Only then can a second
	// computation differ from the first.
	cut int64
}

const cursorFormat = "%s %d %d %d %d"

func (c cursor) String() string {
	return fmt.Sprintf(cursorFormat, c.run, c.events, c.loads, c.findings, c.cut)
}

// parseCursor returns the zero cursor, which is of no run, for text that String did not write.
func parseCursor(text string) (c cursor) {
	_, err := fmt.Sscanf(text, cursorFormat, &c.run, &c.events, &c.loads, &c.findings, &c.cut)
	if err != nil || c.events < 0 || c.loads < 0 || c.findings < 0 {
		return cursor{}
	}
	return c
}

// within reports whether the run has got as far as the cursor, and ends where the client saw it end.
func (c cursor) within(state runs.State) bool {
	return c.events <= state.Events && c.loads <= len(state.Loads) && c.findings <= len(state.Findings) &&
		(c.cut == 0 || state.Over() && c.cut == state.Events)
}
