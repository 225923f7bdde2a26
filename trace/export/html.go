package export

import (
	_ "embed" // for export.html
	"encoding/base64"
	"encoding/json"
	"errors"
	"html"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/gzip"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/diagnosis"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

// bundleFormat is the version of Bundle. A file carries its own reader, so it opens whatever comes later.
const bundleFormat = 2

// plotBins is about one for each pixel of a variable's lane.
const plotBins = 1000

//go:embed export.html
var pageTemplate string

// A Bundle is the data of an HTML export.
type Bundle struct {
	Format int          `json:"format"`
	View   slide.View   `json:"view"`
	Runs   []BundledRun `json:"runs"`
}

// A BundledRun is one timeline of an HTML export.
type BundledRun struct {
	Name string `json:"name"`
	Note string `json:"note"`
	// Notes are those of its trace.
	Notes   []words.Message   `json:"note_texts,omitempty"`
	Layout  tile.Layout       `json:"layout"`
	Summary *analysis.Summary `json:"summary"`
	// Diagnosis and Profile are of the whole run.
	Diagnosis *diagnosis.Diagnosis `json:"diagnosis"`
	Profile   *diagnosis.CallTree  `json:"profile"`
	// Tiles has the coarsest tile of every lane, and finer ones where they say more and there is room.
	Tiles []tile.Tile `json:"tiles"`
	// Variables are those that the View shows, within it.
	Variables []*trace.VariableSeries `json:"variables,omitempty"`
	// Program is nil unless the model ran a Python program.
	Program *BundledProgram `json:"program,omitempty"`
}

// exportHTML writes one page with the viewer and the runs inside it.
func exportHTML(w io.Writer, e *Export) error {
	bundle := Bundle{Format: bundleFormat, View: e.View}
	var metas []*trace.Meta
	runs := e.runs()
	for _, run := range runs {
		bundled, err := e.bundle(run, pyramidNumbers/len(runs))
		if err != nil {
			return err
		}
		bundled.Variables, err = e.variables(run, plotBins)
		if err != nil {
			return err
		}
		bundle.Runs = append(bundle.Runs, bundled)
		metas = append(metas, bundled.Layout.Meta)
	}
	return WritePage(w, e.Viewer, e.Heading(metas...), bundle)
}

// WritePage writes the viewer with its data: a Bundle, or a lesson's.
func WritePage(w io.Writer, viewer fs.FS, title string, data any) error {
	files := map[string]string{}
	for _, name := range []string{"viewer.js", "viewer.css", "licenses.txt"} {
		text, err := fs.ReadFile(viewer, name)
		if err != nil {
			return err
		}
		files[name] = string(text)
	}
	var packed strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &packed)
	zipper, _ := gzip.NewWriterLevel(encoder, 7) // as small as the standard library's, in less time
	if err := json.NewEncoder(zipper).Encode(data); err != nil {
		return err
	}
	if err := errors.Join(zipper.Close(), encoder.Close()); err != nil {
		return err
	}

	// The script and the styles are the program's own, and base64 has no markup. Package html/template
	// would keep the linker from dropping any unused method, and so add a megabyte to the static site.
	_, err := strings.NewReplacer(
		"{{.Title}}", html.EscapeString(title),
		"{{.Script}}", files["viewer.js"],
		"{{.Style}}", files["viewer.css"],
		"{{.Licences}}", html.EscapeString(files["licenses.txt"]),
		"{{.Bundle}}", packed.String(),
	).WriteString(w, pageTemplate)
	return err
}

// bundle gathers what the page shows of a run, with tiles of about so many numbers.
func (e *Export) bundle(run Run, room int) (BundledRun, error) {
	tiles, err := CutPyramid(run, room, e.View)
	if err != nil {
		return BundledRun{}, err
	}
	examiner := diagnosis.New(0, 0)
	if err := run.Replay(examiner); err != nil {
		return BundledRun{}, err
	}
	verdict := examiner.Finish()
	tree := verdict.Tree()
	if !e.Dirs {
		verdict = verdict.WithoutDirs()
	}
	layout := run.Index.Layout()
	program, err := bundleProgram(run, e.From, positionsMax)
	return BundledRun{run.Name, run.Note, layout.Meta.Notes.Messages(), layout, run.Summary, verdict, tree, tiles, nil, program}, err
}
