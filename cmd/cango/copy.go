package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/cango/cango/server"
)

func copyCommand() *cobra.Command {
	var url string
	cmd := &cobra.Command{
		Use:   "copy --db URL",
		Short: "Copy a stopped server's world into PostgreSQL",
		Long:  "Copy a stopped server's world and keys from --data into an empty PostgreSQL\ndatabase.",
		Args:  needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if url = cmp.Or(url, os.Getenv("CANGO_DB")); url == "" {
				return usagef("give the database with --db or CANGO_DB")
			}
			characters, err := server.CopyToPostgres(cmd.Context(), dataDir(cmd), url)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Copied the accounts, the bans and the server's keys. Characters: %d.\n", characters)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&url, "db", "", "PostgreSQL `URL`")
	return cmd
}
