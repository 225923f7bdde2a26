package spec

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"gilscope/internal/words"
)

// Profile names a run of versions that behave alike in the model.
type Profile string

// The profiles.
const (
	Python27    Profile = "2.7" // from 2.0 to 3.1
	Python37    Profile = "3.7" // from 3.2
	Python39    Profile = "3.9" // from 3.8
	Python310   Profile = "3.10"
	Python311   Profile = "3.11"
	Python312   Profile = "3.12"
	Python3130  Profile = "3.13.0"
	Python313   Profile = "3.13" // from 3.13.1
	Python314   Profile = "3.14"
	Python315   Profile = "3.15"
	Python3130t Profile = "3.13.0t"
	Python313t  Profile = "3.13t"
	Python314t  Profile = "3.14t"
	Python315t  Profile = "3.15t"
	// Jython has no GIL and no reference counts. It is a sketch, with no fitted costs.
	Jython Profile = "jython"
	// PriorityGIL is 3.13 with a scheduler in its GIL: a proposal that CPython never adopted.
	PriorityGIL Profile = "priority-gil"
	// Unsafe is a hypothetical CPython with neither a GIL nor atomic reference counts.
	Unsafe Profile = "unsafe"
)

// Profiles lists the profiles, oldest first and the imaginary ones last.
func Profiles() []Profile {
	return []Profile{
		Python27, Python37, Python39, Python310, Python311, Python312, Python3130, Python313, Python314, Python315,
		Python3130t, Python313t, Python314t, Python315t, Jython, PriorityGIL, Unsafe,
	}
}

// Profile returns the interpreter profile that behaves like the experiment's version.
func (e *Experiment) Profile() Profile {
	profile, _ := ProfileOf(e.Python)
	return profile
}

// The profile of each Python 3 by its minor version, with a GIL and without.
var (
	gilProfiles = [...]Profile{
		Python27, Python27, Python37, Python37, Python37, Python37, Python37, Python37, Python39, Python39,
		Python310, Python311, Python312, Python313, Python314, Python315,
	}
	freeProfiles = [len(gilProfiles)]Profile{13: Python313t, 14: Python314t, 15: Python315t}
)

// newestMinor is the last Python 3 whose behaviour is known.
const newestMinor = len(gilProfiles) - 1

var versionForm = regexp.MustCompile(`^([23])\.(\d{1,2})(?:\.(\d{1,2}|x))?((?:a|b|rc)\d{1,2})?\+?(t?)$`)

// ProfileOf returns the profile that behaves like a version such as "3.12.4" or
// "3.13t". A version with no patch number stands for its latest release.
func ProfileOf(version string) (Profile, bool) {
	parts := versionForm.FindStringSubmatch(version)
	if parts == nil {
		profile := Profile(version)
		return profile, profile == Jython || profile == PriorityGIL || profile == Unsafe
	}
	minor, _ := strconv.Atoi(parts[2]) // two digits at most
	patch, preview, free := parts[3], parts[4] != "", parts[5] == "t"
	first313 := minor == 13 && (patch == "0" || patch == "" && preview)
	switch {
	case parts[1] == "2":
		return Python27, minor <= 7 && !free
	case minor > newestMinor:
		return "", false
	case first313 && free:
		return Python3130t, true
	case first313:
		return Python3130, true
	case free:
		return freeProfiles[minor], freeProfiles[minor] != ""
	}
	return gilProfiles[minor], true
}

// Release returns the numbers of the version, as sys.version_info has them. Where the
// experiment gives no patch number, it is one with the behaviour of the latest release.
func (e *Experiment) Release() (major, minor, micro int) {
	version := map[Profile]string{Jython: "2.7", PriorityGIL: "3.13", Unsafe: "3.13"}[e.Profile()]
	parts := versionForm.FindStringSubmatch(cmp.Or(version, e.Python))
	major, _ = strconv.Atoi(parts[1])
	minor, _ = strconv.Atoi(parts[2])
	micro, err := strconv.Atoi(parts[3])
	if err != nil && parts[4] == "" {
		micro = 1
	}
	return major, minor, micro
}

// parseVersion keeps the user's version, less a leading "Python" or "CPython".
func parseVersion(text string) (string, error) {
	version := plain(text)
	for _, prefix := range []string{"cpython", "python", "py", "v", " ", "-"} {
		version = strings.TrimPrefix(version, prefix)
	}
	if fold(version) == fold(string(PriorityGIL)) {
		version = string(PriorityGIL)
	}
	if _, known := ProfileOf(version); !known {
		return "", words.Error("spec.unknown_version",
			quote(text), newestMinor, Jython, PriorityGIL, Unsafe)
	}
	return version, nil
}
