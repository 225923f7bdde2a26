package export

// What the tests, which are outside the package, need of its insides.
const (
	PyramidNumbers = pyramidNumbers
	TextMax        = textMax
)

var (
	CutPyramid    = cutPyramid
	BundleProgram = bundleProgram
	NamesOf       = namesOf
)
