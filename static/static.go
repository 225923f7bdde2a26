// Package static embeds the built page, so that Go alone runs the product.
// Its source is in web, where "npm run build" rewrites the dist folder.
package static

import "io/fs"

// Files returns the page: index.html, the files under assets, whose names
// change whenever their contents do, and the viewer that HTML exports inline.
func Files() fs.FS {
	files, err := fs.Sub(bundle, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed path.
	}
	return files
}
