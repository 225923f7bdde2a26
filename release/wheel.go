package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// platformTags are sorted, as a wheel's name must have them. The Linux binary is static, so it
// suits glibc and musl alike. macOS 12 is the oldest on which Go 1.26 runs.
var platformTags = map[string][]string{
	"linux/amd64":   {"manylinux2014_x86_64", "manylinux_2_17_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux2014_aarch64", "manylinux_2_17_aarch64", "musllinux_1_1_aarch64"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
	"windows/arm64": {"win_arm64"},
}

const metadata = `Metadata-Version: 2.4
Name: gilscope
Version: %s
Summary: See how Python's threads share the global interpreter lock
License-File: LICENSE
License-File: NOTICES.txt
Description-Content-Type: text/markdown

%s`

var (
	describedTag = regexp.MustCompile(`^v?(\d+(?:\.\d+)+)(?:-?(a|alpha|b|beta|rc)\.?(\d+))?(?:-(\d+-g[0-9a-f]+(?:-dirty)?|dirty))?$`)
	notInLocal   = regexp.MustCompile(`[^a-z0-9]+`)
)

// pythonVersion turns what git describe prints into a normalised version of Python's. Only a tagged
// commit gets one without a local part, which is the kind that an index accepts.
func pythonVersion(described string) string {
	public, local := "0", described
	if parts := describedTag.FindStringSubmatch(described); parts != nil {
		stage := strings.NewReplacer("alpha", "a", "beta", "b").Replace(parts[2])
		public, local = parts[1]+stage+parts[3], parts[4]
	} else {
		// A hash of digits alone would count as a number, and lose its leading zeros.
		local = "g" + local
	}
	if local == "" {
		return public
	}
	return public + "+" + strings.Trim(notInLocal.ReplaceAllString(strings.ToLower(local), "."), ".")
}

// writeWheel packs a binary as a script, which installers put on the PATH as it is. No Python runs in between.
func writeWheel(binaryPath, platform, described, noticesPath, folder string) error {
	tags, known := platformTags[platform]
	if !known {
		return fmt.Errorf("there is no wheel tag for %s", platform)
	}
	read := map[string][]byte{}
	for _, path := range []string{binaryPath, noticesPath, "LICENSE", "README.md"} {
		var err error
		if read[path], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	version := pythonVersion(described)
	name := "gilscope-" + version
	const tag = "\nTag: py3-none-"
	about := "Wheel-Version: 1.0\nGenerator: gilscope\nRoot-Is-Purelib: false" + tag + strings.Join(tags, tag) + "\n"
	info := name + ".dist-info/"
	wheel, err := packWheel(info+"RECORD", []wheelFile{
		{name + ".data/scripts/" + filepath.Base(binaryPath), 0o755, read[binaryPath]},
		{info + "licenses/LICENSE", 0o644, read["LICENSE"]},
		{info + "licenses/NOTICES.txt", 0o644, read[noticesPath]},
		{info + "METADATA", 0o644, fmt.Appendf(nil, metadata, version, read["README.md"])},
		{info + "WHEEL", 0o644, []byte(about)},
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name+"-py3-none-"+strings.Join(tags, ".")+".whl"), wheel, 0o644)
}

type wheelFile struct {
	path string
	mode fs.FileMode
	data []byte
}

// packWheel zips files, and last the record of their hashes.
func packWheel(recordPath string, files []wheelFile) ([]byte, error) {
	var record []byte
	for _, file := range files {
		sum := sha256.Sum256(file.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", file.path, base64.RawURLEncoding.EncodeToString(sum[:]), len(file.data))
	}
	record = fmt.Appendf(record, "%s,,\n", recordPath)

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range append(files, wheelFile{recordPath, 0o644, record}) {
		// With a fixed date, the same binary gives the same wheel.
		header := &zip.FileHeader{Name: file.path, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(file.mode)
		out, err := archive.CreateHeader(header)
		if err == nil {
			_, err = out.Write(file.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
