// Package postgres runs a PostgreSQL server of its own, for tests and examples.
package postgres

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/locklab/internal/real/proc"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
)

var errMissing = errors.New("PostgreSQL is not installed: initdb is not on the PATH")

// A Server listens on loopback. It has the database "postgres", and the user "shop" needs no password.
type Server struct {
	Port string
	Bin  string // the folder of its programs, such as psql

	dir     string
	process *exec.Cmd
}

// Start makes a database in a temporary folder, and returns when it accepts queries.
func Start() (_ *Server, err error) {
	s := new(Server)
	if s.Bin, err = findPrograms(); err != nil {
		return nil, err
	}
	if s.Port, err = redistest.FreePort(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "locklab-postgres-"); err != nil {
		return nil, err
	}
	if err := s.start(); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

// ForTest starts a server that stops when the test ends.
func ForTest(t testing.TB) *Server {
	long.InRealTime(t)
	s, err := Start()
	if errors.Is(err, errMissing) {
		redistest.Missing(t, "PostgreSQL")
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return s
}

func findPrograms() (dir string, _ error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 { // Debian keeps it off the PATH
		return filepath.Dir(found[0]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		return "", errMissing
	}
	return filepath.Dir(initdb), nil
}

func (s *Server) start() error {
	initdb := s.command("initdb", "--no-sync", "--auth=trust", "--username=shop", "--locale=C", "-E", "UTF8", s.dir)
	server := s.command("postgres", "-D", s.dir, "-h", "127.0.0.1", "-p", s.Port, "-k", "", "-F")
	if err := avoidRoot(s.dir, initdb, server); err != nil {
		return err
	}
	if out, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	proc.DieWithParent(server)
	if err := server.Start(); err != nil {
		return err
	}
	s.process = server
	for began := time.Now(); s.Psql("-c", "SELECT 1").Run() != nil; time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			return errors.New("PostgreSQL did not start within a minute")
		}
	}
	return nil
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.Bin, name), args...)
	cmd.Dir = s.dir
	return cmd
}

// Addr returns the server's host:port.
func (s *Server) Addr() string { return "127.0.0.1:" + s.Port }

// Env returns the variables that lead psql to the server.
func (s *Server) Env() []string {
	return []string{"PGHOST=127.0.0.1", "PGPORT=" + s.Port, "PGUSER=shop", "PGDATABASE=postgres"}
}

// Psql returns a command that runs psql on the server, and prints bare values.
func (s *Server) Psql(args ...string) *exec.Cmd {
	cmd := s.command("psql", append([]string{"-XAt"}, args...)...)
	cmd.Env = append(os.Environ(), s.Env()...)
	return cmd
}

// Stop ends the server, and removes its data.
func (s *Server) Stop() {
	if s.process != nil {
		if s.process.Process.Signal(os.Interrupt) != nil { // which Windows lacks
			_ = s.process.Process.Kill()
		}
		_ = s.process.Wait()
	}
	_ = os.RemoveAll(s.dir)
}
