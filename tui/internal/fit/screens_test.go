package fit

import "github.com/cango/cango/proto"

var (
	quits    = []way{{hint: "Ctrl+C quit", keys: "^C"}}
	leaves   = []way{{hint: "q leave", keys: "qy"}, {hint: "? help", keys: "?", then: "─ Keys"}}
	closes   = []way{{hint: "Esc close", keys: "⎋"}, {hint: "Any key closes", keys: "⎋"}}
	cancels  = []way{{hint: "Esc cancel", keys: "⎋"}}
	escapes  = []way{{hint: "Esc", keys: "⎋"}}
	changing = []way{{hint: "↓", keys: "↓"}}
	tabMore  = way{hint: "Tab more", keys: "⇥"}
	anyMore  = []way{{hint: "shows more", keys: " "}}
	chooses  = []way{{hint: "↑↓", keys: "↓"}}
	browsing = []way{tabMore, {hint: " of ", keys: "↓"}, {hint: "↑↓", keys: "↓"}}
)

var gameScreens = []row{
	{name: "password", open: atTitle(func(w *proto.S_Welcome) { w.NeedsPassword = true }), keys: "soup", box: "A private server", outs: quits},
	{name: "title", open: atTitle(func(*proto.S_Welcome) {}), box: "Who goes there?", turns: []way{{hint: "←→", keys: "→"}}, outs: quits},
	{name: "title of a guest", open: atTitle(func(w *proto.S_Welcome) { w.Guest = true }), box: "Who goes there?", says: "nothing is saved", outs: quits},
	{name: "title with characters", open: atTitle(withCharacters), box: "Who goes there?", spares: "Complaints Office", turns: chooses, outs: quits},
	{name: "title deleting", open: atTitle(withCharacters), keys: "⌦", says: "Delete Wilhelmina for ever keep", outs: []way{{hint: "other key", keys: "n"}}},

	{name: "title leaving", open: atTitle(withCharacters), keys: "q", outs: []way{{hint: "Press y", keys: "y"}}},
	{name: "title options", open: atTitle(withCharacters), keys: "②", box: "Options", spares: "choose", turns: changing, outs: closes},

	{name: "play", open: inTown(amongPeople), says: "Walk into the Elder WASD or arrows", outs: leaves},
	{name: "play in a party", open: inTown(amongPeople, veteran, inParty, offered("talent", "mage")), says: "offline talent", outs: leaves},
	{name: "play with a long goal", open: inTown(veteran), says: "Push crates to the lamp in the Old Workings", outs: leaves},
	{name: "invited", open: inTown(invited), says: "invites you accept", outs: leaves},
	{name: "chief", open: in("keep", "", veteran, facingChief), says: "Castellan " + longestHint(), outs: leaves},
	{name: "pit counting down", open: in("arena", "", inRound("countdown")), says: "Round First", outs: leaves},
	{name: "pit", open: in("arena", "", inRound("fight")), says: "Round standing", outs: leaves},
	{name: "dark room", open: in("catacombs", ""), outs: leaves},
	{name: "depths", open: inTown(below), outs: leaves},
	{name: "boon", open: inTown(below, offered("boon", "boon")), keys: "t", box: "Pick a boon", turns: []way{tabMore}, outs: []way{{hint: "t closes", keys: "t"}}},
	{name: "boon in a party", open: inTown(inParty, offered("boon", "boon")), keys: "t", box: "Pick a boon", turns: []way{tabMore}, outs: []way{{hint: "t closes", keys: "t"}}},
	{name: "summary", open: inTown(runEnds), box: "The Depths", turns: []way{{hint: "Enter for more", keys: "⏎"}}, outs: escapes},
	{name: "downed", open: inTown(inParty, downed), says: "You are down", outs: []way{{hint: "g give up", keys: "g", then: "Press y"}}},
	{name: "giving up", open: inTown(inParty, downed), keys: "g", outs: []way{{hint: "Press y", keys: "y"}}},
	{name: "dead", open: inTown(dead), box: "You died", outs: leaves},
	{name: "link lost", open: inTown(linkLost), box: "Link lost", outs: leaves},
	{name: "halted", open: inTown(halted), box: "One moment", outs: leaves},
	{name: "leaving", open: inTown(), keys: "q", outs: []way{{hint: "Press y", keys: "y"}}},
	{name: "leaving a fight", open: in("keep", "", facingChief), keys: "q", says: "Your body stays and can die", outs: []way{{hint: "y to leave", keys: "y"}}},
	{name: "chat", open: inTown(), keys: "/give Bartholomew_Ogle Smouldering Ember Staff", outs: []way{{hint: "Esc", keys: "⎋", then: "? help"}}},

	{name: "help", open: inTown(veteran), keys: "?", box: "Keys", turns: anyMore, outs: closes},
	{name: "options", open: inTown(), keys: "o", box: "Options", spares: "choose", turns: changing, outs: closes},
	{name: "options binding", open: inTown(), keys: "o↑↑⏎", says: "press a key trades places", outs: cancels},
	{name: "options traded", open: inTown(), keys: "o↑↑⏎f", says: "Teleport had that and is now", outs: []way{{hint: "Esc close", keys: "⎋"}}},
	{name: "options refused", open: inTown(), keys: "o↑↑⏎⇥", says: "cannot be used sign", outs: cancels},
	{name: "commands", open: inTown(), keys: "/help⏎", box: "Commands", spares: "Any key closes this", turns: chooses, outs: closes},
	{name: "inventory", open: inTown(veteran), keys: "i", box: "Inventory", spares: "choose damage armour item", turns: browsing, outs: closes},
	{name: "inventory of a beginner", open: inTown(), keys: "i", box: "Inventory", spares: "choose", outs: closes},
	{name: "inventory at a merchant", open: in("town", "S", talkingTo("Smith"), veteran), keys: "i", box: "Inventory", spares: "choose damage armour all take", turns: browsing, outs: closes},
	{name: "talk", open: in("town", "D", talkingTo("Gravedigger")), box: "Gravedigger", turns: []way{tabMore}, outs: closes},
	{name: "shop", open: in("town", "S", talkingTo("Smith")), box: "Smith", spares: "closes", turns: []way{tabMore}, outs: escapes},
	{name: "question", open: inTown(asked), box: "The Reverend", spares: "Second Coroner", turns: []way{tabMore}, outs: escapes},
	{name: "question in a party", open: inTown(inParty, asked), box: "The Reverend", spares: "Second Coroner", turns: []way{tabMore}, outs: escapes},
	{name: "talents", open: inTown(veteran), keys: "t", box: "Talents", turns: []way{tabMore}, outs: []way{{hint: "t closes", keys: "t"}}},
	{name: "talent to pick", open: inTown(veteran, offered("talent", "mage")), keys: "t", box: "Pick a talent", turns: []way{tabMore}, outs: []way{{hint: "t closes", keys: "t"}}},
	{name: "journal", open: inTown(veteran), keys: "n", box: "Journal", turns: chooses, outs: closes},
	{name: "map", open: inTown(inParty), keys: "m", says: "Emberwick exit goal", outs: []way{{hint: "Any key closes", keys: "⎋", then: "help"}}},
	{name: "ending", open: inTown(veteran, storyEnds), box: "The End", turns: []way{{hint: "Enter for more", keys: "⏎"}}, outs: []way{{hint: "Enter plays on", keys: "⏎"}, {hint: "Esc", keys: "⎋"}}},

	{name: "watch list", open: atWatchList, box: "Watch", turns: chooses, outs: []way{{hint: "Esc leave", keys: "⎋"}}},
	{name: "watching", open: watching, says: "Watching", outs: []way{{hint: "Esc list", keys: "⎋", then: "─ Watch"}}},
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
	{name: "playtest", open: playtesting, outs: []way{{hint: "Ctrl+P back", keys: "^P", then: "Back from"}}},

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
