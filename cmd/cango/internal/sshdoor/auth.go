package sshdoor

import (
	"errors"
	"net"

	"golang.org/x/crypto/ssh"
)

// provedKey names the fingerprint in a connection's permissions. takeKey runs for
// every key that is merely offered, but the connection is given the permissions of the one that was proved.
const provedKey = "key"

// maxAuthTries is more keys than an agent holds.
const maxAuthTries = 32

// Gate reports whether a visitor who has proved a key should be asked for another first.
type Gate func(user, key string, addr net.Addr) (askAgain bool)

func takeKey(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key // which outlasts its certificates
	}
	// Whether a security key wants a touch is its owner's choice.
	return &ssh.Permissions{Extensions: map[string]string{provedKey: ssh.FingerprintSHA256(key), "no-touch-required": ""}}, nil
}

func admitGuest(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
	return &ssh.Permissions{}, nil
}

func (g Gate) passesOver(conn ssh.ConnMetadata, p *ssh.Permissions) bool {
	return g != nil && g(plain(conn.User(), maxUser), p.Extensions[provedKey], conn.RemoteAddr())
}

// admitKey lets in a proved key, or has the client offer its others. A client never says which is its
// last, so one that has no better comes in by the guests' dialogue, and is then known by this one.
func (g Gate) admitKey(conn ssh.ConnMetadata, _ ssh.PublicKey, proved *ssh.Permissions, _ string) (*ssh.Permissions, error) {
	if !g.passesOver(conn, proved) {
		return proved, nil
	}
	if early, ok := conn.(ssh.ServerPreAuthConn); ok { // for a client that has the dialogue turned off
		_ = early.SendAuthBanner("This server is private, and has not allowed your key " + proved.Extensions[provedKey] + ". Trying any others.\n")
	}
	return nil, &ssh.PartialSuccessError{Next: ssh.ServerAuthCallbacks{
		PublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			offered, err := takeKey(conn, key)
			if g.passesOver(conn, offered) {
				return nil, errors.New("not an allowed key")
			}
			return offered, err
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			return proved, nil
		},
	}}
}
