package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"gilscope/server/wire"
)

// commonRoutes adds what is answered alike over a network and within a browser. Sockets go to their own router.
func (s *Server) commonRoutes(sockets, api chi.Router) {
	sockets.Get("/ws", s.handle(s.runSocket))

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
	api.Post("/api/position", s.handle(s.showPosition))
	api.Post("/api/export/lesson", s.handle(s.exportLesson))
	api.Post("/api/traces", s.handle(s.upload))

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
	api.Get("/api/runs/{run}/series", s.handleRun(s.showSeries))
	api.Get("/api/runs/{run}/usage", s.handleRun(s.showUsage))
	api.Get("/api/runs/{run}/instructions", s.handleProgram(s.showInstructions))
}

func notFound(_ http.ResponseWriter, r *http.Request) error {
	return wire.NewProblem(wire.NotFound, "server.not_found", r.URL.Path)
}
