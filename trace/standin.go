package trace

// A StandIn is a call of a Python program that was not run. Its Steps are assumed in its place.
type StandIn struct {
	Name string `json:"name"`
	// Lines are those of the program that made the call.
	Lines []int         `json:"lines"`
	Steps []AssumedStep `json:"steps"`
	// Default is true if the steps are gilscope's own, and not the experiment's.
	Default bool `json:"default,omitempty"`
}

// An AssumedStep has those keys of a step that say how long a call computes or waits.
type AssumedStep struct {
	Python    string `json:"python,omitempty"`
	IO        string `json:"io,omitempty"`
	Sleep     string `json:"sleep,omitempty"`
	Native    string `json:"native,omitempty"`
	GIL       string `json:"gil,omitempty"`
	Blocks    bool   `json:"blocks,omitempty"`
	Callbacks int    `json:"callbacks,omitempty"`
}
