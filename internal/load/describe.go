package load

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/shirou/gopsutil/v3/cpu"
	"github.com/shirou/gopsutil/v3/host"
)

// Describe names this machine's processor and kernel, to go beside figures measured on it.
func Describe(ctx context.Context) string {
	var processor string
	if all, err := cpu.InfoWithContext(ctx); err == nil && len(all) > 0 {
		processor = all[0].ModelName
	}
	kernel, _ := host.KernelVersionWithContext(ctx) // the rest still says something
	return fmt.Sprintf("%d cores of %s, with %s %s", runtime.NumCPU(), cmp.Or(processor, runtime.GOARCH), runtime.GOOS, kernel)
}
