package object

import (
	"fmt"
	"strings"
)

// A Traceback is a frame that an exception passed through. It never changes.
type Traceback struct {
	Next       *Traceback // nearer to where the exception was raised
	File, Name string
	Line       int
	Library    bool
}

// Type implements Object.
func (*Traceback) Type() *Type { return TracebackType }

// Walk implements Object.
func (tb *Traceback) Walk(w *Walker) { Ref(w, &tb.Next) }

// OrNone returns tb, which may be nil, as a value.
func (tb *Traceback) OrNone() Value {
	if tb == nil {
		return None
	}
	return Of(tb)
}

// Line returns the innermost line of the program that the exception passed through, or 0.
func (e *Exception) Line() (line int) {
	for tb := e.Traceback; tb != nil; tb = tb.Next {
		if !tb.Library {
			line = tb.Line
		}
	}
	return line
}

// CPython's bounds on what it prints.
const (
	maxRepeats    = 3
	maxGroupWidth = 15
	maxGroupDepth = 10
)

// FormatTraceback returns the frames of a traceback, as CPython prints them but without marks under the lines.
func (t *Thread) FormatTraceback(tb *Traceback) string {
	var text strings.Builder
	for tb != nil {
		entry := fmt.Sprintf("  File \"%s\", line %d, in %s\n", tb.File, tb.Line, tb.Name)
		source := strings.TrimSpace(t.Machine.SourceLine(tb.File, tb.Line))
		if source != "" {
			entry += "    " + source + "\n"
		}
		count := 0
		for first := tb; tb != nil && tb.File == first.File && tb.Line == first.Line && tb.Name == first.Name; tb = tb.Next {
			count++
		}
		t.Charge(2000 + 100*count)
		t.AllocateString(text.Len() + len(entry))
		text.WriteString(strings.Repeat(entry, min(count, maxRepeats)))
		if count > maxRepeats {
			fmt.Fprintf(&text, "  [Previous line repeated %s]\n", Count(count-maxRepeats, "more time"))
		}
	}
	return text.String()
}

// DescribeException returns the last lines of a traceback: the type, the message and any notes.
func (t *Thread) DescribeException(e *Exception) string {
	text := strings.TrimPrefix(e.class.FullName(), "__main__.")
	message := "<exception str() failed>"
	t.Try(func() { message = t.Str(Of(e)) })
	if message != "" {
		text += ": " + message
	}
	var lines strings.Builder
	lines.WriteString(text + "\n")
	if notes, ok := As[*List](e.dict.GetName("__notes__")); ok {
		for _, note := range notes.Items {
			t.Try(func() { lines.WriteString(t.Str(note) + "\n") })
			t.AllocateString(lines.Len())
		}
	}
	return lines.String()
}

// FormatException returns what CPython prints for an exception that nothing caught.
func (t *Thread) FormatException(e *Exception) string {
	p := printer{t: t, seen: map[*Exception]bool{}}
	p.chain(e)
	return p.text.String()
}

type printer struct {
	t     *Thread
	text  strings.Builder
	seen  map[*Exception]bool
	depth int // of groups
	// open says that the line under a group's last member is still to be drawn.
	open bool
}

func (p *printer) write(margin, text string) {
	p.t.AllocateString(p.text.Len() + len(text))
	for line := range strings.Lines(text) {
		if p.depth > 0 {
			p.text.WriteString(strings.Repeat("  ", p.depth) + margin)
		}
		p.text.WriteString(line)
	}
}

// chain prints an exception after those that led to it.
func (p *printer) chain(e *Exception) {
	var chain []*Exception
	for e != nil && (chain == nil || !p.seen[e]) {
		p.seen[e] = true
		chain = append(chain, e)
		if e.Cause != nil || e.SuppressContext {
			e = e.Cause
		} else {
			e = e.Context
		}
	}
	for i := len(chain) - 1; i > 0; i-- {
		open := p.open
		p.one(chain[i])
		p.open = open
		if chain[i-1].Cause != nil {
			p.write("| ", "\nThe above exception was the direct cause of the following exception:\n\n")
		} else {
			p.write("| ", "\nDuring handling of the above exception, another exception occurred:\n\n")
		}
	}
	p.one(chain[0])
}

func (p *printer) one(e *Exception) {
	members := e.members()
	if members != nil && p.depth > maxGroupDepth {
		p.write("| ", fmt.Sprintf("... (max_group_depth is %d)\n", maxGroupDepth))
		return
	}
	outermost := members != nil && p.depth == 0
	margin, title := "| ", "Traceback (most recent call last):\n"
	if outermost {
		p.depth, margin = 1, "+ "
	}
	if members != nil {
		title = "Exception Group " + title
	}
	if e.Traceback != nil {
		p.write(margin, title)
	}
	p.write("| ", p.t.FormatTraceback(e.Traceback)+p.t.DescribeException(e))
	p.members(members)
	if outermost {
		p.depth = 0
	}
}

func (p *printer) members(members []Value) {
	shown := min(len(members), maxGroupWidth+1)
	for i, member := range members[:shown] {
		corner, number := "  ", fmt.Sprint(i+1)
		if i == 0 {
			corner = "+-"
		}
		if i == maxGroupWidth {
			number = "..."
		}
		p.write(corner, "+---------------- "+number+" ----------------\n")
		p.depth++
		p.open = i == shown-1
		if i == maxGroupWidth {
			p.write("| ", "and "+Count(len(members)-i, "more exception")+"\n")
		} else {
			p.chain(To[*Exception](member))
		}
		if p.open {
			p.write("", "+------------------------------------\n")
			p.open = false
		}
		p.depth--
	}
}
