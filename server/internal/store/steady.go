package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// openSteady returns one SQLite connection that lasts as long as the store. The
// driver would end a connection whose statement was cancelled, and a new one would
// not find a database that is in memory or has been deleted. So a context bounds
// only the wait for the connection; a local disk cannot be interrupted anyway.
func openSteady(source string) *sql.DB {
	db := sql.OpenDB(steadySource(source))
	db.SetMaxOpenConns(1)
	return db
}

type steadySource string

func (steadySource) Driver() driver.Driver { return new(sqlite.Driver) }

func (s steadySource) Connect(context.Context) (driver.Conn, error) {
	conn, err := s.Driver().Open(string(s))
	if err != nil {
		return nil, err
	}
	return steadyConn{conn.(sqliteConn)}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
}

type steadyConn struct{ sqliteConn }

func (c steadyConn) BeginTx(_ context.Context, options driver.TxOptions) (driver.Tx, error) {
	return c.sqliteConn.BeginTx(context.Background(), options)
}

func (c steadyConn) ExecContext(_ context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return c.sqliteConn.ExecContext(context.Background(), query, args)
}

func (c steadyConn) QueryContext(_ context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return c.sqliteConn.QueryContext(context.Background(), query, args)
}

// With these two, database/sql keeps a connection whose transaction it has rolled back.
func (steadyConn) ResetSession(context.Context) error { return nil }
func (steadyConn) IsValid() bool                      { return true }
