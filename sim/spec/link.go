package spec

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"gilscope/internal/words"
)

// A Link is what an address's fragment says of its experiment.
type Link struct {
	Experiment *Experiment
	// Model is the version of the model under which the link was made, or zero
	// if it does not say. Under another version its picture may differ.
	Model int
}

// linkWords primes the compressor, which shortens a small link most. It is part of
// format 1: change a byte and no link opens.
const linkWords = `"costs":{"counters":{"queues":{"arrivals":[{"queue":"rate":"steady":true,"deadline":"signals":[{"at":"ends":true}],` +
	`"affinity":["interpreter":true,"process":true,"main":true,"daemon":true,{"mutex":{"put":{"get":{"submit":{"start":{"join":` +
	`{"send":{"recv":{"reference":{"allocate":{"bytecode":{"tasks":{"serve":"every":"callbacks":"blocks":true,{"increment":{"lock":` +
	`{"native":"gil":"releases"},{"sleep":"1ms"},{"io":"10us"},{"countdown":1000000}]},{"python":"forever"}]}]}"high""low""duration":"1s",` +
	`{"format":1,"python":"3.13","machine":"linux","cores":2,"switch_interval":"5ms","check_interval":100,"seed":1,` +
	`"threads":[{"name":"","count":1,"priority":"normal","steps":[{"repeat":"forever","steps":[{"`

// Fragment returns "f=<format>&m=<model>&x=<token>", for after an address's "#".
func (l Link) Fragment() (string, error) {
	token, err := l.Experiment.Token()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("f=%d&m=%d&x=%s", Format, l.Model, token), nil
}

// Token packs the experiment into text that is safe in an address: its JSON,
// under zlib, whose checksum shows damage, in base64url.
func (e *Experiment) Token() (string, error) {
	text, err := json.Marshal(e)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer, err := zlib.NewWriterLevelDict(&packed, zlib.BestCompression, []byte(linkWords))
	if err != nil {
		return "", err
	}
	if _, err := packer.Write(text); err != nil {
		return "", err
	}
	if err := packer.Close(); err != nil {
		return "", err
	}
	token := base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(text) > MaxBytes || len(token) > MaxLinkBytes {
		return "", faultAt("", "link.too_large", MaxLinkBytes, MaxBytes)
	}
	return token, nil
}

var (
	// Only these hold a reader's own words, in which & and = are rightly encoded.
	wordyField       = regexp.MustCompile(`^(title|caption|sweep|plot|open)(=|%3[Dd])`)
	encodedSeparator = regexp.MustCompile(`%(25)*(26|3[Dd])`)
	asciiEscape      = regexp.MustCompile(`%[2-7][[:xdigit:]]`)
	separator        = regexp.MustCompile(`&(amp;)*`)
)

// LinkFields returns the parameters of a whole address or only its fragment, even if
// a mail or chat program has encoded it again. A damaged parameter is left out.
func LinkFields(address string) url.Values {
	address = strings.TrimSpace(address)
	if _, fragment, found := strings.Cut(address, "#"); found {
		address = fragment
	} else if _, fragment, found := strings.Cut(address, "%23"); found {
		address = fragment
	}
	const mostEncodings = 3
	fields, _ := url.ParseQuery(plainFields(address, mostEncodings))
	return fields
}

// plainFields undoes the percent-encoding of the & and = that separate parameters, up to a number of times.
func plainFields(fragment string, times int) string {
	fields := separator.Split(fragment, -1)
	for i, field := range fields {
		switch {
		case wordyField.MatchString(field):
			fields[i] = wordyField.ReplaceAllString(field, "$1=")
		case times > 0 && encodedSeparator.MatchString(field):
			fields[i] = plainFields(asciiEscape.ReplaceAllStringFunc(field, unescape), times-1)
		}
	}
	return strings.Join(fields, "&")
}

func unescape(escape string) string {
	character, _ := url.PathUnescape(escape) // asciiEscape matches only sound ones
	return character
}

// ParseLink reads a whole address or only its fragment, and ignores the
// parameters that describe the view. Every error is an *Error.
func ParseLink(address string) (Link, error) {
	// Mail wraps a long address, and prose puts it in brackets or before a full stop.
	address = strings.Trim(strings.Join(strings.Fields(address), ""), `<>()"'.,“”（）。，`)
	parameters := LinkFields(address)
	switch {
	case parameters.Has("x"):
	case !parameters.Has("run") && (parameters.Has("f") || parameters.Has("m")):
		return Link{}, damagedLink(words.Error("link.cut_short"))
	default:
		return Link{}, faultAt("", "link.no_experiment")
	}
	format, err := strconv.ParseInt(parameters.Get("f"), 10, 64)
	switch {
	case err != nil || format < 1:
		return Link{}, damagedLink(words.Error("link.bad_format"))
	case format > Format:
		return Link{}, faultAt("", "link.newer_format", newerFormat(format))
	}
	var link Link
	link.Model, err = strconv.Atoi(parameters.Get("m"))
	if err != nil && parameters.Has("m") {
		return Link{}, damagedLink(words.Error("link.bad_model"))
	}
	link.Experiment, err = ParseToken(parameters.Get("x"))
	return link, err
}

// LinkText returns the text that ParseLink would parse, which may be a thousand times as long as the link.
func LinkText(address string) []byte {
	text, _ := unpack(LinkFields(address).Get("x")) // ParseLink reports any fault.
	return text
}

// ParseToken reads what Token wrote. Every error is an *Error.
func ParseToken(token string) (*Experiment, error) {
	if len(token) > MaxLinkBytes {
		return nil, faultAt("", "link.too_long", MaxLinkBytes)
	}
	text, err := unpack(token)
	switch {
	case len(text) > MaxBytes:
		return nil, faultAt("", "link.expands", MaxBytes)
	case err != nil:
		return nil, damagedLink(words.Error("link.cut_short"))
	}
	return withoutPositions(Parse(text))
}

func unpack(token string) ([]byte, error) {
	packed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(token))
	unpacker, err := zlib.NewReaderDict(packed, []byte(linkWords))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(unpacker, MaxBytes+1))
}

func damagedLink(how error) *Error {
	return faultAt("", "link.damaged", how)
}
