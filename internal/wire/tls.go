package wire

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"math/big"
	"time"
)

// TLS returns the settings for either end of a connection. Each end proves an
// Ed25519 key with a self-signed certificate, and trust judges the other's key:
// there is no certificate authority, as in SSH.
func TLS(key ed25519.PrivateKey, trust func(ed25519.PublicKey) error) (*tls.Config, error) {
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "cango"}, // Java refuses a certificate with no issuer
		NotBefore:    time.Unix(0, 0),
		NotAfter:     time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		Certificates:           []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		ClientAuth:             tls.RequireAnyClientCert,
		SessionTicketsDisabled: true,
		InsecureSkipVerify:     true, // VerifyConnection takes its place
		VerifyConnection: func(state tls.ConnectionState) error {
			peer := PeerKey(state)
			if peer == nil {
				return errors.New("the other side has no Ed25519 key")
			}
			return trust(peer)
		},
	}, nil
}

// PeerKey returns the key of the other end, or nil if it is not an Ed25519 key.
func PeerKey(state tls.ConnectionState) ed25519.PublicKey {
	if len(state.PeerCertificates) == 0 {
		return nil
	}
	key, _ := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	return key
}
