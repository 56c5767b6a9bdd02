package main

import (
	"fmt"
	"strings"

	"github.com/cango/cango/cmd/cango/internal/settings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/admin"
)

const whoHelp = "WHO is a character's name (for its whole account), a key's fingerprint or\n" +
	"public key, an address, or a prefix such as 192.0.2.0/24."

func adminCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "admin",
		Short: "Operate the running server that uses the same --data",
		Long:  "Operate the running server that uses the same --data.\n\n" + whoHelp,
		Args:  onlySubcommands,
		RunE:  func(*cobra.Command, []string) error { return usagef("admin needs a command, such as status or who") },
	}
	cmd.AddCommand(
		adminRequest("status", "Show health, players, rooms and unsaved work"),
		adminRequest("who", "List the players, with their addresses and keys"),
		adminRequest("say TEXT...", "Announce something to every player"),
		adminRequest("kick NAME [REASON...]", "End a player's connection"),
		adminRequest("mute WHO [REASON...]", "Keep someone from chatting"),
		adminRequest("unmute WHO", "Lift a mute"),
		adminRequest("ban WHO [REASON...]", "Keep someone out"),
		adminRequest("unban WHO", "Lift a ban"),
		adminRequest("reports [NUMBER]", "List the open reports, or show one with what was said"),
		adminRequest("close NUMBER [REASON...]", "Close a report"),
		adminRequest("tp NAME TO [REASON...]", "Take a player to another", "bring"),
		adminRequest("rename NAME TO [REASON...]", "Change a character's name"),
		adminRequest("allow WHO [REASON...]", "Let someone into a private server"),
		adminRequest("disallow WHO", "Stop letting someone into a private server"),
		adminRequest("role WHO builder|moderator|admin|none", "Give an account a role; an admin has the other two"),
		adminRequest("list", "List the bans, mutes, allowed keys and roles"),
		copyCommand(),
		adminFile("backup FILE", "Write the live saves and the keys to a .tar.gz", "Backed up to %s.\n",
			func(cmd *cobra.Command, file string) error { return admin.Backup(cmd.Context(), dataDir(cmd), file) }),
		adminFile("restore FILE", "Unpack a backup into a data folder that has no saves yet", "Restored %s.\n",
			func(cmd *cobra.Command, file string) error { return admin.Restore(file, dataDir(cmd)) }),
	)
	return cmd
}

// adminRequest returns a command that the server carries out. Its arguments are as use shows them.
func adminRequest(use, short string, aliases ...string) *cobra.Command {
	words := strings.Fields(use)
	r := admin.Request{Verb: words[0]}
	cmd := &cobra.Command{Use: use, Aliases: aliases, Short: short, Args: needs(len(words) - 1)}
	if strings.Contains(use, "...") {
		cmd.Args = needsSome
	}
	if strings.HasSuffix(use, "[NUMBER]") {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return needs(min(len(args), 1))(cmd, args) }
	}
	if strings.Contains(use, "WHO") {
		cmd.Long = short + ".\n\n" + whoHelp
	}
	timed := strings.HasSuffix(use, "WHO [REASON...]")
	if timed {
		cmd.Long += "\n\nA time straight after WHO, such as 2h or 7d, is the same as --for."
		settings.DurationVar(cmd.Flags(), &r.For, "for", 0, "how long it lasts, such as 2h or 7d (default: for ever)")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if r.For < 0 {
			return usagef("--for cannot be negative")
		}
		if len(args) > 0 && r.Verb != "say" {
			r.Target, args = args[0], args[1:]
		}
		if strings.Contains(use, " TO ") {
			if len(args) == 0 {
				return usagef("%s needs two names: cango admin %s", r.Verb, use)
			}
			r.To, args = args[0], args[1:]
		}
		r.Text = strings.Join(args, " ")
		if timed {
			if err := r.TakeTime(); err != nil {
				return usageError{err}
			}
		}
		return admin.Call(cmd.Context(), dataDir(cmd), r, cmd.OutOrStdout())
	}
	return cmd
}

func adminFile(use, short, done string, do func(cmd *cobra.Command, file string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: needs(1), RunE: func(cmd *cobra.Command, args []string) error {
		if err := do(cmd, args[0]); err != nil {
			return err
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), done, args[0])
		return err
	}}
}
