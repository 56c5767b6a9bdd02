// Package servicetest finds PostgreSQL and NATS for the tests that need them.
// Without them those tests skip, so that the rest need only Go.
package servicetest

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// The variables, which scripts/with-services.sh sets.
const (
	// postgresVariable is the URL of a user who may create databases.
	postgresVariable = "CANGO_TEST_POSTGRES"
	// natsVariable is the path of a nats-server binary.
	natsVariable = "CANGO_TEST_NATS_SERVER"
	// bouncerVariable is the path of a pgbouncer binary, which only .ci/run insists on.
	bouncerVariable = "CANGO_TEST_PGBOUNCER"
	// requiredVariable, if set, fails a test that would otherwise skip.
	requiredVariable = "CANGO_TEST_REQUIRE_SERVICES"
)

func need(t testing.TB, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	switch {
	case value == "" && os.Getenv(requiredVariable) != "":
		t.Fatalf("%s is set, but %s is not", requiredVariable, variable)
	case value == "":
		t.Skipf("needs %s; run it under scripts/with-services.sh", variable)
	}
	return value
}

// NATSServer returns the path of the nats-server binary.
func NATSServer(t testing.TB) string {
	t.Helper()
	return need(t, natsVariable)
}

// PgBouncer returns the path of the pgbouncer binary.
func PgBouncer(t testing.TB) string {
	t.Helper()
	path := os.Getenv(bouncerVariable)
	if path == "" {
		t.Skip("needs PgBouncer; install it, and run under scripts/with-services.sh")
	}
	return path
}

// Postgres returns the URL of a new, empty database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	admin := need(t, postgresVariable)
	own, err := url.Parse(admin)
	if err != nil {
		t.Fatalf("%s must be a postgres:// URL", postgresVariable)
	}
	name := "cango_test_" + strings.ToLower(rand.Text())
	Execute(t, admin, `CREATE DATABASE `+name)
	t.Cleanup(func() { Execute(t, admin, `DROP DATABASE `+name+` WITH (FORCE)`) })
	own.Path = name
	return own.String()
}

// Execute runs one statement in a database.
func Execute(t testing.TB, url, statement string) {
	t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err == nil {
		_, err = conn.Exec(ctx, statement)
		err = errors.Join(err, conn.Close(ctx))
	}
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
