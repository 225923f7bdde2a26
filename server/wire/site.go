package wire

import "encoding/json"

// A SiteManifest is in the index.html of the static site, and names its files. The page's own scripts are not among them.
type SiteManifest struct {
	// Build is as in the server's Config.
	Build string `json:"build"`
	// Engine is the server as WebAssembly, in Brotli. Decoder is WebAssembly that unpacks it, in gzip.
	Engine  string `json:"engine"`
	Decoder string `json:"decoder"`
	// Worker is the script that runs the engine.
	Worker string `json:"worker"`
	// Answers has the file of a Prepared for each of some GET requests.
	Answers map[string]string `json:"answers"`
	// These answer in place of an engine that could not start, or that has crashed.
	NotStarted Problem `json:"not_started"`
	Stopped    Problem `json:"stopped"`
}

// Prepared is an answer that was made as the site was built. Its file is JSON in gzip.
type Prepared struct {
	Body string `json:"body"`
	// If it is a lesson, Opening is the file of the Opening of its first Experiment.
	Experiment json.RawMessage `json:"experiment,omitempty" ts:"Experiment"`
	Opening    string          `json:"opening,omitempty"`
}

// An Opening is all that the page needs to draw a run before the engine has arrived. Its file is JSON in gzip.
type Opening struct {
	Parsed json.RawMessage `json:"parsed" ts:"Parsed"`
	// Messages are those of a socket that has subscribed to the first view, at each width of screen.
	Messages []json.RawMessage `json:"messages" ts:"Message[]"`
}
