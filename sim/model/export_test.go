package model

// Literally returns the options with every shortcut off.
func (o Options) Literally() Options {
	o.literal = true
	return o
}
