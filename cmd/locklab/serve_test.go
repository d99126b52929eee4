package main

import (
	"bufio"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"example.com/locklab/internal/testkit/long"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startWorkbench runs 'locklab serve' on a free port, and returns its URL.
func startWorkbench(t testing.TB) (*exec.Cmd, string) {
	cmd := process(t, "serve", "--addr", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return cmd, regexp.MustCompile(`http://\S+`).FindString(line)
}

func download(url string) (status int, body []byte, err error) {
	response, err := http.Get(url)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return response.StatusCode, body, err
}

func TestServeOutlivesBadRequestsAndStopsOnCtrlC(t *testing.T) {
	long.InRealTime(t)
	cmd, url := startWorkbench(t)
	const play = "api/play?level=pause&schedule=v1"
	for _, c := range []struct {
		path   string
		status int
		body   string
	}{
		{play + strings.Repeat(".A-try", 7000), http.StatusRequestHeaderFieldsTooLarge, "Too Large"},
		{play + ".A-send", http.StatusBadRequest, "not possible now"},
		{"nothing", http.StatusNotFound, "not found"},
		{play + ".A-try", http.StatusOK, "deliver SET lock"},
	} {
		status, body, err := download(url + c.path)
		require.NoError(t, err)
		assert.Equal(t, c.status, status)
		assert.True(t, strings.Contains(string(body), c.body), c.body)
	}
	_, page, err := download(url)
	require.NoError(t, err)
	_, packed, _ := strings.Cut(string(page), `type="application/gzip">`)
	packed, _, _ = strings.Cut(packed, "<")
	data, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	require.NoError(t, err)
	var site struct{ Live bool }
	require.NoError(t, json.NewDecoder(data).Decode(&site))
	assert.True(t, site.Live, "the game can be played")

	if runtime.GOOS != "windows" { // which cannot send the signal
		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		assert.NoError(t, cmd.Wait())
	}
}

func TestServeBindsToLoopbackByDefault(t *testing.T) {
	assert.Equal(t, "127.0.0.1:7379", serveCommand().Flag("addr").DefValue)
}

func TestServeSaysWhyItCannotListen(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	got := typeIn(t, "serve --addr "+taken.Addr().String())
	assert.Equal(t, 1, got.code)
	assert.Regexp(t, `port \d+ is taken`, got.stderr)

	for _, addr := range []string{"7379", "127.0.0.1", "127.0.0.1:", "127.0.0.1:70000"} {
		got := typeIn(t, "serve --addr "+addr)
		assert.Equal(t, 2, got.code, addr)
		assert.Contains(t, got.stderr, "must be host:port")
	}
}
