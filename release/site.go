package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gilscope/server"
	"gilscope/server/wire"
	"gilscope/static"
)

const (
	serviceWorker = "service-worker.js"
	// openings are of use only before the engine has arrived, so browsers do not keep them.
	openings = "openings/"
)

// A site is the files of the static site, by their paths.
type site map[string][]byte

// add names a file by its contents, so that no cache can mix two releases. The extension
// is one that hosts serve as it is: some would unpack a .gz on the way, and some refuse a .br.
func (s site) add(prefix, extension string, data []byte) string {
	name := prefix + "-" + hashOf(data) + extension
	s[name] = data
	return name
}

// addPacked adds a file in gzip, since a host may compress nothing.
func (s site) addPacked(prefix string, data []byte) string {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // Neither the level nor a buffer can fail.
	_, _ = zipper.Write(data)
	_ = zipper.Close()
	return s.add(prefix, ".bin", packed.Bytes())
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:6])
}

func writeSite(folder string, quick bool) error {
	if err := checkReplaceable(folder); err != nil {
		return err
	}
	files, parts, err := pageFiles()
	if err != nil {
		return err
	}
	engine, runtime, err := buildEngine()
	if err != nil {
		return err
	}
	if !quick {
		fmt.Println("Compressing the simulator, which takes a minute or two.")
	}
	manifest := wire.SiteManifest{
		Build:      hashOf(engine),
		Engine:     files.add("assets/engine", ".bin", compressEngine(engine, quick)),
		Decoder:    files.addPacked("assets/decoder", parts["decoder.wasm"]),
		Worker:     files.add("assets/worker", ".js", slices.Concat(runtime, parts["worker.js"])),
		NotStarted: wire.NewProblem(wire.Failed, "server.engine_not_started"),
		Stopped:    wire.NewProblem(wire.Failed, "server.engine_stopped"),
	}
	if manifest.Answers, err = prepareAnswers(files, manifest.Build); err != nil {
		return err
	}
	if files["licenses.txt"], err = notices(enginePackage, platformEnv(enginePlatform)); err != nil {
		return err
	}
	if err := files.finishPage(manifest, parts["main.js"]); err != nil {
		return err
	}
	files.addServiceWorker(parts[serviceWorker])
	return files.write(folder)
}

// checkReplaceable keeps a mistyped folder from being emptied.
func checkReplaceable(folder string) error {
	entries, _ := os.ReadDir(folder) // If there is a file in its place, writing fails.
	foreign := slices.IndexFunc(entries, func(entry fs.DirEntry) bool {
		return !slices.Contains([]string{"index.html", "icon.svg", "licenses.txt", serviceWorker, "assets", path.Clean(openings)}, entry.Name())
	})
	_, err := os.Stat(filepath.Join(folder, serviceWorker))
	if foreign >= 0 || len(entries) > 0 && err != nil {
		return fmt.Errorf("%s holds more than an earlier site; name a new folder", folder)
	}
	return nil
}

// pageFiles returns the page as a server has it, and apart from that the scripts that only the site uses.
func pageFiles() (page site, parts map[string][]byte, err error) {
	page, parts = site{}, map[string][]byte{}
	err = fs.WalkDir(static.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "viewer.") { // The engine holds the viewer.
			return err
		}
		into := page
		if path.Dir(name) == "site" {
			into = parts
		}
		into[strings.TrimPrefix(name, "site/")], err = fs.ReadFile(static.Files(), name)
		return err
	})
	return page, parts, err
}

// finishPage puts the site's script ahead of the page's own.
func (s site) finishPage(manifest wire.SiteManifest, script []byte) error {
	described, err := json.Marshal(manifest) // It escapes "<".
	if err != nil {
		return err
	}
	before, after, found := strings.Cut(string(s["index.html"]), "</title>")
	if !found {
		return errors.New("index.html has no title")
	}
	s["index.html"] = fmt.Appendf(nil, `%s</title>
    <meta http-equiv="Content-Security-Policy" content="%s; script-src 'self' 'wasm-unsafe-eval'" />
    <script type="application/json" id="site">%s</script>
    <script defer src="%s"></script>%s`, before, server.ContentPolicy, described, s.add("assets/site", ".js", script), after)
	return nil
}

// addServiceWorker tells it what to keep. Any change to the site changes it, which is how a browser learns of a release.
func (s site) addServiceWorker(script []byte) {
	var all []byte
	var kept []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		all = append(all, s[name]...)
		if !strings.HasPrefix(name, openings) {
			kept = append(kept, name)
		}
	}
	id := hashOf(append(all, script...))
	s["index.html"] = bytes.Replace(s["index.html"], []byte("<html"), []byte(`<html data-release="`+id+`"`), 1)
	release, _ := json.Marshal(map[string]any{"id": id, "files": kept}) // Strings cannot fail.
	s[serviceWorker] = fmt.Appendf(nil, "const release = %s;\n%s", release, script)
}

func (s site) write(folder string) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	for name, data := range s {
		target := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o644)); err != nil {
			return err
		}
	}
	fmt.Printf("The site is in %s. Publish the whole folder on any static host.\n", folder)
	return nil
}
