package server

import (
	"bufio"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/analysis"
	"gilscope/sim/convert"
	"gilscope/sim/convert/slide"
	"gilscope/sim/trace"
	"gilscope/static"
)

const (
	// exportBytes is about what the largest export holds while it is written.
	exportBytes = 64 << 20
	pieceBytes  = 256 << 10
)

// export writes a run in the format that the path names.
func (s *Server) export(w http.ResponseWriter, r *http.Request, run *sim.Kept) error {
	exporter, export, err := s.prepareExport(r, run)
	if err != nil {
		return err
	}
	file, rank := &download{to: w, patience: s.config.Limits.Patience}, s.rank(r, "")
	err = s.exports.pass(r.Context(), rank, func() error {
		return s.runs.Do(r.Context(), rank, exportBytes, func(turn *sim.Turn) error {
			w.Header().Set("Content-Type", exporter.MediaType)
			w.Header().Set("Content-Disposition", `attachment; filename="gilscope`+exporter.Extension+`"`)
			file.turn, export.Replay = turn, replayIn(turn, run)
			// Each write queues for a turn, so they must not be small.
			buffered := bufio.NewWriterSize(file, pieceBytes)
			if err := exporter.Write(buffered, export); err != nil {
				return err
			}
			return buffered.Flush()
		})
	})
	if err != nil && file.begun {
		// Breaking the connection keeps the client from taking part of a file for the whole.
		s.config.Log.Info("export broke off", "error", err)
		panic(http.ErrAbortHandler)
	}
	return err
}

// A download is written outside the turn. It fails once a client has read nothing
// for too long, however long the whole takes, or as soon as its memory is needed.
type download struct {
	to       http.ResponseWriter
	turn     *sim.Turn
	patience time.Duration
	begun    bool
}

func (d *download) Write(data []byte) (written int, err error) {
	d.begun = true
	control, ctx := http.NewResponseController(d.to), d.turn.Context()
	defer context.AfterFunc(ctx, func() { _ = control.SetWriteDeadline(time.Now()) })()
	err = d.turn.Aside(func() error {
		for piece := range slices.Chunk(data, pieceBytes) {
			_ = control.SetWriteDeadline(time.Now().Add(d.patience))
			if ctx.Err() != nil {
				break
			}
			n, err := d.to.Write(piece)
			if written += n; err != nil {
				return err
			}
		}
		return nil
	})
	return written, err
}

func (s *Server) prepareExport(r *http.Request, run *sim.Kept) (convert.Exporter, *convert.Export, error) {
	exporter, err := convert.FindExporter(chi.URLParam(r, "format"))
	if err != nil {
		return exporter, nil, sim.InputError{Err: err}
	}
	view, err := exportView(r.URL.Query())
	if err != nil {
		return exporter, nil, err
	}
	state, err := run.Wait(r.Context())
	if err != nil {
		return exporter, nil, err
	}
	export := &convert.Export{
		Index: run.Index, Summary: state.Result.Summary,
		Experiment: run.Experiment, Viewer: static.Files(), View: view,
	}
	if err := export.Settle(exporter.Format); err != nil {
		return exporter, nil, sim.InputError{Err: err}
	}
	if limit := s.config.Limits.ExportRecords; !exporter.Picture && exporter.Format != convert.Python && run.Index.Records(export.From, export.To) > limit {
		return exporter, nil, wire.Problemf(wire.TooLarge,
			"that is more than the limit of %s spans and marks; export a shorter time, or use gilscope export", analysis.FormatCount(limit))
	}
	return exporter, export, nil
}

func exportView(query url.Values) (slide.View, error) {
	view := slide.View{
		Title: query.Get("title"), Caption: query.Get("caption"), Language: query.Get("language"), Theme: query.Get("theme"),
		Opened: strings.FieldsFunc(query.Get("opened"), func(c rune) bool { return c == ',' }),
	}
	var err error
	view.From, view.To, err = rangeAsked(query)
	return view, err
}

// rangeAsked reads from_ns and to_ns. One that is left out is zero.
func rangeAsked(query url.Values) (from, to trace.Time, err error) {
	for name, time := range map[string]*trace.Time{"from_ns": &from, "to_ns": &to} {
		if text := query.Get(name); text != "" {
			ns, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return 0, 0, wire.Problemf(wire.BadInput, "%s is a whole number of nanoseconds, not %.40q", name, text)
			}
			*time = trace.Time(ns)
		}
	}
	return from, to, nil
}
