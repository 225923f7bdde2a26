package trace

// RubyEngine is the Engine of a trace that came from Ruby's gvl-tracing.
const RubyEngine = "gvl-tracing"

// IsRuby is true of a trace to which no advice about Python applies.
func (m *Meta) IsRuby() bool { return m.Engine == RubyEngine }

// Language names what a thread runs while it holds the lock.
func (m *Meta) Language() string {
	if m.IsRuby() {
		return "Ruby"
	}
	return "Python"
}
