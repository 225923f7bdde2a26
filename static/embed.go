//go:build !js

package static

import "embed"

//go:embed dist
var bundle embed.FS
