package proc

import (
	"errors"
	"os"
	"os/exec"

	"golang.org/x/sys/windows"
)

// A Group is a child, and the processes that it starts in its turn.
type Group struct {
	Pid   int
	child *os.Process
	job   windows.Handle
}

// StartGroup is [Start] for a child that may have children.
func StartGroup(cmd *exec.Cmd) (Group, error) {
	if err := Start(cmd); err != nil {
		return Group{}, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err == nil {
		err = withHandle(cmd.Process, windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, func(h windows.Handle) error {
			return windows.AssignProcessToJobObject(job, h)
		})
	}
	if err != nil {
		return Group{}, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return Group{cmd.Process.Pid, cmd.Process, job}, nil
}

// Kill ends every member. Call it once.
func (g Group) Kill() error {
	return errors.Join(windows.TerminateJobObject(g.job, 1), windows.CloseHandle(g.job))
}

// Freeze stops only the child itself: Windows has no documented call that suspends a job.
func (g Group) Freeze() error { return Freeze(g.child) }

// Thaw lets the child go on.
func (g Group) Thaw() error { return Thaw(g.child) }
