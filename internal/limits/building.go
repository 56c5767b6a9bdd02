package limits

// What a builder may make from inside the game. Over SSH the editor runs in the server, so these bound its memory too.
const (
	// BuiltSide is the most cells each way of a room: over ten screens.
	BuiltSide = 512
	// BuiltBytes holds such a room in glyphs of three bytes, and its legend.
	BuiltBytes = 1 << 20
	// BuiltRooms, and BuiltCells in all of them, are many times the built-in world.
	BuiltRooms, BuiltCells = 200, 4 << 20
	// EditBytes is the most in one request or answer, such as a rename that mends several large rooms.
	EditBytes = 4 << 20
)
