package draft

import (
	"errors"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/maps"
)

// Change gives some keys of a table new values. A table that is missing is made.
type Change struct {
	Table Path
	Pairs []Pair
}

// Mistake is the error for a change that the map parser would not accept.
type Mistake struct {
	// Key is the one that is wrong, if that is known.
	Key, Text string
}

func (m *Mistake) Error() string { return m.Text }

// Write makes all of the changes or none, and leaves the rest of the front matter as it is.
func (d *Draft) Write(changes ...Change) error {
	o, err := d.outline()
	for _, c := range changes {
		if err == nil {
			o, err = o.changed(c)
		}
	}
	if err != nil {
		return err
	}
	return d.adopt(o)
}

// Remove takes a table out of the front matter, with all that is in it but comments.
func (d *Draft) Remove(table Path) error {
	o, err := d.outline()
	if err == nil {
		o, err = newOutline(o.withoutTable(table))
	}
	if err != nil {
		return err
	}
	return d.adopt(o)
}

// adopt makes o the front matter, unless it has a mistake that the present one has not.
func (d *Draft) adopt(o *outline) error {
	old := d.frontText()
	if o.text == old {
		return nil
	}
	if found := mistakesIn(o.text); len(found) > 0 {
		known := mistakesIn(old)
		for _, f := range found {
			// Mending one mistake can bring to light another that was there.
			if len(found) > len(known) && !slices.ContainsFunc(known, func(k maps.Finding) bool { return k.Text == f.Text }) {
				return &Mistake{o.keyAt(f.Line-2, f.Column-1), f.Text}
			}
		}
	}
	d.setFrontText(o.text)
	return nil
}

func fenced(front string) string { return maptext.Fence + "\n" + front + maptext.Fence + "\n" }

func mistakesIn(front string) []maps.Finding {
	_, err := maps.Parse("", strings.NewReader(fenced(front)+".@"))
	if mistakes, ok := errors.AsType[*maps.ParseError](err); ok {
		return slices.DeleteFunc(mistakes.Findings, func(f maps.Finding) bool { return f.Code == "no-floor" })
	}
	return nil
}

// setFrontText replaces those lines of the front matter that differ from text.
func (d *Draft) setFrontText(text string) {
	if d.opening == none {
		d.ReplaceLines(0, 0, maptext.Fence, maptext.Fence)
	}
	texts := strings.Split(text, "\n")
	texts = texts[:len(texts)-1]
	i, end := d.opening+1, d.closing
	for i < end && len(texts) > 0 && d.Line(i) == texts[0] {
		i, texts = i+1, texts[1:]
	}
	for i < end && len(texts) > 0 && d.Line(end-1) == texts[len(texts)-1] {
		end, texts = end-1, texts[:len(texts)-1]
	}
	d.ReplaceLines(i, end-i, texts...)
}
