package server

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
)

// require refuses the requests that fail a check.
func (s *Server) require(check func(*http.Request) error) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.handle(func(w http.ResponseWriter, r *http.Request) error {
			err := check(r)
			if err == nil {
				next.ServeHTTP(w, r)
			}
			return err
		})
	}
}

// checkHost stops DNS rebinding, in which another site points its own name at
// this machine. That takes a name, so a server that others may reach answers to any number.
func (s *Server) checkHost(r *http.Request) error {
	name := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".")
	is := func(other string) bool { return strings.EqualFold(name, other) }
	address, err := netip.ParseAddr(name)
	switch {
	case err == nil && (address.IsLoopback() || s.config.Exposed):
	case is("localhost") || slices.ContainsFunc(s.config.Hosts, is):
	case s.config.PublicURL != nil && is(s.config.PublicURL.Hostname()):
	default:
		return wire.NewProblem(wire.Forbidden, "server.unknown_host", name)
	}
	return nil
}

// checkOrigin refuses what another site's page asks for. That includes GET,
// which can make the server compute. A script sends neither header.
func (s *Server) checkOrigin(r *http.Request) error {
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	own := site == "" || site == "same-origin" || site == "none"
	if origin != "" {
		from, err := url.Parse(origin)
		public := s.config.PublicURL
		own = err == nil && (strings.EqualFold(from.Host, r.Host) ||
			public != nil && from.Scheme == public.Scheme && strings.EqualFold(from.Host, public.Host))
	}
	if !own {
		return wire.NewProblem(wire.Forbidden, "server.foreign_origin")
	}
	return nil
}

// rank says whose work a request is. The secret may come in a socket's message, or else as a
// bearer token. Where it came from counts for nothing: a proxy brings strangers to loopback.
func (s *Server) rank(r *http.Request, secret string) runs.Rank {
	if s.local {
		return runs.Presenter
	}
	if secret == "" {
		secret = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	}
	if secret != "" && subtle.ConstantTimeCompare([]byte(secret), []byte(s.config.Secret)) == 1 {
		return runs.Presenter
	}
	return runs.Visitor
}

// A caller is who sent a request, and what they may start.
type caller struct {
	rank     runs.Rank
	realRuns bool
}

// callerOf lets a visitor start real runs on a server that is meant for its own machine alone.
// A proxy need not show itself, so those runs are limited, and show nothing of the user's.
func (s *Server) callerOf(r *http.Request, secret string) caller {
	proxied := r.Header.Get("Forwarded")+r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Real-Ip") != ""
	rank := s.rank(r, secret)
	return caller{rank: rank, realRuns: rank == runs.Presenter || !s.config.Exposed && !proxied}
}

// overVisitorsLimit says how to get past a limit that is higher for the presenter.
func overVisitorsLimit(limit error) error {
	return wire.NewProblem(wire.TooLarge,
		"server.presenter_has_more", limit)
}

func onlyPresenter(action words.ID) error {
	return wire.NewProblem(wire.Forbidden, "server.only_presenter", words.New(action))
}

// ContentPolicy is the page's Content-Security-Policy.
const ContentPolicy = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'"

// protect tells browsers to load nothing from another host, and to cache nothing
// unless a handler says otherwise. Framing stays allowed, for course pages.
func protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", ContentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
