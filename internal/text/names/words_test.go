package names

import (
	"strings"
	"testing"
)

func TestNamesThatLookAlike(t *testing.T) {
	t.Parallel()
	for want, pairs := range map[bool]string{
		true:  "coco:сосо COCO:сосо coco:СОСО bob:ВОВ Tom:Том Ian:lan alice:AIice Mia:mia Amy:Arny bob:b0b Isa:іѕа ANN:ΑΝΝ ann:ᴀɴɴ カ:力",
		false: "Elia:Ella zoe:zoë ann:anne ann:ann2 Оля:Olya bot1:bot7",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			a, b, _ := strings.Cut(pair, ":")
			if got := Alike(a, b) && Look(a) == Look(b); got != want {
				t.Errorf("%s and %s are alike: %v", a, b, got)
			}
		}
	}
}

func TestWordsInNames(t *testing.T) {
	t.Parallel()
	words, err := NewWords([]string{"Porn", "ass", "=hell", "old goat", "дурак", "바보", "cunt", "!Scunthorpe", "", "***"})
	if err != nil {
		t.Fatal(err)
	}
	for want, names := range map[string]string{
		"staff": `admin Server MODERATOR Admin2 the_admin xXadminXx a-d-m-i-n 4dm1n adrnin admln ádmin ᴀᴅᴍɪɴ Mod ModAnn ann_mod m0d GMBob
			SYSTEM ѕуѕтем НОЅТ ΗΟЅΤ 민수mod mod민수`,
		"refuses": "pornstar P0RN ass BigAss a55 Hell_1 OldGoat ДУРАК99 나는바보다",
		"":        "ann badminton Padmini observer modest Flagstaff ghost root wanderer pomelo Cassandra Michelle Scunthorpe Оля 민수 _",
	} {
		for name := range strings.FieldsSeq(names) {
			if err := words.Check(name); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v; want %q", name, err, want)
			}
		}
	}
	if _, err := NewWords(make([]string, maxWords+1)); err == nil {
		t.Error("a list past the limit was taken")
	}
}
