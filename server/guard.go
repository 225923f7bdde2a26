package server

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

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
		return wire.Problemf(wire.Forbidden, "this server does not answer to the name %.100q; to allow it, start gilscope with --public-url", name)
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
		return wire.Problemf(wire.Forbidden, "this server answers only its own page, not one from another origin")
	}
	return nil
}

// rank says whose work a request is. The secret may come in a socket's message, or else as a
// bearer token. Where it came from counts for nothing: a proxy brings strangers to loopback.
func (s *Server) rank(r *http.Request, secret string) runs.Rank {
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
	return wire.Problemf(wire.TooLarge,
		"%v; for more, open the presenter's address, which gilscope serve printed", limit)
}

func onlyPresenter(action string) error {
	return wire.Problemf(wire.Forbidden, "only the presenter can %s: open the presenter's address, which gilscope serve printed", action)
}

// protect tells browsers to load nothing from another host, and to cache nothing
// unless a handler says otherwise. Framing stays allowed, for course pages.
func protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
