#!/usr/bin/env bash
# Makes docs/cango.png: the real screen of one of three players who fight the
# golem of Whisperwood on a loopback server. Needs tmux and the DejaVu fonts.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${1:-docs/cango.png}
export LANG=C.UTF-8

work=$(mktemp -d)
pids=()
terminal() { tmux -u -S "$work/tmux" -f /dev/null "$@"; }
finish() {
	terminal kill-server 2>/dev/null || true
	kill "${pids[@]}" 2>/dev/null || true
	wait
	rm -rf "$work"
}
trap finish EXIT

# await COMMAND... repeats the command until it succeeds, for about 20 s.
await() {
	for _ in $(seq 400); do
		"$@" && return
		sleep 0.05
	done
	echo "picture.sh: gave up waiting for: $*" >&2
	exit 1
}

# shows TEXT... saves the screen, and succeeds if every text is on it.
shows() {
	terminal capture-pane -e -p -N >"$work/screen"
	for text; do grep -qF -- "$text" "$work/screen" || return 1; done
}

# companion NAME CLASS LINE COMMAND... starts a bot, and returns once it has
# played the commands. When the fight is called it says the line, and attacks.
companion() {
	local name=$1 class=$2 line=$3
	shift 3
	{
		printf '%s\n' "$@" "say in place"
		await test -e "$work/fight"
		printf '%s\n' "say $line" "wait 500"
		for _ in $(seq 30); do echo attack; done
	} | "$work/cango" bot "$address" --data "$work/$name" --name "$name" --class "$class" &>"$work/$name.log" &
	pids+=($!)
	await grep -qs "in place" "$work/$name.log"
}

go build -o "$work" ./cmd/cango ./scripts/picture

# The built-in world, but starting west of the golem, with that as the goal.
"$work/cango" map export "$work/world" >/dev/null 2>&1
sed '/^start = true/d' maps/world/town.map >"$work/world/town.map"
sed -e 's/^theme = .*/&\nstart = true/' -e 's/,\(,,,,,,\.\.g\)/@\1/' maps/world/forest.map >"$work/world/forest.map"
cat >"$work/rules.toml" <<'TOML'
[[story.quest]]
id = "golem"
goal = "Fell the Stone Golem: step off the marks"
room = "forest"
kill = "golem"
count = 1
sets = "me.home" # which the town waits for
TOML

"$work/cango" serve --data "$work/server" --maps "$work/world" --rules "$work/rules.toml" \
	--tcp 127.0.0.1:0 --ssh off --stop-warning 0s >"$work/ready" 2>"$work/server.log" &
pids+=($!)
await grep -qs '^ready' "$work/ready"
address=$(sed 's/.*tcp=\([^ ]*\).*/\1/' "$work/ready")

companion robin archer "get clear when the ground turns red!" "move left" "move left" "move left" "move left" "turn right"
companion merlin mage "you go first, ann. We are right behind you" "move down" "move down" "move right" "turn right"

terminal new-session -d -x 110 -y 30 env -u NO_COLOR -u TMUX TERM=xterm-256color COLORTERM=truecolor \
	"$work/cango" play "$address" --data "$work/ann" --name ann --class knight
await shows "Who goes there?"
terminal send-keys Enter
await shows "Level 1 knight"
touch "$work/fight"
await shows "merlin:" "robin:"
terminal send-keys D
await shows "××" "/500" "→"
"$work/picture" -size 16 -o "$out" <"$work/screen"
