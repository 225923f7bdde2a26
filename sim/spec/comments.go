package spec

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAMLWithCommentsOf is YAML, with the comments of an earlier text of the same
// experiment. A comment stays with its key, thread or step wherever in its list
// that has moved. One whose subject has gone moves to the end, so none is lost.
func (e *Experiment) YAMLWithCommentsOf(earlier []byte) []byte {
	return writeWithComments(e.node(), earlier)
}

func writeWithComments(root *yaml.Node, earlier []byte) []byte {
	var old yaml.Node
	hasComments := len(earlier) <= MaxBytes && bytes.ContainsRune(earlier, '#')
	if !hasComments || yaml.Unmarshal(plainLines(earlier), &old) != nil || len(old.Content) == 0 {
		return writeYAML(root)
	}
	document := &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{root}}
	// What opens the file stays on top, though another key may now come first.
	keys := old.Content[0].Content
	if len(keys) > 0 {
		root.Content[0].HeadComment = take(&keys[0].HeadComment)
	}
	document.HeadComment = take(&old.HeadComment)
	moveComments(old.Content[0], root)
	document.FootComment = strings.Join(commentsLeft(&old), "\n")
	return writeYAML(document)
}

func take(comment *string) string {
	taken := *comment
	*comment = ""
	return taken
}

func moveComment(from, to *string) { *to = strings.TrimSpace(*to + "\n" + take(from)) }

// moveComments takes the comments off a node and those within it, and puts them on their counterparts.
func moveComments(from, to *yaml.Node) {
	moveComment(&from.HeadComment, &to.HeadComment)
	// A block has no line of its own to end with a comment.
	line := firstLine(to)
	if line.LineComment == "" {
		moveComment(&from.LineComment, &line.LineComment)
	}
	switch {
	case from.Kind != to.Kind:
	case from.Kind == yaml.MappingNode:
		values := map[string][]*yaml.Node{}
		for pair := range slices.Chunk(to.Content, 2) {
			values[fold(pair[0].Value)] = pair
		}
		for pair := range slices.Chunk(from.Content, 2) {
			if counterpart, kept := values[fold(pair[0].Value)]; kept {
				moveComments(pair[0], counterpart[0])
				moveComments(pair[1], counterpart[1])
			}
		}
	case from.Kind == yaml.SequenceNode && to.Style != yaml.FlowStyle:
		matchItems(from.Content, to.Content)
	}
}

func firstLine(node *yaml.Node) *yaml.Node {
	switch {
	case len(node.Content) == 0 || node.Style == yaml.FlowStyle:
		return node
	case node.Kind == yaml.MappingNode && node.Content[1].Kind == yaml.ScalarNode:
		return node.Content[1]
	}
	return firstLine(node.Content[0])
}

// matchItems pairs the items of two lists, by the surest likeness first: all
// that they say, then a name, then a first key, which is a step's kind.
func matchItems(from, to []*yaml.Node) {
	name := func(item *yaml.Node) string { return digest(valueOf(item, "name")) }
	kind := func(item *yaml.Node) string { return digest(item.Content[0]) }
	paired := map[*yaml.Node]bool{}
	for _, likeness := range []func(*yaml.Node) string{digest, name, kind} {
		free := map[string][]*yaml.Node{}
		for _, item := range to {
			if !paired[item] && len(item.Content) > 0 {
				free[likeness(item)] = append(free[likeness(item)], item)
			}
		}
		for _, item := range from {
			if paired[item] || len(item.Content) == 0 {
				continue
			}
			like := likeness(item)
			if like != "" && len(free[like]) > 0 {
				paired[item], paired[free[like][0]] = true, true
				moveComments(item, free[like][0])
				free[like] = free[like][1:]
			}
		}
	}
}

// digest is a digest of what a node says, however it is typed.
func digest(node *yaml.Node) string {
	if node == nil {
		return ""
	}
	var write func(io.Writer, *yaml.Node)
	write = func(w io.Writer, node *yaml.Node) {
		_, _ = io.WriteString(w, fold(node.Value)+"\x00") // a hash takes every write
		for _, inner := range node.Content {
			write(w, inner)
		}
	}
	digest := fnv.New64a()
	write(digest, node)
	return fmt.Sprint(digest.Sum64())
}

func commentsLeft(node *yaml.Node) []string {
	comments := []string{node.HeadComment, node.LineComment}
	for _, inner := range node.Content {
		comments = append(comments, commentsLeft(inner)...)
	}
	return slices.DeleteFunc(append(comments, node.FootComment), func(comment string) bool { return comment == "" })
}
