package limits

const (
	// Options may be saved with an account, each with a key and a value of up to these bytes.
	Options, OptionKey, OptionValue = 64, 32, 64
	// OptionsBytes fit all of those in one message, which a host's lower limit on messages does not refuse.
	OptionsBytes = 8 << 10
)
