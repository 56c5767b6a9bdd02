package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// The stages of a match, as the protocol names them.
const (
	stageWaiting   = "waiting"
	stageCountdown = "countdown"
	stageFight     = "fight"
	stageOver      = "over"
)

// maxPips is the most wins that are drawn one by one.
const maxPips = 5

// match returns the room's rounds, or nil.
func (p *play) match() *proto.Match { return p.Me.Sheet.GetMatch() }

// stageLeft returns how long the stage has to run.
func (p *play) stageLeft() rules.Millis {
	return max(p.Me.SheetAt+rules.Millis(p.match().GetLeftMs())-p.now, 0)
}

// matchChanges returns when its clock shows another second.
func (p *play) matchChanges() rules.Millis {
	if left := p.stageLeft(); left > 0 {
		return p.now + untilNextSecond(left)
	}
	return never
}

// outOfRound reports whether MyPlayer is dead until the next.
func (p *play) outOfRound() bool {
	return p.match().GetStage() == stageFight && p.Me.Body.Doing == rules.Dead
}

func (p *play) isMine(s *proto.Score) bool { return s.GetName() == p.Me.Name }

// matchLine returns the round, its time and the scores, or "" if no match is on. With
// many entrants it has only the leader's and MyPlayer's.
func (p *play) matchLine() string {
	m := p.match()
	if len(m.GetScores()) == 0 {
		return ""
	}
	line := fmt.Sprint("Round ", m.GetRound())
	if m.GetStage() == stageFight {
		line += " " + seconds(p.stageLeft())
	}
	const few = 3
	standing := 0
	for i, s := range m.GetScores() {
		mark := "†"
		if s.GetStanding() {
			mark, standing = "", standing+1
		}
		if i == 0 || p.isMine(s) || len(m.GetScores()) <= few {
			name := s.GetName()
			if p.layout.panel.W == 0 {
				name = ansi.Truncate(name, edgeName, "…")
			}
			line += fmt.Sprintf("  %s%s %d", mark, name, s.GetWins())
		}
	}
	if len(m.GetScores()) > few {
		line += fmt.Sprintf("  %d standing", standing)
	}
	return line
}

// splitScores returns as much of that line as fits a width, and the rest. It parts no name from its score.
func splitScores(line string, width int) (first, rest string) {
	at := strings.LastIndex(ansi.Truncate(line, width+2, ""), "  ")
	if at < 0 {
		return "", line
	}
	return line[:at], line[at+2:]
}

func (p *play) matchRibbon() ribbon {
	switch m := p.match(); {
	case m.GetStage() == stageWaiting:
		return ribbon{text: "Waiting for a second player. It takes two.", short: "Waiting for a second player.", style: quietRibbon}
	case m.GetStage() == stageOver:
		return ribbon{text: "★ " + m.GetWinner() + " wins the match ★", short: m.GetWinner() + " wins the match", style: art.Lit(art.Gold)}
	case m.GetStage() == stageCountdown && m.GetWinner() != "":
		return ribbon{text: fmt.Sprintf("%s took round %d.", m.GetWinner(), m.GetRound()-1), style: art.Lit(art.Green)}
	case m.GetStage() == stageCountdown:
		return ribbon{text: fmt.Sprintf("Be the last one standing. First to %d wins.", m.GetWins()), short: fmt.Sprintf("First to %d rounds wins.", m.GetWins()), style: quietRibbon}
	case p.outOfRound():
		return ribbon{text: "Slain by " + p.Me.KilledBy + ". You are back in the next round.", short: "Slain. Back in the next round.", style: direRibbon}
	case m.GetStage() == stageFight && !slices.ContainsFunc(m.GetScores(), p.isMine):
		return ribbon{text: "A round is on. Wait for the next.", style: quietRibbon}
	}
	return ribbon{}
}

// drawCountdown draws it large, on the side of the board where MyPlayer is not.
func (p *play) drawCountdown(b *screen.Buffer) {
	r, left := p.camera.inSight(), int(p.stageLeft()+999)/1000
	if p.match().GetStage() != stageCountdown || left == 0 || r.H < art.DigitHeight {
		return
	}
	middle := r.X + r.W/4
	if mine, _, _ := p.camera.place(client.SpotOf(p.Me.Body.Cell)); mine < r.X+r.W/2 {
		middle += r.W / 2
	}
	art.LargeNumber(b, middle-len(strconv.Itoa(left))*art.DigitWidth/2, r.Y+(r.H-art.DigitHeight+1)/2, left, art.Gold)
}

// drawScores lists the entrants in the panel.
func (p *play) drawScores(b *screen.Buffer, r screen.Rect) {
	m := p.match()
	for i, s := range m.GetScores()[:min(len(m.GetScores()), max(r.H, 0))] {
		score, mark, style := fmt.Sprint(s.GetWins()), "  ", art.Plain(art.White)
		if m.GetWins() <= maxPips && s.GetWins() <= m.GetWins() {
			score = strings.Repeat("★", int(s.GetWins())) + strings.Repeat("·", int(m.GetWins()-s.GetWins()))
		}
		if !s.GetStanding() {
			mark, style = "† ", art.Plain(art.Grey)
		} else if p.isMine(s) {
			style = art.Bold(art.Gold)
		}
		used := art.Right(b, r.X+r.W, r.Y+i, score, art.Plain(art.Gold))
		art.Line(b, r.X, r.Y+i, r.W-used-1, mark+s.GetName(), style)
	}
}
