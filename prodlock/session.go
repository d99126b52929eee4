package prodlock

import (
	"sync"
	"sync/atomic"
	"time"

	"example.com/locklab/prodlock/internal/link"
	"github.com/redis/go-redis/v9"
)

// linger is how long a session outlives its last call, so that a caller in a loop
// does not connect anew each time round.
const linger = 500 * time.Millisecond

// A session is what all the locks on one client share while any has a call under
// way. So a lock that is made for each call costs no more than one that is kept.
type session struct {
	*link.Client
	target     link.Target
	room       *room
	mayPublish atomic.Bool // the Redis user is known to have the channels

	// sessionsMu guards these.
	calls     int
	lastLeft  time.Time
	lingering bool // a timer will call closeIfIdle
}

var (
	sessionsMu sync.Mutex
	sessions   = map[link.Target]*session{}
)

func enter(target link.Target, rdb redis.UniversalClient) *session {
	sessionsMu.Lock()
	defer sessionsMu.Unlock()
	s := sessions[target]
	if s == nil {
		s = &session{target: target}
		s.Client = link.Open(rdb, s.inUse)
		s.room = newRoom(s.Client)
		sessions[target] = s
	}
	s.calls++
	return s
}

func (s *session) inUse() bool {
	sessionsMu.Lock()
	defer sessionsMu.Unlock()
	return s.calls > 0
}

// leave does not move a timer that is running: that would cost time in every call.
func (s *session) leave() {
	sessionsMu.Lock()
	defer sessionsMu.Unlock()
	if s.calls, s.lastLeft = s.calls-1, time.Now(); s.calls == 0 && !s.lingering {
		s.lingering = true
		time.AfterFunc(linger, s.closeIfIdle)
	}
}

func (s *session) closeIfIdle() {
	sessionsMu.Lock()
	defer sessionsMu.Unlock()
	switch left := linger - time.Since(s.lastLeft); {
	case s.calls > 0:
		s.lingering = false
	case left > 0:
		time.AfterFunc(left, s.closeIfIdle)
	default:
		delete(sessions, s.target)
		go s.Close() // closing a TLS connection can block
	}
}
