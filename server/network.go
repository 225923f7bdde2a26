//go:build !js

package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"gilscope/server/traffic"
)

// Serve answers on the listener until ctx is done, and then shuts down cleanly.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.Close()
	web := &http.Server{
		Handler:           s.networkRoutes(),
		ConnContext:       traffic.Admit,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(s.traffic.Listen(listener)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if err := web.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}

func (s *Server) networkRoutes() http.Handler {
	r, metrics := chi.NewRouter(), newMetrics(s)
	r.Use(metrics.observe, s.underPrefix, middleware.GetHead, protect, s.withExchange)
	r.NotFound(s.handle(notFound))

	// A load balancer's check may use any name for the server.
	r.Get("/healthz", health)

	known := r.With(s.require(s.checkHost))
	known.Get("/r/{room}", s.handle(s.enterRoom))
	known.With(compressPage).Get("/*", s.handle(page))

	own := known.With(s.require(s.checkOrigin))
	own.Get("/api/rooms/{room}/ws", s.handle(s.roomSocket))
	own.Method(http.MethodGet, "/metrics", metrics.handler())

	api := own.With(compress)
	api.Post("/api/rooms", s.handle(s.newRoom))
	api.Get("/api/rooms/{room}", s.handle(s.showRoom))
	api.Get("/api/rooms/{room}/qr.svg", s.handle(s.roomCode))
	s.commonRoutes(own, api)
	return r
}

func compress(next http.Handler) http.Handler { return gzhttp.GzipHandler(next) }

// compressPage prefers gzip: at its quick setting, zstd leaves scripts a tenth larger.
func compressPage(next http.Handler) http.Handler {
	wrap, err := gzhttp.NewWrapper(gzhttp.PreferZstd(false))
	if err != nil {
		panic(err) // Only a wrong option fails.
	}
	return wrap(next)
}

func health(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte("ok\n"))
}

// underPrefix serves under the public URL's path too, so a proxy may strip it or not.
func (s *Server) underPrefix(next http.Handler) http.Handler {
	if s.config.PublicURL == nil || s.config.PublicURL.Path == "/" {
		return next
	}
	prefix := strings.TrimSuffix(s.config.PublicURL.Path, "/")
	stripped := http.StripPrefix(prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix:
			// The page's relative addresses need the slash.
			http.Redirect(w, r, s.config.PublicURL.EscapedPath(), http.StatusFound)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
