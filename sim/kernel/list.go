package kernel

import "iter"

// A list keeps threads in their order of arrival.
type list struct{ first, last *link }

// A link is a thread's place in one list.
type link struct {
	previous, next *link
	thread         *Thread
}

func (l *list) push(n *link) {
	n.previous, n.next = l.last, nil
	if l.last == nil {
		l.first = n
	} else {
		l.last.next = n
	}
	l.last = n
}

func (l *list) remove(n *link) {
	if n.previous == nil {
		l.first = n.next
	} else {
		n.previous.next = n.next
	}
	if n.next == nil {
		l.last = n.previous
	} else {
		n.next.previous = n.previous
	}
}

func (l *list) all() iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for n := l.first; n != nil && yield(n.thread); {
			n = n.next
		}
	}
}
