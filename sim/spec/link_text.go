package spec

import (
	"net/url"
	"strings"
)

// LinkText returns the text that ParseLink would parse, which may be a thousand times as long as the link.
func LinkText(address string) []byte {
	fields, _ := url.ParseQuery(address[strings.Index(address, "#")+1:])
	text, _ := unpack(fields.Get("x")) // ParseLink reports any fault.
	return text
}
