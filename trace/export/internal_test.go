package export

// What the tests, which are outside the package, need of its insides.
const (
	PyramidNumbers = pyramidNumbers
	TextMax        = textMax
)

var (
	BundleProgram = bundleProgram
	NamesOf       = namesOf
)
