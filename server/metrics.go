//go:build !js

package server

import (
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	log      *slog.Logger
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string, value func() int64) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge("gilscope_sockets", "Open websockets.", s.sockets.count)
	gauge("gilscope_rooms", "Rooms that a presenter has opened.", func() int64 { return int64(s.rooms.Len()) })
	gauge("gilscope_runs_running", "Runs being computed.", func() int64 { return int64(s.runs.Usage().Running) })
	gauge("gilscope_runs_kept", "Runs in memory.", func() int64 { return int64(s.runs.Usage().Kept) })
	gauge("gilscope_runs_bytes", "Memory that runs, and work on them, are charged for.", func() int64 { return s.runs.Usage().Bytes })
	gauge("gilscope_connections_bytes", "Memory that connections are charged for.", s.traffic.Bytes)
	with.NewCounterFunc(prometheus.CounterOpts{Name: "gilscope_runs_started_total", Help: "Runs computed, rather than found in memory."},
		func() float64 { return float64(s.runs.Usage().Started) })
	return &metrics{
		log:      s.config.Log,
		registry: registry,
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gilscope_requests_total", Help: "HTTP requests answered.",
		}, []string{"route", "status"}),
		seconds: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gilscope_request_seconds", Help: "Time to answer an HTTP request.",
		}, []string{"route"}),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// observe counts and logs each request by its route, never its path: a path may
// hold a recording's id, which is the right to read it.
func (m *metrics) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, watched := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(watched, r)
		route, status, took := chi.RouteContext(r.Context()).RoutePattern(), watched.Status(), time.Since(start)
		if status == 0 && websocket.IsWebSocketUpgrade(r) {
			status = http.StatusSwitchingProtocols
		} else {
			m.seconds.WithLabelValues(route).Observe(took.Seconds())
		}
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.log.LogAttrs(r.Context(), slog.LevelInfo, "request",
			slog.String("method", r.Method), slog.String("route", route), slog.Int("status", status),
			slog.Int("bytes", watched.BytesWritten()), slog.Duration("took", took))
	})
}
