package limits

// What a map's file may say, and so what the editor's forms take.
const (
	// TitleRunes lets a title fit on one line of a small screen.
	TitleRunes = 60
	// NameRunes lets an NPC's name fit in a panel.
	NameRunes = 32
	// SpeechRunes keeps what an NPC says at once to a few lines of chat.
	SpeechRunes = 240
	// ChoiceRunes keep a choice to two lines of a small window.
	ChoiceRunes = 90
	// RoomRunes is as long as a file's name gets.
	RoomRunes = 255
	// MonsterLevel is the highest that fits two columns.
	MonsterLevel = 99
	// Depth is further down than anyone can play.
	Depth = 1_000_000
	// Amount of gold, XP or damage is the most that the rules allow too.
	Amount = 1_000_000
	// PathRunes is as long as a path gets on Linux.
	PathRunes = 4096
	// Capacity is more players than one room can carry.
	Capacity = 100_000
)

// Themes are those that a map may name. The first is the default.
var Themes = []string{"dungeon", "town", "forest", "crypt", "cavern", "keep", "arena"}
