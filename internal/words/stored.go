package words

// Stored is a message as a file keeps it. It has its English as well, for readers that do not know its id.
type Stored struct {
	Text   string   `json:"text"`
	ID     ID       `json:"id,omitempty"`
	Values []Stored `json:"values,omitempty"`
}

// Store turns each value into text, unless it is a message. So the wording must not give a number a format, such as {1:.1f}.
func Store(value any) Stored {
	stored := Stored{Text: English.Of(value)}
	if carrier, ok := value.(interface{ message() Message }); ok {
		stored.ID = carrier.message().ID
		for _, value := range carrier.message().Values {
			stored.Values = append(stored.Values, Store(value))
		}
	}
	return stored
}

// message is promoted to whatever embeds a Message, as an Error does.
func (m Message) message() Message { return m }

// Message restores the message. Its English stays as it was written.
func (s Stored) Message() Message {
	// A wording may repeat a value, so unbounded nesting would let a small file make a huge sentence.
	const deepest = 3
	text := s.restore(deepest).Text()
	text[English] = s.Text
	return Plain(text)
}

func (s Stored) restore(depth int) Message {
	if depth == 0 || lookup(English, s.ID) == nil {
		return Plain(s.Text)
	}
	restored := New(s.ID)
	for _, value := range s.Values {
		restored.Values = append(restored.Values, value.restore(depth-1))
	}
	return restored
}

// Bytes is the length of all its text.
func (s Stored) Bytes() int {
	bytes := len(s.Text) + len(s.ID)
	for _, value := range s.Values {
		bytes += value.Bytes()
	}
	return bytes
}
