package server

import (
	"io/fs"
	"net/http"
	"strings"

	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim/model"
	"gilscope/static"
)

const immutable = "max-age=31536000, immutable"

func page(w http.ResponseWriter, r *http.Request) error {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	files := static.Files()
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		return wire.NewProblem(wire.NotFound, "server.nothing_to_get", r.URL.Path)
	}
	w.Header().Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "assets/") {
		w.Header().Set("Cache-Control", immutable)
	}
	http.ServeFileFS(w, r, files, name)
	return nil
}

func (s *Server) about(w http.ResponseWriter, r *http.Request) error {
	from := s.callerOf(r, "")
	about := wire.About{
		Version: s.config.Version, Model: model.Version,
		Presenter: from.rank == runs.Presenter, RealRuns: from.realRuns, InBrowser: s.local,
	}
	if s.config.PublicURL != nil {
		about.Shared, about.PublicURL = true, s.config.PublicURL.String()
	}
	if s.config.SiteURL != nil {
		about.SiteURL = s.config.SiteURL.String()
	}
	input := s.input.Load()
	about.Locked = input != nil && input.Run != "" && !about.Presenter
	if !about.Locked {
		about.Input = input
	}
	if about.Input != nil && about.Shared && !about.Presenter {
		about.Input = &wire.Input{Name: input.Name, Experiment: input.Experiment}
	}
	for _, engine := range s.config.Engines {
		listed := wire.Engine{Name: engine.Name}
		if engine.Unavailable != nil {
			listed.Unavailable, listed.UnavailableTexts = engine.Unavailable.Error(), words.Plain(engine.Unavailable)
		}
		about.Engines = append(about.Engines, listed)
	}
	return replyJSON(w, about)
}
