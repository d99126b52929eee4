package process

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/store"
	"github.com/redis/go-redis/v9"
)

// An instance is a process that is really running, in a bubble. The lock's
// goroutines only ever leave something here and wait, and step collects it in a
// fixed order. So a step does not depend on how Go schedules them.
type instance struct {
	program *Program
	spec    Spec
	wake    chan struct{} // something may have changed
	over    chan struct{} // closed once the run has ended
	clients []redis.UniversalClient

	locker  locklab.Locker
	reader  locklab.Locker // the read lock of a read-write lock
	created chan struct{}  // closed once there is a locker

	mu        sync.Mutex
	replaying bool // the steps are recorded already, so their source lines are not needed
	calls     [model.D + 1]*call
	lockers   []locklab.Locker // all that have been made
	conns     []*conn
	numbered  int // how many connections have been given a number
	ids       translator
	scripts   map[script]bool // the scripts that each node has been sent since its last restart
	restarted [model.MaxNodes]bool
	senders   senders
	written   []written
	news      []News
	failure   error
	reported  []Conn // the connections in the last step
	lateCalls int    // commands since the run ended
}

// A written command is one that step has yet to report.
type written struct {
	conn   *conn // nil if go-redis did not send it
	node   int
	parts  [][]string
	client model.Client
	source model.Source
}

func newInstance(p *Program, spec Spec, wake chan struct{}) *instance {
	in := &instance{program: p, spec: spec, wake: wake, over: make(chan struct{}), scripts: map[script]bool{}}
	in.ids = translator{IDs: &p.IDs, spec: spec}
	in.senders.turn = make(chan struct{}, 1)
	for node := range p.Nodes {
		in.clients = append(in.clients, in.newClient(node))
	}
	return in
}

func (in *instance) now() time.Duration { return in.timeOf(time.Now()) }

// timeOf turns a time on the process's own clock into time since the run began.
func (in *instance) timeOf(t time.Time) time.Duration { return t.Sub(store.Epoch) - in.spec.Skew }

// signal wakes whoever waits on c, which has a buffer of one. It never blocks.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// addNews keeps news for the next step. The caller holds the mutex.
func (in *instance) addNews(news News) {
	in.news = append(in.news, news)
	signal(in.wake)
}

// fail keeps the first error for the next step. The caller holds the mutex.
func (in *instance) fail(err error) {
	if in.failure == nil {
		in.failure = err
	}
	signal(in.wake)
}

func (in *instance) isOver() bool {
	select {
	case <-in.over:
		return true
	default:
		return false
	}
}

// apply sets an input in motion.
func (in *instance) apply(input Input) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.senders.cause = input.Client
	switch input.Kind {
	case Feed, Drop, TimeOut:
		if i := slices.IndexFunc(in.conns, func(k *conn) bool { return k.number == input.Conn }); i >= 0 {
			in.conns[i].take(input)
		}
	case Forget:
		in.restarted[input.Node] = true
		maps.DeleteFunc(in.scripts, func(s script, _ bool) bool { return s.node == input.Node })
	case Try, Wait, Inside, Beside:
		in.begin(input)
	case Cancel:
		in.calls[input.Client].cancel()
	case Resume:
		signal(in.calls[input.Client].resume)
	default:
		in.calls[input.Client].order(input.Kind)
	}
}

// react gives the process an input, and returns what it does in answer. Call it from a job of the bubble.
func (in *instance) react(b *bubble.Bubble, input Input) *Step {
	in.apply(input)
	b.Wait()
	step, _ := in.step()
	return step
}

// step reports what the process has done since the last step, and whether that
// is anything. All its goroutines must be blocked.
func (in *instance) step() (s *Step, changed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	s = &Step{Owner: in.spec.Owner, At: in.now(), Err: in.failure}
	s.Sent = in.takeWritten() // first, since it numbers the connections
	s.Conns = in.connsInUse()
	s.News = in.takeNews()

	changed = len(s.Sent)+len(s.News) > 0 || s.Err != nil || !slices.Equal(s.Conns, in.reported)
	in.reported = s.Conns
	in.failure = nil
	in.senders.cause = model.Nobody
	return s, changed
}

// takeWritten returns the commands that have been written since the last step.
func (in *instance) takeWritten() []Sent {
	// Two goroutines can write at the same instant, so commands are put in order
	// of content, never of arrival. Only those on one connection keep their order.
	content := map[*conn]string{}
	for _, w := range in.written {
		isRival := func(other written) bool { return other.node == w.node && other.conn != w.conn }
		if slices.ContainsFunc(in.written, isRival) {
			content[w.conn] += in.ids.blank(w.parts) + w.client.Name()
		}
	}
	slices.SortStableFunc(in.written, func(a, b written) int {
		return cmp.Or(cmp.Compare(a.node, b.node), strings.Compare(content[a.conn], content[b.conn]))
	})

	var all []Sent
	for _, w := range in.written {
		sent := Sent{Node: w.node, Command: in.ids.command(w, in.sender(w))}
		_, sent.Command.Timed = in.program.timed.Load(w.source)
		if w.conn != nil {
			if w.conn.number == 0 {
				in.numbered++
				w.conn.number = in.numbered
			}
			sent.Conn = w.conn.number
		}
		all = append(all, sent)
	}
	in.written = nil
	return all
}

// connsInUse forgets the connections that are closed, and returns those that are not idle.
func (in *instance) connsInUse() []Conn {
	in.conns = slices.DeleteFunc(in.conns, func(k *conn) bool { return k.closed })
	var conns []Conn
	for _, k := range in.conns {
		if k.number != 0 {
			conns = append(conns, k.report())
		}
	}
	slices.SortFunc(conns, func(a, b Conn) int { return cmp.Compare(a.Number, b.Number) })
	return conns
}

// takeNews returns how the calls have changed since the last step.
func (in *instance) takeNews() []News {
	in.noteEndedContexts()
	news := in.news
	in.news = nil
	for i := range news {
		news[i].Text = in.ids.toStable(news[i].Text)
	}
	slices.SortStableFunc(news, func(a, b News) int {
		return cmp.Or(cmp.Compare(a.Client, b.Client), cmp.Compare(a.Kind, b.Kind))
	})
	return news
}

// sleep lets time pass until one of the instances, which share wake, does
// something, or until limit on the first one's clock. It returns nil if none does.
func sleep(b *bubble.Bubble, instances []*instance, limit time.Duration) []*Step {
	first := instances[0]
	for first.now() < limit {
		select {
		case <-first.wake: // a signal from before this sleep
		default:
		}
		timer := time.NewTimer(limit - first.now())
		select {
		case <-first.wake:
		case <-timer.C:
		}
		timer.Stop()
		b.Wait() // for all else that is due at this instant

		steps := make([]*Step, len(instances))
		acted := false
		for i, in := range instances {
			if s, changed := in.step(); changed {
				steps[i] = s
				acted = true
			}
		}
		if acted {
			return steps
		}
	}
	return nil
}

// sleepAlone is [sleep] for one instance.
func (in *instance) sleepAlone(b *bubble.Bubble, limit time.Duration) *Step {
	if steps := sleep(b, []*instance{in}, limit); steps != nil {
		return steps[0]
	}
	return nil
}
