package recorder

import (
	"errors"
	"slices"

	"golang.org/x/sys/unix"
)

// An exitWatch tells which processes have ended, with one system call for all of them.
type exitWatch struct {
	ids []int32
	// files has a pidfd for each, or -1 where the kernel gives none: /proc is then asked.
	files []unix.PollFd
}

// add starts to watch a process, and reports false if it has ended already.
func (w *exitWatch) add(id int32) bool {
	file, err := unix.PidfdOpen(int(id), 0)
	if errors.Is(err, unix.ESRCH) {
		return false
	}
	if err != nil {
		file = -1
	}
	w.ids = append(w.ids, id)
	w.files = append(w.files, unix.PollFd{Fd: int32(file), Events: unix.POLLIN})
	return len(w.takeEndedFrom(len(w.ids)-1)) == 0
}

// takeEnded returns the processes that have ended, and watches them no more.
func (w *exitWatch) takeEnded() []int32 { return w.takeEndedFrom(0) }

func (w *exitWatch) takeEndedFrom(first int) (ended []int32) {
	if first == len(w.files) {
		return nil
	}
	_, _ = unix.Poll(w.files[first:], 0) // after a failure, the next call will tell
	for i := len(w.files) - 1; i >= first; i-- {
		file, id := w.files[i], w.ids[i]
		if file.Revents != 0 || file.Fd < 0 && sampleThread(id, id).gone {
			ended = append(ended, id)
			w.remove(i)
		}
	}
	return ended
}

func (w *exitWatch) remove(i int) {
	_ = unix.Close(int(w.files[i].Fd)) // it fails only for -1
	w.ids = slices.Delete(w.ids, i, i+1)
	w.files = slices.Delete(w.files, i, i+1)
}

func (w *exitWatch) close() {
	for len(w.files) > 0 {
		w.remove(len(w.files) - 1)
	}
}
