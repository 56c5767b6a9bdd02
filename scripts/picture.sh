#!/usr/bin/env bash
# Makes docs/cango.png: the real screen of one of a party of three who fight the
# Bone King on a loopback server. Needs tmux and the DejaVu fonts.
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
	cat "$work/screen" >&2
	exit 1
}

# shows TEXT... saves the screen, and succeeds if every text is on it.
shows() {
	terminal capture-pane -e -p -N >"$work/screen"
	for text; do grep -qF -- "$text" "$work/screen" || return 1; done
}

# companion NAME CLASS CELL DIR LINE starts a bot, and has ann invite it. When the
# fight is called it walks to that cell, turns, says the line, and attacks.
companion() {
	{
		printf '%s\n' "wait 300" "choose 1" "choose 1" "choose 1" "choose 1" "say here"
		await test -e "$work/$1.invited"
		echo "say /accept"
		await test -e "$work/fight"
		printf '%s\n' "goto $3" "turn $4" "say /p $5"
		for _ in $(seq 60); do echo attack; done
	} | "$work/cango" bot "$address" --data "$work/$1" --name "$1" --class "$2" &>"$work/$1.log" &
	pids+=($!)
	await grep -qs '"here"' "$work/$1.log"
	terminal send-keys "/invite $1" Enter
	await shows "invited $1"
	touch "$work/$1.invited"
}

go build -o "$work" ./cmd/cango ./scripts/picture

# The built-in world, but starting on the King's bridge at level 12, with him as the goal.
"$work/cango" map export "$work/world" >/dev/null 2>&1
sed '/^start = true/d' maps/world/town.map >"$work/world/town.map"
sed -e 's/^theme = .*/&\nstart = true/' -e 's/^\( *#*i:\):\(:i########\)$/\1@\2/' \
	-e 's/^"M" = .*/&\n[[on]]\nwhen = "level 1"\nonce = true\nxp = 27000/' maps/world/throne.map >"$work/world/throne.map"
cat >"$work/rules.toml" <<'TOML'
[[story.quest]]
id = "king"
goal = "End the Bone King"
room = "throne"
kill = "king"
count = 1
sets = ["me.home", "me.inquiring"] # which other rooms wait for
TOML

"$work/cango" serve --data "$work/server" --maps "$work/world" --rules "$work/rules.toml" \
	--tcp 127.0.0.1:0 --ssh off --stop-warning 0s >"$work/ready" 2>"$work/server.log" &
pids+=($!)
await grep -qs '^ready' "$work/ready"
address=$(sed 's/.*tcp=\([^ ]*\).*/\1/' "$work/ready")

terminal new-session -d -x 110 -y 30 env -u NO_COLOR -u TMUX TERM=xterm-256color COLORTERM=truecolor \
	"$work/cango" play "$address" --data "$work/ann" --name ann --class knight
await shows "Who goes there?"
terminal send-keys Enter
await shows "Level 12 knight"
terminal send-keys t
for talent in Vortex Juggernaut "War Cry" Cyclone; do
	await shows "Pick a talent" "$talent"
	sleep 0.5 # a new offer takes no keys at first
	terminal send-keys 1
done
companion robin archer "11 11" right "get clear when the ground turns red!"
companion merlin mage "23 10" left "you go first, ann. We are right behind you"
touch "$work/fight"
for _ in $(seq 13); do
	terminal send-keys w
	sleep 0.15
done
await shows "merlin:" "robin:"
sleep 1.5
await shows "××"
"$work/picture" -size 16 -o "$out" <"$work/screen"
