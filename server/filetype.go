package server

import (
	"net/http"

	"gilscope/internal/filetype"
	"gilscope/server/wire"
)

func (s *Server) detectType(w http.ResponseWriter, r *http.Request) error {
	told, err := parseBody(s, w, r, func(head []byte) (wire.FileType, error) {
		return wire.FileType{Type: string(filetype.Of(head))}, nil
	})
	if err != nil {
		return err
	}
	return replyJSON(w, told)
}
