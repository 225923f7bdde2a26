package slide

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gilscope/trace/tile"
)

// A canvas gathers SVG elements. It uses no style sheet, clip path or filter, which slide programs often drop.
type canvas struct {
	look     *tile.Look
	theme    string
	body     strings.Builder
	patterns map[string]bool // the paints whose patterns are in use
}

type lettering struct {
	colour string
	size   float64 // 12 if zero
	weight int     // 500 if zero
	anchor string
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.body, format+"\n", args...) }

func (c *canvas) colour(name string) string { return c.look.Colours[name][c.theme] }

// plain is a paint's fill without its pattern.
func (c *canvas) plain(name string) string { return c.look.Paints[name].Fill[c.theme] }

func (c *canvas) paint(name string) string {
	if c.look.Paints[name].Pattern == "" {
		return c.plain(name)
	}
	if c.patterns == nil {
		c.patterns = map[string]bool{}
	}
	c.patterns[name] = true
	return "url(#gilscope-" + c.theme + "-" + name + ")"
}

func (c *canvas) box(fill string, x, y, width, height, radius float64) {
	c.printf(`<rect x="%.2f" y="%.1f" width="%.2f" height="%.1f" rx="%g" fill="%s"/>`, x, y, width, height, radius, fill)
}

// text writes a line whose middle is at y.
func (c *canvas) text(x, y float64, text string, l lettering) {
	size := cmp.Or(l.size, 12)
	c.printf(`<text x="%.1f" y="%.1f" font-size="%g" font-weight="%d" text-anchor="%s" fill="%s">%s</text>`,
		x, y+size*0.36, size, cmp.Or(l.weight, 500), cmp.Or(l.anchor, "start"), l.colour, escape(text))
}

func (c *canvas) dot(fill string, x, y, radius float64) {
	c.printf(`<circle cx="%.1f" cy="%.1f" r="%g" fill="%s"/>`, x, y, radius, fill)
}

func (c *canvas) stroke(path, colour string, width float64, dashed bool) {
	var dashes string
	if dashed {
		dashes = fmt.Sprintf(` stroke-linecap="butt" stroke-dasharray="%g %g"`, 3*width, 2*width)
	}
	c.printf(`<path d="%s" fill="none" stroke="%s" stroke-width="%g"%s/>`, path, colour, width, dashes)
}

func tagWidth(text string) float64 { return measure(text, 13) + 14 }

// tag writes a word that must stand out, on a fill of its own that starts at x.
func (c *canvas) tag(text string, x, y float64, fill string) {
	c.box(fill, x, y-10, tagWidth(text), 20, 5)
	c.text(x+tagWidth(text)/2, y, text, lettering{colour: c.colour("surface"), size: 13, weight: 700, anchor: "middle"})
}

func (c *canvas) glyph(mark tile.MarkLook, x, y, size float64) {
	shape := c.look.Glyphs[mark.Glyph]
	c.printf(`<g transform="translate(%.1f %.1f) scale(%.2f)"><path d="%s" fill="%s"/>`+
		`<path d="%s" fill="none" stroke="%s" stroke-width="1.8"/></g>`,
		x, y, size/14, shape.Body, c.colour(mark.Colour), shape.Sign, c.colour("surface"))
}

func (c *canvas) writeTo(w io.Writer, title, language string, height float64) error {
	var defs strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.patterns)) {
		paint := c.look.Paints[name]
		pattern := c.look.Patterns[paint.Pattern]
		fmt.Fprintf(&defs, `<pattern id="gilscope-%s-%s" width="10" height="10" patternUnits="userSpaceOnUse">`+
			`<rect x="-1" y="-1" width="12" height="12" fill="%s"/><path d="%s" fill="none" stroke="%s" stroke-width="%g"/></pattern>`+"\n",
			c.theme, name, paint.Fill[c.theme], pattern.Path, paint.Ink[c.theme], pattern.Width)
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0f %.1f" `+
		`xml:lang="%s" role="img" font-family="%s" stroke-linecap="round" stroke-linejoin="round">
<title>%s</title>
<defs>
%s</defs>
<rect width="100%%" height="100%%" fill="%s"/>
%s</svg>
`, 2*width, 2*height, width, height, language, escape(c.look.Font), escape(title), defs.String(), c.colour("surface"), c.body.String())
	return err
}

// escape also replaces the characters that XML cannot hold at all.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

// measure estimates a text's width, since the font is the reader's.
func measure(text string, size float64) float64 {
	var ems float64
	for _, r := range text {
		switch {
		case r >= 0x2e80 || strings.ContainsRune("mwMW%@…", r):
			ems++
		case strings.ContainsRune(" .,:;'!|·Iijlft", r):
			ems += 0.33
		case unicode.IsUpper(r):
			ems += 0.72
		default:
			ems += 0.6
		}
	}
	return ems * size
}

// fit shortens a text in the middle, since like threads differ at the end of their names.
func fit(text string, room, size float64) string {
	letters := []rune(text)
	for kept := min(len(letters), int(room/size*3)); measure(text, size) > room && kept > 1; kept-- {
		tail := min(4, kept/2)
		text = string(letters[:kept-tail]) + "…" + string(letters[len(letters)-tail:])
	}
	return text
}

// wrap breaks a text at spaces or, where it has none, between any two letters.
func wrap(text string, room, size float64) []string {
	var lines []string
	for rest := []rune(strings.Join(strings.Fields(text), " ")); len(rest) > 0; {
		end, space := 0, 0
		for used := 0.0; end < len(rest) && used <= room-size; end++ {
			used += measure(string(rest[end]), size)
			if rest[end] == ' ' {
				space = end + 1
			}
		}
		if end < len(rest) && space > end*3/4 {
			end = space
		}
		lines, rest = append(lines, string(rest[:end])), rest[end:]
	}
	return lines
}
