package convert

import (
	"io"
	"sync"
)

// A backWriter writes one piece of text while the next is made, since the
// system takes about as long to store a large export as gilscope to make it.
type backWriter struct {
	out io.Writer
	// text is for the caller to append to.
	text []byte

	writing sync.WaitGroup // the caller must wait for it before it returns
	written []byte
	err     error
}

// spill starts to write the text, if there is enough of it. It returns any earlier error.
func (w *backWriter) spill() error {
	if len(w.text) < 1<<20 {
		return nil
	}
	if w.writing.Wait(); w.err != nil {
		return w.err
	}
	w.text, w.written = w.written[:0], w.text
	w.writing.Go(func() { _, w.err = w.out.Write(w.written) })
	return nil
}

// flush writes the rest.
func (w *backWriter) flush() error {
	if w.writing.Wait(); w.err == nil {
		_, w.err = w.out.Write(w.text)
	}
	return w.err
}
