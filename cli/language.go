package cli

import (
	"errors"
	"strings"

	"gilscope/trace/analysis"
)

// A phrasebook picks one language of each phrase. It is the value of a --language flag.
type phrasebook struct{ chinese bool }

func (p *phrasebook) Set(language string) error {
	if p.chinese = strings.EqualFold(language, "zh"); !p.chinese && !strings.EqualFold(language, "en") {
		return errors.New("the choices are en and zh")
	}
	return nil
}

func (p phrasebook) String() string { return p.say("en", "zh") }
func (phrasebook) Type() string     { return "language" }

func (p phrasebook) of(text analysis.Text) string {
	if p.chinese {
		return text.ZH
	}
	return text.EN
}

func (p phrasebook) say(en, zh string, figures ...any) string {
	return p.of(analysis.Say(en, zh, figures...))
}
