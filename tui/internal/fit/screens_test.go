package fit

import "github.com/cango/cango/proto"

var (
	quits    = []way{{hint: "Ctrl+C quit", keys: "^C"}}
	leaves   = []way{{hint: "q leave", keys: "qy"}, {hint: "? help", keys: "?", then: "─ Keys"}}
	closes   = []way{{hint: "Esc close", keys: "⎋"}, {hint: "Any key closes", keys: "⎋"}}
	cancels  = []way{{hint: "Esc cancel", keys: "⎋"}}
	tabMore  = way{hint: "Tab more", keys: "⇥"}
	anyMore  = []way{{hint: "shows more", keys: " "}}
	chooses  = []way{{hint: "↑↓", keys: "↓"}}
	browsing = []way{tabMore, {hint: "item ", keys: "↓"}, {hint: "↑↓", keys: "↓"}}
)

var gameScreens = []row{
	{name: "password", open: atTitle(func(w *proto.S_Welcome) { w.NeedsPassword = true }), keys: "soup", box: "A private server", outs: quits},

	{name: "watch list", open: atWatchList, box: "Watch", turns: chooses, outs: []way{{hint: "Esc leave", keys: "⎋"}}},
	{name: "watching nobody", open: watchingNobody, box: "Watch", outs: []way{{hint: "Esc list", keys: "⎋", then: "Esc leave"}}},
	{name: "replay", open: replaying, keys: " 3", says: "paused", outs: []way{{hint: "q leave", keys: "q"}, {hint: "? help", keys: "?", then: "─ Keys"}}},
	{name: "replay cut short", open: replaying, keys: "⇲", says: "The recording was cut short here", outs: []way{{hint: "q leave", keys: "q"}, {hint: "? help", keys: "?", then: "─ Keys"}}},
	{name: "replay help", open: replaying, keys: " 3?", box: "Keys", turns: anyMore, outs: closes},
}

var quitsEditor = []way{{hint: "Ctrl+Q quit", keys: "^Q"}}

// form and menu are the rows of the editor's dialogs, which keys open from the beach.
func form(name, keys, box string) row {
	return row{name: name, open: onBeach, keys: keys, box: box, turns: chooses, outs: cancels}
}

func menu(name, keys, box string) row {
	return row{name: name, open: onBeach, keys: keys, box: box, turns: chooses, outs: closes}
}

var editorScreens = []row{
	{name: "editor", open: onBeach, outs: quitsEditor},
	{name: "editor on a wire", open: onWire, says: "lever Sets gate for Portcullis of the Harbour Master", outs: quitsEditor},
	{name: "editor on a portal", open: onBeach, keys: "↓↓", says: "smugglers counting house goes there", outs: quitsEditor},
	{name: "editor on a mistake", open: onMistake, keys: "^N", says: "leads nowhere beside this one", outs: quitsEditor},
	{name: "editor in town", open: inTownMap, outs: quitsEditor},
	{name: "selecting", open: onBeach, keys: "⏎→↓", says: "selected fill", outs: []way{{hint: "Esc drop", keys: "⎋", then: "F1 help"}}},
	{name: "pasting", open: onBeach, keys: "⏎→↓^C^V", says: "put it down", outs: []way{{hint: "Esc cancel", keys: "⎋", then: "F1 help"}}},
	{name: "drawing", open: onBeach, keys: "⇥⇥⇥⏎→↓", says: "Rectangle draws it in that", outs: []way{{hint: "Esc cancel", keys: "⎋", then: "F1 help"}}},
	{name: "patrol", open: onBeach, keys: "^G15,1⏎^E↓↓→⏎", says: "corner of its route", outs: []way{{hint: "Esc done", keys: "⎋", then: "F1 help"}}},

	{name: "rooms", open: inRooms, box: "Rooms", says: "Remarkably Low Tide", turns: []way{{hint: "─ Rooms", keys: "↓"}}, outs: quitsEditor},
	{name: "chart", open: inRooms, spares: "smugglers…", turns: []way{{hint: "Tab chart", keys: "⇥"}}, outs: quitsEditor},
	{name: "chart of the story", open: inBuiltinWorld, keys: "⇥", turns: []way{{hint: "How they connect", keys: "→"}}, outs: quitsEditor},
	{name: "findings", open: inRooms, keys: "↓f", box: "cellar.map", turns: chooses, outs: closes},
	{name: "text", open: onBeach, keys: "^D", says: "start with ; are comments", outs: []way{{hint: "Esc done", keys: "⎋", then: "F1 help"}}},
	{name: "world.toml", open: inRooms, keys: "w", says: "the way that it walks", turns: []way{{hint: "─ Monsters", keys: "↓⇲"}}, outs: []way{{hint: "Esc rooms", keys: "⎋", then: "─ Rooms"}}},
	{name: "changed on disk", open: afterAnotherSave, keys: "^S", box: "Changed on disk", turns: chooses, outs: closes},
	{name: "palette", open: onBeach, keys: "^L", box: "Palette", turns: chooses, outs: []way{{hint: "Esc close", keys: "⎋", then: "F1 help"}}},

	menu("editor help", "①", "Keys"),
	menu("rooms help", "②①", "Keys"),
	menu("new thing", "↓→^E", "New"),
	menu("talks and events", "^K", "Talks and events"),
	menu("a talk", "^K↓↓⏎", "Talk: hermit"),
	menu("offers", "④↓↓^L", "Items"),
	menu("start over", "^O", "Start over"),
	menu("new item", "↓→^Ek⏎", "New item"),
	menu("unsaved", "↓#^Q", "Unsaved changes"),

	form("settings", "^T", "Settings"),
	form("vault settings", "②↓↓↓↓⏎^T", "Vault"),
	form("npc", "→→→^E", "Edit"),
	form("new portal", "↓→^Ep", "New portal"),
	form("new monster", "↓→^Em", "New monster"),
	form("new door", "↓→^Ek", "New locked door"),
	form("new chest", "↓→^Ec", "New chest"),
	form("new lever", "↓→^El", "New lever"),
	form("new plate", "↓→^E_", "New plate"),
	form("new trap", "↓→^Et", "New trap"),
	form("new event", "^Kn", "New event"),
	form("a choice", "^K↓↓⏎1", "Edit choice"),
	form("resize", "^R", "Resize"),
	form("a wrong size", "^R0⏎", "Resize"),
	form("go to", "^G", "Go to"),
	form("find", "^D^F", "Find"),
	form("a dungeon", "^Od", "A dungeon"),
	form("an empty room", "^Oe", "An empty room"),
	form("new room", "↓→③", "New room"),
	form("new vault", "②v", "New vault"),
	form("rename", "②↓r", "Rename"),
	form("playtest as", "④", "Playtest as"),
}
