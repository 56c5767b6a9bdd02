package cluster

import (
	"cmp"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
)

// WantNoNodes fails if any node of a cluster runs. It is for one that is about to upgrade the saves.
func WantNoNodes(url string, key ed25519.PrivateKey) error {
	conn, err := dialNATS(url)
	if err != nil {
		return err
	}
	defer conn.Close()
	reply, err := conn.Request(prefixOf(key)+".questions", encode(question{}), callTimeout)
	if errors.Is(err, nats.ErrNoResponders) {
		return nil
	}
	who := "but does not answer"
	if a := new(member); err == nil && json.Unmarshal(reply.Data, a) == nil {
		who = fmt.Sprintf("%s (%s)", a.ID, cmp.Or(a.Addr, "doors only"))
	}
	return fmt.Errorf("a node of an older cango is running, %s. Stop every node first", who)
}
