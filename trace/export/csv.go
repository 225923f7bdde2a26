package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"gilscope/trace"
)

// exportCSV writes a row for each event in the range.
func exportCSV(w io.Writer, e *Export) error {
	meta := e.Index.Layout().Meta
	rows := &csvRows{
		out: bufio.NewWriterSize(w, pieceBytes), meta: meta, from: e.From, to: e.To,
		origin: csvField(string(meta.Origin)), whats: map[uint64]string{},
	}
	for _, thread := range meta.Threads {
		rows.threads = append(rows.threads, csvField(thread.Name))
	}
	head := "time_ns,thread,event,detail,object,value,origin"
	caveat := caveatOf(meta)
	if caveat != "" {
		head += ",caveat"
		rows.origin += csvField(caveat)
	}
	// Without this mark, Excel reads UTF-8 in a local code page and garbles names.
	_, _ = rows.out.WriteString("\ufeff" + head + "\n") // Flush repeats any error
	if err := e.Replay(rows); err != nil {
		return err
	}
	return rows.out.Flush()
}

// csvField is a text as a column, with the comma before it.
func csvField(text string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{{"", Inert(text)}}) // a Builder cannot fail
	return strings.TrimSuffix(line.String(), "\n")
}

// csvRows quotes each name once, rather than in every row.
type csvRows struct {
	out      *bufio.Writer
	meta     *trace.Meta
	from, to trace.Time
	origin   string
	threads  []string
	whats    map[uint64]string
}

// Describe takes only the stacks and the output, which an index leaves out.
// The rest is from the run's last Meta, whose names are the corrected ones.
func (r *csvRows) Describe(meta *trace.Meta) {
	r.meta = new(*r.meta)
	r.meta.Functions, r.meta.Stacks, r.meta.Console = meta.Functions, meta.Stacks, meta.Console
}

func (r *csvRows) Write(events []trace.Event) error {
	for _, e := range events {
		if e.At < r.from || e.At > r.to {
			continue
		}
		thread := ","
		if e.Thread != trace.NoThread {
			thread = r.threads[e.Thread]
		}
		text := append(append(strconv.AppendInt(r.out.AvailableBuffer(), int64(e.At), 10), thread...), r.what(e)...)
		text = append(append(strconv.AppendInt(text, e.Value, 10), r.origin...), '\n')
		if _, err := r.out.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// what is the columns between the thread and the value.
func (r *csvRows) what(e trace.Event) string {
	key := uint64(uint32(e.Object))<<16 | uint64(e.Kind)<<8 | uint64(e.Detail)
	text, known := r.whats[key]
	if !known {
		text = csvField(e.Kind.String()) + csvField(csvDetail(e)) + csvField(csvObject(r.meta, e)) + ","
		if len(r.whats) < 1<<16 {
			r.whats[key] = text
		}
	}
	return text
}

// Inert keeps a spreadsheet from taking a name for a formula.
func Inert(text string) string {
	trimmed := strings.TrimSpace(text)
	if trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

func csvDetail(e trace.Event) string {
	if e.Kind == trace.Collect {
		return "generation " + strconv.Itoa(int(e.Detail))
	}
	return e.DetailName()
}

func csvObject(m *trace.Meta, e trace.Event) string {
	if e.Object < 0 {
		return ""
	}
	switch e.Kind {
	case trace.Step:
		return m.Steps[e.Object].Path
	case trace.Request, trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest,
		trace.Allocate, trace.Collect, trace.Collected, trace.Interval:
		return m.Interpreters[e.Object].Name
	case trace.Wake, trace.JoinWait, trace.Notify:
		return m.Threads[e.Object].Name
	case trace.OnCore, trace.Preempt, trace.Block, trace.Seen, trace.CoreLoad:
		return "core " + strconv.Itoa(int(e.Object))
	case trace.LockWait, trace.LockTake, trace.LockFree, trace.LockGiveUp:
		return m.Locks[e.Object].Name
	case trace.Put, trace.Get:
		return m.Queues[e.Object].Name
	case trace.Timer, trace.JobArrive, trace.JobStart, trace.JobFinish:
		return m.Series[e.Object].Name
	case trace.Load, trace.Store:
		return m.Counters[e.Object].Name
	case trace.RefUp, trace.RefDown, trace.Free:
		return m.Objects[e.Object].Name
	case trace.Signal, trace.SignalHandled:
		return "signal " + strconv.Itoa(int(e.Object))
	case trace.Instruction:
		return strings.TrimSpace(m.Instructions[e.Object].Op + " " + m.Instructions[e.Object].Arg)
	case trace.Print:
		return strings.TrimSuffix(m.Output()[e.Object].Text, "\n")
	case trace.AtSite, trace.Sample:
		frame := m.Site(e.Object).Frame
		return frame.Function + " (" + frame.File + ":" + strconv.Itoa(frame.Line) + ")"
	default:
		return ""
	}
}
