package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"slices"

	"gilscope/server"
	"gilscope/server/wire"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
)

// wholeLesson returns the lesson that the arguments name, unless they or the flags ask for one picture of it.
func (f *exportFlags) wholeLesson(args []string) (*lesson.Lesson, bool) {
	onePicture := f.from+f.to+f.show+f.view.Title+f.view.Caption != "" || len(f.edits)+len(f.names) > 0
	fields := spec.LinkFields(args[0])
	if len(args) > 1 || onePicture || slices.ContainsFunc([]string{"c", "view", "title", "caption"}, fields.Has) || isFile(args[0]) {
		return nil, false
	}
	id, variant := lessonNamed(args[0])
	l, found := lesson.Find(id)
	return l, found && variant == ""
}

// exportLesson asks the handlers that the page asks.
func (a *app) exportLesson(ctx context.Context, l *lesson.Lesson, path string) error {
	output, err := a.output(path)
	if err != nil {
		return err
	}
	local := server.NewLocal(version(), slog.New(slog.DiscardHandler))
	defer local.Close()
	opened, err := ask(ctx, local, server.LocalRequest{URL: "api/lessons/" + l.ID})
	if err != nil {
		return err
	}
	request := server.LocalRequest{URL: "api/export/lesson?language=" + string(a.language), Body: opened, Length: int64(opened.Len())}
	page, err := ask(ctx, local, request)
	if err != nil {
		return err
	}
	return output.write(func(file io.Writer) error {
		_, err := page.WriteTo(file)
		return err
	})
}

func ask(ctx context.Context, local *server.Local, request server.LocalRequest) (*bytes.Buffer, error) {
	answer := new(bytes.Buffer)
	status, _, err := local.Ask(ctx, request, answer)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || status == http.StatusOK {
		return answer, err
	}
	problem := new(wire.Problem)
	if err := json.Unmarshal(answer.Bytes(), problem); err != nil {
		return nil, err
	}
	return nil, problem
}
