package redisaddr_test

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/locklab/internal/real/redisaddr"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secret = "hunter2"

// refused checks what holds for every server that Open turns down.
func refused(t *testing.T, addr, want string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	_, err := redisaddr.Open(ctx, addr)
	require.ErrorContains(t, err, want)
	assert.NotErrorIs(t, err, redisaddr.ErrMalformed)
	assert.NotContains(t, err.Error(), secret)
	assert.NotContains(t, err.Error(), "\n")
}

// listen serves each connection with handle, and then closes it.
func listen(t *testing.T, handle func(net.Conn)) net.Listener {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			handle(conn)
			_ = conn.Close()
		}
	}()
	return l
}

func TestMalformed(t *testing.T) {
	own := miniredis.RunT(t).Addr()
	for addr, want := range map[string]string{
		"":                                 "want host:port",
		"hunter2":                          "want host:port",
		"ann:hunter2":                      "want host:port",
		"ann:hunter2@OWN":                  "want host:port",
		"redis:/ann:hunter2@OWN":           "want host:port",
		"redis://ann:hunter2":              "want host:port",
		"redis://ann:hunter2 @OWN":         "want host:port",
		"redis://ann:hunter2\n@OWN":        "want host:port",
		"redis://ann:hunter2/x@OWN":        "%2F",
		"redis://ann:12#hunter2@OWN":       "%23",
		"redis://ann:12?hunter2@OWN":       "%3F",
		"redis://ann:%hunter2@OWN":         "%25",
		"http://ann:hunter2@OWN":           "redis:// or rediss://",
		"redis://ann:hunter2@:0":           "host is missing",
		"127.0.0.1:0":                      "port",
		"127.0.0.1:65536":                  "port",
		"redis://OWN/hunter2":              "database",
		"redis://OWN/-1":                   "database",
		"redis://OWN?dial_timeout=hunter2": "options",
	} {
		_, err := redisaddr.Open(t.Context(), strings.ReplaceAll(addr, "OWN", own))
		require.ErrorIs(t, err, redisaddr.ErrMalformed, addr)
		assert.ErrorContains(t, err, want, addr)
		assert.NotContains(t, err.Error(), secret, addr)
	}
}

func TestUnreachable(t *testing.T) {
	long.InRealTime(t)
	t.Parallel()
	silent := listen(t, func(c net.Conn) { _, _ = io.Copy(io.Discard, c) })
	refused(t, "redis://:hunter2@"+silent.Addr().String(), "no answer in 2s")

	closed := listen(t, func(net.Conn) {})
	require.NoError(t, closed.Close())
	refused(t, closed.Addr().String(), "is unreachable")
}

func TestCancelEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent := listen(t, func(c net.Conn) { cancel(); _, _ = io.Copy(io.Discard, c) })
	_, err := redisaddr.Open(ctx, silent.Addr().String())
	require.ErrorIs(t, err, context.Canceled)
}

func TestUserPasswordAndDatabase(t *testing.T) {
	s := redistest.Start(t, "--requirepass", "other",
		"--user", "ann", "on", ">hunter2/@", "~locklab:*", "+@all",
		"--user", "bob", "on", ">hunter2", "~app:*", "+@all")

	opt, err := redisaddr.Open(t.Context(), "redis://ann:hunter2%2F%40@"+s.Addr+"/3")
	require.NoError(t, err)
	assert.Equal(t, s.Addr+"/3", redisaddr.Name(opt))
	rdb := redis.NewClient(opt)
	defer rdb.Close()
	keys, err := rdb.DBSize(t.Context()).Result()
	require.NoError(t, err)
	assert.Zero(t, keys, "the check writes nothing")

	refused(t, s.Addr, "needs a password")
	refused(t, "redis://:hunter2@"+s.Addr, "refused the user name or password")
	refused(t, "redis://bob:hunter2@"+s.Addr, "does not let this user write")
	refused(t, "redis://:other@"+s.Addr+"/99", "no such database")
}

func TestWrongKindOfServer(t *testing.T) {
	primary := redistest.Start(t)
	host, port, _ := strings.Cut(primary.Addr, ":")
	refused(t, redistest.Start(t, "--replicaof", host, port).Addr, "read-only replica")

	bus, err := redistest.FreePort()
	require.NoError(t, err)
	refused(t, redistest.Start(t, "--cluster-enabled", "yes", "--cluster-port", bus).Addr, "Cluster node")

	// This one answers AUTH by quoting it.
	echo := redistest.Start(t, "--rename-command", "auth", "", "--rename-command", "hello", "")
	refused(t, "redis://:hunter2@"+echo.Addr, "unknown command")
	refused(t, "redis://:n@"+echo.Addr, "unknown command")
}

func TestTLS(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its self-signed certificate
	web.Close()
	m := miniredis.NewMiniRedis()
	require.NoError(t, m.StartTLS(&tls.Config{Certificates: web.TLS.Certificates}))
	defer m.Close()
	m.RequireAuth(secret)

	opt, err := redisaddr.Open(t.Context(), "rediss://:hunter2@"+m.Addr()+"?skip_verify=true")
	require.NoError(t, err)
	assert.NotNil(t, opt.TLSConfig)

	refused(t, "rediss://:hunter2@"+m.Addr(), "untrusted TLS certificate")
	refused(t, "redis://:hunter2@"+m.Addr(), "use rediss://")

	plain := listen(t, func(c net.Conn) {
		_, _ = io.WriteString(c, "-ERR unknown command\r\n")
		_, _ = io.Copy(io.Discard, c)
	})
	refused(t, "rediss://"+plain.Addr().String(), "does not speak TLS")
}
