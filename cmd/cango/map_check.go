package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/cango/cango/maps"
)

func mapCheckCommand() *cobra.Command {
	var asJSON bool
	var rulesPath string
	cmd := &cobra.Command{
		Use:   "check PATH",
		Short: "Check a map, or a folder or a .zip as one world",
		Long:  "Check a map, or a folder or a .zip as one world.\nThe exit status is 1 if there is an error; warnings do not change it.",
		Args:  needs(1),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON for each map")
	cmd.Flags().StringVar(&rulesPath, "rules", "", "judge by this rules `file`, laid over the built-in rules")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		checker := maps.Checker{RulesFile: rulesPath}
		if checker.Rules, err = readRules(cmd, rulesPath, args[0]); err != nil {
			return err
		}
		reports, err := checker.Check(args[0])
		if err != nil {
			return err
		}
		show := printFindings
		if asJSON {
			show = printMapJSON
		}
		var verdict error
		for _, report := range reports {
			if err := show(cmd.OutOrStdout(), report); err != nil {
				return err
			}
			if report.Err() != nil {
				verdict = errReported
			}
		}
		return verdict
	}
	return cmd
}

func printFindings(w io.Writer, report maps.Report) error {
	for _, finding := range report.Findings {
		if _, err := fmt.Fprintln(w, finding); err != nil {
			return err
		}
	}
	return nil
}

type mapJSON struct {
	File     string        `json:"file"`
	Width    int           `json:"width"`
	Height   int           `json:"height"`
	Walkable int           `json:"walkable"`
	Regions  int           `json:"regions"`
	Errors   []findingJSON `json:"errors"`
	Warnings []findingJSON `json:"warnings"`
}

type findingJSON struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Code   string `json:"code"`
	Text   string `json:"text"`
}

func printMapJSON(w io.Writer, report maps.Report) error {
	line := mapJSON{
		File: report.File, Walkable: report.Walkable, Regions: report.Regions,
		Errors: []findingJSON{}, Warnings: []findingJSON{}, // [], not null
	}
	if m := report.Map; m != nil {
		line.Width, line.Height = m.Grid.Width(), m.Grid.Height()
	}
	for _, f := range report.Findings {
		list := &line.Errors
		if f.Warning {
			list = &line.Warnings
		}
		*list = append(*list, findingJSON{f.Line, f.Column, f.Code, f.Text})
	}
	return json.NewEncoder(w).Encode(line)
}
