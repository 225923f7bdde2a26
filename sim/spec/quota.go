package spec

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
	"time"

	"gilscope/internal/words"
)

// Millicores is processor time, in thousandths of a core. It is written in cores: 0.5.
type Millicores int64

const (
	oneCore Millicores = 1000
	// leastQuota is Docker's too.
	leastQuota Millicores = 10
)

// The periods are Linux's.
const (
	leastPeriod = time.Millisecond
	usualPeriod = 100 * time.Millisecond
	mostPeriod  = time.Second
)

func (m Millicores) String() string {
	return strconv.FormatFloat(float64(m)/float64(oneCore), 'f', -1, 64)
}

// MarshalJSON writes a number of cores.
func (m Millicores) MarshalJSON() ([]byte, error) { return []byte(m.String()), nil }

// parseMillicores reads half a core as Docker, Kubernetes or systemd would write it: 0.5, 500m or 50%.
func parseMillicores(text string, least, most Millicores) (Millicores, error) {
	typed := plain(text)
	scale := int64(oneCore)
	if before, found := strings.CutSuffix(typed, "%"); found {
		typed, scale = before, scale/100
	} else if before, found := strings.CutSuffix(typed, "m"); found {
		typed, scale = before, 1
	}
	if strings.Contains(typed, ",") {
		return 0, words.Error("spec.ambiguous_comma", quote(text))
	}
	number, unit, ok := parseQuantity(strings.TrimSpace(typed))
	if !ok || unit != "" && unit != "core" && unit != "cores" {
		return 0, words.Error("spec.not_cores", quote(text))
	}
	rounded, err := strconv.ParseInt(number.Mul(number, big.NewRat(scale, 1)).FloatString(0), 10, 64)
	quota := Millicores(rounded)
	if err != nil || quota < least || quota > most {
		return 0, outOfRange(text, number.Sign(), quota > most, least, most)
	}
	return quota, nil
}

// SetQuota is the inverse of Quota, as nearly as the limits allow.
func (e *Experiment) SetQuota(runtime, period time.Duration) {
	period = min(max(period, leastPeriod), mostPeriod)
	runtime = min(runtime, MaxCores*period)
	e.CPUQuota = max(Millicores(runtime*time.Duration(oneCore)/period), leastQuota)
	e.CPUPeriod = Duration(period)
}

// Quota is the processor time that the threads may use in each period, or zero if there is no limit.
func (e *Experiment) Quota() (runtime, period time.Duration) {
	period = cmp.Or(time.Duration(e.CPUPeriod), usualPeriod)
	return period * time.Duration(e.CPUQuota) / time.Duration(oneCore), period
}
