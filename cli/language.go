package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
)

// languageFlag is the value of --language.
type languageFlag struct{ words.Language }

func (f *languageFlag) Set(name string) (err error) {
	f.Language, err = words.ParseLanguage(name)
	return err
}

func (f languageFlag) String() string { return string(cmp.Or(f.Language, words.English)) }
func (languageFlag) Type() string     { return "language" }

// languageFlag gives --language to a command, all of whose output must then follow a.language.
func (a *app) languageFlag(command *cobra.Command) {
	command.Flags().Var(&a.language, "language", "one of "+words.List(words.Languages).String())
}
