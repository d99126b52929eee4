package link

import (
	"context"
	"math/bits"
	"slices"
	"time"
)

const (
	maxLanes   = 16
	maxSenders = 2    // in one lane
	maxBatch   = 2048 // commands in one round trip
)

// A lane has a few connections. A command that finds one free is sent by its own
// goroutine. The others queue, and go out together when a connection comes free.
type lane struct {
	senders int
	queue   []*request
}

// A request is one attempt at a command.
type request struct {
	Command
	asking bool
	reply  Reply

	// Only for a request that queues. The server's mutex guards taken and dropped.
	done    chan struct{}
	taken   time.Time
	dropped bool
}

func (s *Server) send(ctx context.Context, r *request) Reply {
	l := &s.lanes[0]
	if r.Urgent { // with those whose timeout is within a factor of two
		l = &s.lanes[1+bits.Len64(uint64(r.Timeout.Milliseconds()))]
	}

	s.mu.Lock()
	if r.Gather == 0 && l.senders < maxSenders && !s.sentinel.isSilent() {
		l.senders++
		s.mu.Unlock()
		if batch := s.next(l, s.roundTrip(ctx, []*request{r}, false)); len(batch) > 0 {
			go s.drain(l, batch)
		}
		return r.reply
	}
	r.done = make(chan struct{})
	if r.Gather == 0 && l.senders >= maxSenders {
		l.queue = append(l.queue, r)
	} else if s.gathering[r.Gather] = append(s.gathering[r.Gather], r); len(s.gathering[r.Gather]) == 1 {
		time.AfterFunc(r.Gather, func() { s.sendGathered(l, r.Gather) })
	}
	s.mu.Unlock()

	select {
	case <-r.done:
		return r.reply
	case <-ctx.Done():
		s.mu.Lock()
		defer s.mu.Unlock()
		r.dropped = true
		return Reply{Err: ctx.Err(), Sent: r.taken, Unanswered: !r.taken.IsZero()}
	}
}

func (s *Server) sendGathered(l *lane, gather time.Duration) {
	s.mu.Lock()
	l.queue = append(l.queue, s.gathering[gather]...)
	delete(s.gathering, gather)
	free := l.senders < maxSenders
	if free {
		l.senders++
	}
	s.mu.Unlock()
	if free {
		s.drain(l, s.next(l, nil))
	}
}

func (s *Server) drain(l *lane, batch []*request) {
	for len(batch) > 0 {
		failure := s.roundTrip(s.ctx, batch, s.sentinel.isSilent())
		for _, r := range batch {
			close(r.done)
		}
		batch = s.next(l, failure)
	}
}

// next returns what a sender should send now, or nothing if it should stop. After
// a failure of the network, the queue fails too, and does not wait for its own timeout.
func (s *Server) next(l *lane, failure error) (batch []*request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := 0
	for ; n < len(l.queue) && len(batch) < maxBatch; n++ {
		switch r := l.queue[n]; {
		case r.dropped:
		case failure != nil:
			r.reply.Err = failure
			close(r.done)
		default:
			r.taken, batch = time.Now(), append(batch, r)
		}
	}
	if l.queue = slices.Delete(l.queue, 0, n); len(batch) == 0 {
		l.senders--
	}
	return batch
}
