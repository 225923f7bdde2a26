package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
)

// languageFlag gives --language to a command, all of whose output must then follow a.language.
func (a *app) languageFlag(command *cobra.Command) {
	usage := "the `language` to answer in: " + words.List(words.Languages).String() + " (default en)"
	command.Flags().Func("language", usage, func(name string) (err error) {
		a.language, err = words.ParseLanguage(name)
		return err
	})
}

// translate words a name that JSON and the manual use. In English it stays that name.
func translate[Name ~string](l words.Language, prefix string, name Name) string {
	if l == words.English {
		return string(name)
	}
	return cmp.Or(l.Say(words.ID(prefix+string(name))), string(name))
}
