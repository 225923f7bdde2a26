package wire

import (
	"encoding/json"
	"fmt"
	"reflect"

	"gilscope/internal/words"
)

// A Preformed body writes its own fields, for speed. They must be what encoding/json would write.
type Preformed interface {
	Body
	AppendFields(message []byte) []byte
}

// Append appends one message to buffer: a JSON object with the header's fields, the type and the body's fields.
func Append(buffer []byte, header Header, body Body) ([]byte, error) {
	start, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	buffer = fmt.Appendf(buffer, `%s,"type":"%s"`, start[:len(start)-1], body.Type())
	if preformed, ok := body.(Preformed); ok {
		return append(preformed.AppendFields(append(buffer, ',')), '}'), nil
	}
	fields, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	if string(fields) != "{}" {
		buffer = append(buffer, ',')
	}
	return append(buffer, fields[1:]...), nil
}

// AppendFields implements Preformed, so that a scene is not checked again for every follower.
func (s Scene) AppendFields(message []byte) []byte {
	return fmt.Appendf(message, `"scene":%s,"age_ms":%d`, []byte(s.Scene), s.Age)
}

// Error makes a Problem an error.
func (p Problem) Error() string { return p.Message }

// In makes a Problem a words.Phrase.
func (p Problem) In(language words.Language) string { return p.Texts.In(language) }

// Is lets errors.Is find a Problem, which == cannot compare.
func (p Problem) Is(target error) bool { return reflect.DeepEqual(error(p), target) }

// NewProblem returns a Problem that has no place.
func NewProblem(code Code, id words.ID, values ...any) Problem {
	message := words.New(id, values...)
	return Problem{Code: code, Message: message.String(), Texts: message}
}
