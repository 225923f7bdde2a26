package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"gilscope/server"
	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/tile"
)

// A timeline has a bin for about every two pixels. These are for a phone and for a wide monitor.
const fewestBins, mostBins = 100, 1280

// An author asks the same handlers that the site runs, and writes their answers into it.
type author struct {
	local   *server.Local
	files   site
	answers map[string]string
}

// prepareAnswers adds what the page asks for as it opens on a lesson. It returns the files by their requests.
func prepareAnswers(files site, build string) (map[string]string, error) {
	a := author{local: server.NewLocal(build, slog.Default()), files: files, answers: map[string]string{}}
	defer a.local.Close()
	var lessons []wire.LessonEntry
	for url, into := range map[string]any{"api/about": new(any), "api/lessons": &lessons} {
		body, err := a.ask(url, nil, into)
		if err != nil {
			return nil, err
		}
		a.answers[url] = a.addJSON("assets/answer", wire.Prepared{Body: body})
	}
	for _, lesson := range lessons {
		if err := a.prepareLesson(lesson.ID); err != nil {
			return nil, fmt.Errorf("the lesson %s: %w", lesson.ID, err)
		}
	}
	return a.answers, nil
}

func (a *author) addJSON(prefix string, value any) string {
	text, _ := json.Marshal(value) // It has just been JSON.
	return a.files.addPacked(prefix, text)
}

// ask returns an answer, and decodes it. A request with a body is a POST.
func (a *author) ask(url string, body []byte, into any) (string, error) {
	request := server.LocalRequest{URL: url}
	if body != nil {
		request.Body, request.Length = bytes.NewReader(body), int64(len(body))
	}
	var answer bytes.Buffer
	status, _, err := a.local.Ask(context.Background(), request, &answer)
	if err != nil || status != http.StatusOK {
		return "", errors.Join(err, fmt.Errorf("%s answered %d: %s", url, status, &answer))
	}
	return answer.String(), json.Unmarshal(answer.Bytes(), into)
}

func (a *author) prepareLesson(id string) error {
	url := "api/lessons/" + id
	var lesson struct {
		Variants []struct {
			Experiment json.RawMessage
			View       wire.Viewport
		}
	}
	body, err := a.ask(url, nil, &lesson)
	if err != nil {
		return err
	}
	first := lesson.Variants[0]
	var opening wire.Opening
	var run struct{ ID, URL string }
	var layout struct {
		End   trace.Time `json:"end_ns"`
		Lanes []tile.Lane
	}
	if _, err := a.ask("api/parse", first.Experiment, &opening.Parsed); err != nil {
		return err
	}
	if _, err := a.ask("api/runs", first.Experiment, &run); err != nil {
		return err
	}
	if _, err := a.ask(run.URL+"/layout", nil, &layout); err != nil {
		return err
	}
	views := openingViews(first.View, layout.End, layout.Lanes)
	if opening.Messages, err = a.follow(wire.Request{Open: run.ID, Subscribe: &wire.Subscription{Views: views}}); err != nil {
		return err
	}
	a.answers[url] = a.addJSON("assets/"+id, wire.Prepared{Body: body, Experiment: first.Experiment, Opening: a.addJSON(openings+id, opening)})
	return nil
}

// openingViews are what a timeline of any width draws of a view: its lanes, and the overview of the whole run.
func openingViews(view wire.Viewport, end trace.Time, lanes []tile.Lane) (views []wire.Viewport) {
	if view.To <= view.From {
		view.From, view.To = 0, end
	}
	ids := []string{"cores"} // the fold that the page makes where it has little room
	for _, lane := range lanes {
		ids = append(ids, lane.ID)
	}
	add := func(from, to trace.Time, coarsening int, lanes ...string) {
		for level := tile.LevelFor(to-from, mostBins); level <= tile.LevelFor(to-from, fewestBins); level++ {
			margin := trace.Time(4) << (level + coarsening) // The page draws whole cells.
			views = append(views, wire.Viewport{From: max(from-margin, 0), To: to + margin, Level: level + coarsening, Lanes: lanes})
		}
	}
	add(view.From, view.To, 0, ids...)
	add(0, end, 1, tile.AllThreads)
	return views
}

// follow returns a socket's messages, up to the end of the run.
func (a *author) follow(request wire.Request) (messages []json.RawMessage, err error) {
	text, _ := json.Marshal(request) // It holds only strings and numbers.
	requests := make(chan []byte, 1)
	requests <- text
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	a.local.Talk(ctx, "ws", requests, func(message []byte) {
		messages = append(messages, bytes.Clone(message))
		var head struct{ Type string }
		_ = json.Unmarshal(message, &head)
		switch head.Type {
		case wire.Problem{}.Type():
			err = fmt.Errorf("its socket answered %s", message)
			stop()
		case wire.Done{}.Type():
			stop()
		}
	})
	return messages, err
}
