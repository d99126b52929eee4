package link

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const reloadEvery = 100 * time.Millisecond

type clusterClient interface {
	Options() *redis.ClusterOptions
	MasterForKey(ctx context.Context, key string) (*redis.Client, error)
	ForEachMaster(ctx context.Context, do func(context.Context, *redis.Client) error) error
}

// A cluster is the slot map of the caller's client.
type cluster struct {
	rdb    clusterClient
	mapped chan struct{} // closed once rdb has a map, so that MasterForKey cannot block

	mu       sync.Mutex
	reloaded time.Time
	failure  error // of the latest reload
}

func (c *cluster) isMapped() bool {
	select {
	case <-c.mapped:
		return true
	default:
		return false
	}
}

// reloadMap fetches the slot map in the background. go-redis asks a random node
// for it, which may hang, so one reload does not wait for another.
func (c *Client) reloadMap() {
	if c.cluster == nil {
		return
	}
	m := c.cluster
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.reloaded) < reloadEvery {
		return
	}
	m.reloaded = time.Now()
	go func() {
		err := catch(func() error {
			if m.isMapped() { // unlike ReloadState, this reloads at once
				return m.rdb.ForEachMaster(c.ctx, func(context.Context, *redis.Client) error { return nil })
			}
			_, err := m.rdb.MasterForKey(c.ctx, "any")
			return err
		})
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.failure = err; err == nil && !m.isMapped() {
			close(m.mapped)
		}
	}()
}

func (c *Client) awaitMap(ctx context.Context) error {
	for m, start := c.cluster, time.Now(); !m.isMapped(); {
		c.reloadMap()
		select {
		case <-m.mapped:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(reloadEvery):
		}
		m.mu.Lock()
		failure := m.failure
		m.mu.Unlock()
		if failure != nil || time.Since(start) > maxTimeout {
			return networkError{cmp.Or(failure, errors.New("timeout: no node has sent the slot map"))}
		}
	}
	return nil
}

// locate returns the server that holds a key.
func (c *Client) locate(ctx context.Context, key string) (*Server, error) {
	if c.single != nil {
		return c.single, nil
	}
	if err := c.awaitMap(ctx); err != nil {
		return nil, err
	}
	master, err := c.cluster.rdb.MasterForKey(ctx, key)
	if err != nil {
		return nil, err
	}
	return c.serverAt(master.Options().Addr, master.Options()), nil
}

func (c *Client) serverAt(addr string, login *redis.Options) *Server {
	s, known := c.servers.Load(addr)
	if !known {
		s, _ = c.servers.LoadOrStore(addr, newServer(c.ctx, login, addr))
	}
	return s.(*Server)
}

// A redirect is where a node has sent a command on to.
type redirect struct {
	to     *Server
	asking bool // that node is still taking the slot over
}

func (c *Client) redirectOf(reply Reply, cmd Command) redirect {
	asking := hasCode(reply.Err, "ASK ") && len(cmd.Keys) == 1
	if c.cluster == nil || !asking && !hasCode(reply.Err, "MOVED ") {
		return redirect{}
	}
	text := reply.Err.Error()
	addr, colon := text[strings.LastIndex(text, " ")+1:], strings.LastIndex(text, ":")
	host, port := strings.Trim(strings.TrimSuffix(addr, text[colon:]), "[]"), text[colon+1:]
	if host == "" { // which means the host that has answered
		host, _, _ = net.SplitHostPort(reply.Server.addr)
	}
	return redirect{c.serverAt(net.JoinHostPort(host, port), reply.Server.login), asking}
}

// SlotIsMoving reports whether Redis ran nothing because a Cluster is moving the
// keys to another node. Meanwhile only a script with one key can run.
func (c *Client) SlotIsMoving(err error) bool {
	return c.cluster != nil && hasCode(err, "TRYAGAIN", "ASK ", "MOVED ")
}
