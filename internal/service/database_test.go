package service

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// This file is the shop's database.

// startDatabase serves numbers over lines of text. A write takes effect at its connection's COMMIT.
func startDatabase(t *testing.T) (addr string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	var mu sync.Mutex
	data := map[string]int{"stock": 20}
	serve := func(conn net.Conn) {
		defer conn.Close()
		set, added := map[string]int{}, map[string]int{}
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			var verb, name string
			var value int
			_, _ = fmt.Sscan(lines.Text(), &verb, &name, &value)
			mu.Lock()
			switch verb {
			case "RESET":
				data = map[string]int{"stock": 20}
			case "SELECT":
				value = data[name]
			case "UPDATE":
				set[name] = value
			case "INSERT":
				added[name] += value
			case "COMMIT":
				maps.Copy(data, set)
				for name, value := range added {
					data[name] += value
				}
				clear(set)
				clear(added)
			}
			mu.Unlock()
			fmt.Fprintln(conn, value)
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serve(conn)
		}
	}()
	return listener.Addr().String()
}

type database struct{ net.Conn }

func dialDatabase() database { return dial(os.Getenv("LOCKLAB_VIA")) }

func dial(addr string) database {
	conn, err := net.Dial("tcp", addr)
	must(err)
	return database{conn}
}

func (db database) ask(statement ...any) (value int) {
	fmt.Fprintln(db, statement...)
	_, _ = fmt.Fscanln(db, &value)
	return value
}
