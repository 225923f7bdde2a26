package words

import (
	"encoding/json"
	"errors"
	"io"
	"testing"
	"time"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{FormatSeconds(0), "0 ns"}, {FormatSeconds(8.04e-6), "8.04 µs"}, {FormatSeconds(999.6e-6), "1 ms"}, {FormatSeconds(12345), "12,300 s"},
		{FormatCount(-123456), "-123,456"}, {FormatCount(1234567), "1,234,567"}, {FormatNumber(0.012345), "0.0123"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestWording(t *testing.T) {
	times := func(n int) Message { return New("finding.times", n) }
	for _, c := range []struct {
		message Message
		en, zh  string
	}{
		{List([]any{times(1), times(2), times(1234)}), "once, twice, 1,234 times", "1 次、2 次、1,234 次"},
		{List([]any{"{2}", "%d", 1500 * time.Microsecond}), "{2}, %d, 1.5 ms", "{2}、%d、1.5 ms"},
		{Message{}.Then(times(1)).Then(Message{}).Then(times(2)), "once twice", "1 次2 次"},
		{Plain(Text{"en": "only English"}), "only English", "only English"},
		{New("words.list", "a"), "a, {2}", "a、{2}"},
		{Message{}, "", ""},
	} {
		data, _ := json.Marshal(c.message)
		var sent Message
		if err := json.Unmarshal(data, &sent); err != nil || sent.In("xx") != c.en || sent.In("zh") != c.zh || c.message.In("xx") != c.en {
			t.Errorf("got %s (%v), want %q and %q", data, err, c.en, c.zh)
		}
	}
}

func TestErrorsKeepTheirCausesAndTheirLanguages(t *testing.T) {
	_, cause := ParseLanguage("klingon")
	err := Error("words.list", io.EOF, cause)
	if !errors.Is(err, io.EOF) || !errors.Is(err, cause) || errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("%v has the wrong causes", err)
	}
	chinese, _ := ParseLanguage("ZH")
	if got, want := chinese.Of(err), "EOF、未知的语言 \"klingon\"；可选的有 "+List(Languages).In(chinese); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
