package cli

import (
	"cmp"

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
