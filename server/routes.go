package server

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"gilscope/server/wire"
)

func (s *Server) routes() http.Handler {
	r := chi.NewRouter()
	r.Use(s.observe, s.underPrefix, middleware.GetHead, protect, s.withExchange)
	r.NotFound(s.handle(func(_ http.ResponseWriter, r *http.Request) error {
		return wire.NewProblem(wire.NotFound, "server.not_found", r.URL.Path)
	}))

	// A load balancer's check may use any name for the server.
	r.Get("/healthz", health)

	known := r.With(s.require(s.checkHost))
	known.Get("/r/{room}", s.handle(s.enterRoom))
	known.With(compressPage).Get("/*", s.handle(page))

	own := known.With(s.require(s.checkOrigin))
	own.Get("/ws", s.handle(s.runSocket))
	own.Get("/api/rooms/{room}/ws", s.handle(s.roomSocket))
	own.Method(http.MethodGet, "/metrics", s.metrics.handler())

	api := own.With(compress)
	api.Get("/api/about", s.handle(s.about))
	api.Get("/api/schema", s.handle(schema))
	api.Get("/api/lessons", s.handle(listLessons))
	api.Get("/api/lessons/{lesson}", s.handle(s.showLesson))
	api.Get("/api/challenges", s.handle(listChallenges))
	api.Get("/api/challenges/{challenge}", s.handle(showChallenge))
	api.Get("/api/templates", s.handle(listTemplates))
	api.Post("/api/filetype", s.handle(s.detectType))
	api.Post("/api/parse", s.handleParse(parseText))
	api.Post("/api/yaml", s.handleParse(parseForm))
	api.Post("/api/link", s.handle(s.openLink))
	api.Post("/api/python", s.handle(s.python))
	api.Post("/api/traces", s.handle(s.upload))
	api.Post("/api/rooms", s.handle(s.newRoom))
	api.Get("/api/rooms/{room}", s.handle(s.showRoom))
	api.Get("/api/rooms/{room}/qr.svg", s.handle(s.roomCode))

	api.Post("/api/runs", s.handle(s.createRun))
	api.Get("/api/runs/{run}", s.handleRun(s.showRun))
	api.Get("/api/runs/{run}/layout", s.handleRun(s.layout))
	api.Get("/api/runs/{run}/tiles/{level}/{index}", s.handleRun(s.cutTile))
	api.Get("/api/runs/{run}/baseline", s.handleRun(s.baseline))
	api.Get("/api/runs/{run}/export/{format}", s.handle(s.export))
	api.Get("/api/runs/{run}/moment", s.handleRun(s.showMoment))
	api.Get("/api/runs/{run}/diagnosis", s.handleRun(s.diagnose))
	api.Get("/api/runs/{run}/profile", s.handleRun(s.showProfile))
	api.Get("/api/runs/{run}/source", s.handleRun(s.showSource))
	api.Get("/api/runs/{run}/diff/{after}", s.handle(s.diff))
	api.Get("/api/runs/{run}/summary", s.handleRun(s.summarize))
	api.Get("/api/runs/{run}/what-if", s.handleRun(s.whatIf))
	api.Get("/api/runs/{run}/step", s.handleRun(s.findStop))
	api.Get("/api/runs/{run}/lines", s.handleProgram(s.showLines))
	api.Get("/api/runs/{run}/variables", s.handleProgram(s.showVariables))
	api.Get("/api/runs/{run}/visits", s.handleProgram(s.showVisits))
	api.Get("/api/runs/{run}/series", s.handleProgram(s.showSeries))
	api.Get("/api/runs/{run}/instructions", s.handleProgram(s.showInstructions))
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
