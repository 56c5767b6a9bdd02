package sim

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"

	"modernc.org/sqlite"

	"github.com/cango/cango/internal/rules"
)

var errAway = errors.New("the database is away")

// database is one node's way to the simulation's one SQLite database, which is real.
type database struct {
	*sql.DB
	sim *simulation
	// While any outage lasts, every statement fails. Otherwise one in flaky does, and half of
	// those have been carried out all the same. 0 is none.
	outages, flaky int
	// renewedAt is when the node last renewed its lease.
	renewedAt rules.Millis
	// statements counts those that were tried.
	statements int
}

// sqliteConn is what database/sql uses of a connection.
type sqliteConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
}

func (s *simulation) openDatabase() *database {
	if s.sqlite == nil {
		conn, err := new(sqlite.Driver).Open(":memory:")
		s.must(err)
		s.sqlite = conn.(sqliteConn)
		s.t.Cleanup(func() { _ = conn.Close() })
	}
	d := &database{sim: s}
	d.DB = sql.OpenDB(unreliable{s.sqlite, d})
	s.t.Cleanup(func() { _ = d.Close() })
	return d
}

// count runs a query for one number. Its arguments are any, as database/sql's are.
func (s *simulation) count(query string, args ...any) (n int) {
	s.must(s.auditor.QueryRow(query, args...).Scan(&n))
	return n
}

func (d *database) cutFor(span rules.Millis) {
	d.outages++
	d.sim.after(span, func() { d.outages-- })
}

// lease is how long docs/cluster.md says that a node keeps its characters after it last reached the database.
const lease = 7000

// auditLease fails if a statement ends a node's lease early.
func (d *database) auditLease(query string, args []driver.NamedValue, result driver.Result) {
	s := d.sim
	if strings.HasPrefix(query, "INSERT INTO nodes") {
		d.renewedAt = s.now
	} else if strings.HasPrefix(query, "DELETE FROM nodes") {
		other := s.nodes[args[0].Value.(int64)-1].database
		if ended, _ := result.RowsAffected(); ended > 0 && s.now-other.renewedAt < lease {
			s.failf("a lease was ended %d ms after it was renewed", s.now-other.renewedAt)
		}
	}
}

// try carries out a statement, or not, and says that it did, or not.
func (d *database) try(do func() error) error {
	d.statements++
	fails := d.flaky > 0 && d.sim.oneIn(d.flaky)
	if d.outages > 0 || fails && d.sim.oneIn(2) {
		return errAway
	}
	if err := do(); err != nil || !fails {
		return err
	}
	return errAway
}

// unreliable is a driver's connector, and also its connection.
type unreliable struct {
	sqliteConn
	database *database
}

func (u unreliable) Connect(context.Context) (driver.Conn, error) { return u, nil }
func (unreliable) Driver() driver.Driver                          { return nil }
func (unreliable) Close() error                                   { return nil }

func (u unreliable) ExecContext(_ context.Context, query string, args []driver.NamedValue) (result driver.Result, err error) {
	err = u.database.try(func() error {
		result, err = u.sqliteConn.ExecContext(context.Background(), query, args)
		u.database.auditLease(query, args, result)
		return err
	})
	return result, err
}

func (u unreliable) QueryContext(_ context.Context, query string, args []driver.NamedValue) (rows driver.Rows, err error) {
	err = u.database.try(func() error {
		rows, err = u.sqliteConn.QueryContext(context.Background(), query, args)
		return err
	})
	if err != nil && rows != nil {
		return nil, errors.Join(err, rows.Close())
	}
	return rows, err
}

func (u unreliable) BeginTx(context.Context, driver.TxOptions) (driver.Tx, error) {
	return u, u.run("BEGIN")
}

func (u unreliable) Commit() error {
	err := u.database.try(func() error { return u.run("COMMIT") })
	if err != nil {
		_ = u.Rollback() // there is nothing to roll back if only the answer was lost
	}
	return err
}

func (u unreliable) Rollback() error { return u.run("ROLLBACK") }

func (u unreliable) run(statement string) error {
	_, err := u.sqliteConn.ExecContext(context.Background(), statement, nil)
	return err
}
