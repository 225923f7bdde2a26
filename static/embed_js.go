package static

import "embed"

// In a browser the page is already there, and only exports need files.
//
//go:embed dist/viewer.js dist/viewer.css dist/licenses.txt
var bundle embed.FS
