package server

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/static"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
	"gilscope/trace/export"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

const (
	// pictureBytes is about what the largest picture takes while it is drawn.
	pictureBytes = 64 << 20
	// A list takes buffers and a compressor, and in Chrome's format some goroutines for each lane.
	listBytes     = 4 << 20
	listLaneBytes = 16 << 10
	// unsentBytes is how much of a list is written before it goes at its client's pace.
	unsentBytes = 512 << 10
)

// export writes a run, and those that "with" names, in the format that the path names.
func (s *Server) export(w http.ResponseWriter, r *http.Request) error {
	exporter, err := export.FindExporter(chi.URLParam(r, "format"))
	if err != nil {
		return sim.InputError{Err: err}
	}
	ids := append([]string{chi.URLParam(r, "run")}, r.URL.Query()["with"]...)
	if err := exporter.Holds(len(ids)); err != nil {
		return sim.InputError{Err: err}
	}
	return s.holding(r, ids, func(r *http.Request, held []*runs.Run) error {
		return s.sendExport(w, r, exporter, held)
	})
}

// sendExport draws a picture whole and then sends it. A list may be too long for that, so it goes on as a download.
func (s *Server) sendExport(w http.ResponseWriter, r *http.Request, exporter export.Exporter, held []*runs.Run) error {
	out, err := s.prepareExport(r, exporter, held)
	if err != nil {
		return err
	}
	rank, x := s.rank(r, ""), exchangeOf(r)
	leave, err := s.exports.enter(r.Context(), rank)
	if err != nil {
		return err
	}
	defer leave()
	bytes := int64(pictureBytes)
	if out.Show != nil && len(out.Show.Variables) > 0 {
		bytes += replayBytes
	}
	if isList(exporter) {
		// The connection pays, since a slow client decides for how long.
		bytes = 0
		if err := x.conn.Charge(listBytes + int64(len(out.Index.Layout().Unfolded()))*listLaneBytes); err != nil {
			return err
		}
	}
	x.failure = s.runs.Do(r.Context(), rank, bytes, func(slot *runs.Slot) error {
		attach(w, exporter)
		out.Replay, out.Plot = replayIn(slot, held[0]), programPlot(slot, held[0])
		for i, other := range held[1:] {
			out.Others[i].Replay, out.Others[i].Plot = replayIn(slot, other), programPlot(slot, other)
		}
		if isList(exporter) {
			return exporter.Write(&download{to: w, exchange: x, slot: slot, leave: leave}, out)
		}
		return exporter.Write(w, out)
	})
	return nil
}

func attach(w http.ResponseWriter, exporter export.Exporter) {
	w.Header().Set("Content-Type", exporter.MediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="gilscope`+exporter.Extension+`"`)
}

func isList(exporter export.Exporter) bool {
	return !exporter.Picture && !exporter.Sums && exporter.Format != export.Python
}

// A download sends a list as it is written. Before it waits for its client it
// gives up its slot, and its place among the exports for good.
type download struct {
	to       http.ResponseWriter
	exchange *exchange
	slot     *runs.Slot
	leave    func()
}

func (d *download) Write(data []byte) (int, error) {
	n, err := d.to.Write(data)
	if err != nil {
		return n, err
	}
	if d.exchange.unsent.Len() < unsentBytes {
		return n, d.slot.Yield()
	}
	d.leave()
	// A run that has had to leave the cache must not stay in memory for a slow client.
	ctx := d.slot.Context()
	defer context.AfterFunc(ctx, func() { d.exchange.conn.Drop(context.Cause(ctx)) })()
	return n, d.slot.Block(d.exchange.flush)
}

func (s *Server) prepareExport(r *http.Request, exporter export.Exporter, kept []*runs.Run) (*export.Export, error) {
	query := r.URL.Query()
	view, err := exportView(query)
	if err != nil {
		return nil, err
	}
	compared := make([]export.Run, len(kept))
	for i, run := range kept {
		state, err := run.Wait(r.Context())
		if err != nil {
			return nil, err
		}
		compared[i] = export.Run{
			Index: run.Index, Summary: state.Result.Summary, Settings: run.Experiment,
			Name: nth(query["name"], i), Note: nth(query["note"], i),
		}
	}
	out := &export.Export{Run: compared[0], Others: compared[1:], Viewer: static.Files(), View: view}
	out.Weight = diagnosis.Weight(query.Get("weight"))
	e := kept[0].Experiment
	if e != nil && exporter.Format == export.Python {
		out.Script, out.Python = script.Generate(e).Source, e.Python
	}
	if err := out.Settle(exporter.Format); err != nil {
		return nil, sim.InputError{Err: err}
	}
	limit := s.config.Limits.ExportRecords
	if isList(exporter) && out.Index.Records(out.From, out.To) > limit {
		return nil, wire.NewProblem(wire.TooLarge,
			"server.export_too_large", words.FormatCount(limit))
	}
	return out, nil
}

// nth is empty if there are too few values.
func nth(values []string, i int) string {
	if i < len(values) {
		return values[i]
	}
	return ""
}

func exportView(query url.Values) (slide.View, error) {
	view := slide.View{
		Title: query.Get("title"), Caption: query.Get("caption"),
		Language: words.Language(query.Get("language")), Theme: query.Get("theme"),
		Opened: strings.FieldsFunc(query.Get("opened"), func(c rune) bool { return c == ',' }),
	}
	var err error
	view.Show, err = tile.ParseShow(query.Get("show"))
	if err != nil {
		return view, sim.InputError{Err: err}
	}
	view.From, view.To, err = rangeAsked(query)
	return view, err
}

// rangeAsked reads from_ns and to_ns. One that is left out is zero.
func rangeAsked(query url.Values) (from, to trace.Time, err error) {
	for name, time := range map[string]*trace.Time{"from_ns": &from, "to_ns": &to} {
		text := query.Get(name)
		if text != "" {
			ns, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return 0, 0, wire.NewProblem(wire.BadInput, "server.bad_nanoseconds", name, text)
			}
			*time = trace.Time(ns)
		}
	}
	return from, to, nil
}
