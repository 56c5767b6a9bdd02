package limits

const (
	// Columns and Rows are the most of a window that is drawn: a large monitor with
	// a small font. Its size decides what a player costs, and a remote one can claim any.
	Columns, Rows = 320, 120
	// ViewX and ViewY are the most cells that a server shows on each side of a player.
	ViewX, ViewY = 40, 24
	// PasteBytes is the most of a paste that is kept: many lines of chat, or a piece of a map.
	PasteBytes = 16 << 10
)
