package link

import (
	"net"
	"strings"
)

// A socket hides its file descriptor, or go-redis would spend a system call on
// checking it before each command. A dead one only costs a resend.
type socket struct {
	net.Conn
	hasRead    bool
	turnedAway *error
}

// Read notes why Redis turns a new connection away. go-redis takes those words for a
// server that does not know HELLO, and would report only that the connection has closed.
func (k *socket) Read(p []byte) (int, error) {
	n, err := k.Conn.Read(p)
	if !k.hasRead && n > 0 {
		k.hasRead = true
		line, _, _ := strings.Cut(string(p[1:n]), "\r\n")
		if p[0] == '-' && HasCode(redisError(line), tooManyClients, "DENIED") {
			*k.turnedAway = redisError(line)
		}
	}
	return n, err
}

// A corked connection sends what was written only when the reply is asked for. So a pipeline
// of any length leaves in one write, and only a busy connection has a big buffer.
type corked struct {
	net.Conn
	unsent []byte
}

func (k *corked) Write(p []byte) (int, error) {
	k.unsent = append(k.unsent, p...)
	return len(p), nil
}

func (k *corked) Read(p []byte) (int, error) {
	if len(k.unsent) > 0 {
		_, err := k.Conn.Write(k.unsent)
		k.unsent = k.unsent[:0]
		if err != nil {
			return 0, err
		}
	}
	return k.Conn.Read(p)
}
