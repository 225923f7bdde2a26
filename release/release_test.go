package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestVersionsAreAsPythonNormalisesThem(t *testing.T) {
	for described, want := range map[string]string{
		"v1.2.0":                  "1.2.0",
		"v1.2.0-rc.1":             "1.2.0rc1",
		"v1.2.0-beta2":            "1.2.0b2",
		"v1.2.0-3-g035f113":       "1.2.0+3.g035f113",
		"v1.2.0-3-g035f113-dirty": "1.2.0+3.g035f113.dirty",
		"v1.2.0-dirty":            "1.2.0+dirty",
		"0123456":                 "0+g0123456",
		"035f113-dirty":           "0+g035f113.dirty",
	} {
		if got := pythonVersion(described); got != want {
			t.Errorf("%s gives %s, not %s", described, got, want)
		}
	}
}

func TestAWheelRecordsItsFilesAndCanBeRun(t *testing.T) {
	folder := t.TempDir()
	binary := filepath.Join(folder, "gilscope")
	t.Chdir("..")
	if err := os.WriteFile(binary, []byte("a program"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := writeWheel(binary, "darwin/arm64", "v1.2.0", "LICENSE", folder); err != nil {
		t.Fatal(err)
	}
	wheel, err := zip.OpenReader(filepath.Join(folder, "gilscope-1.2.0-py3-none-macosx_12_0_arm64.whl"))
	if err != nil {
		t.Fatal(err)
	}
	defer wheel.Close()
	if script := wheel.File[0]; script.Name != "gilscope-1.2.0.data/scripts/gilscope" || script.Mode() != 0o755 {
		t.Errorf("the script is %s, with the mode %v", script.Name, script.Mode())
	}
	const recordPath = "gilscope-1.2.0.dist-info/RECORD"
	var want strings.Builder
	for _, file := range wheel.File[:len(wheel.File)-1] {
		data, _ := fs.ReadFile(wheel, file.Name)
		sum := sha256.Sum256(data)
		fmt.Fprintf(&want, "%s,sha256=%s,%d\n", file.Name, strings.TrimRight(base64.URLEncoding.EncodeToString(sum[:]), "="), len(data))
	}
	if record, _ := fs.ReadFile(wheel, recordPath); string(record) != want.String()+recordPath+",,\n" {
		t.Errorf("the record is:\n%s", record)
	}
	for platform, tags := range platformTags {
		if !slices.IsSorted(tags) {
			t.Errorf("the tags of %s are not sorted", platform)
		}
	}
}

func TestOnlyAnEarlierSiteIsReplaced(t *testing.T) {
	for files, replaceable := range map[string]bool{
		"":                                   true,
		"index.html service-worker.js":       true,
		"index.html":                         false,
		"index.html service-worker.js CNAME": false,
	} {
		folder := t.TempDir()
		for name := range strings.FieldsSeq(files) {
			if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := checkReplaceable(folder); (err == nil) != replaceable {
			t.Errorf("with %q: %v", files, err)
		}
	}
}

func TestJoinedSegmentsFillMemoryAlike(t *testing.T) {
	const header, before, after = "\x00asm\x01\x00\x00\x00", "\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	got, err := joinSegments([]byte(header + before + "\x0b\x0e\x02" + "\x00\x41\x04\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after))
	if want := header + before + "\x0b\x0b\x01" + "\x00\x41\x00\x0b\x05\x00ab\x00c" + after; err != nil || string(got) != want {
		t.Errorf("got %q and %v", got, err)
	}
}
