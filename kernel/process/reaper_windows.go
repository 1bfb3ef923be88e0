package process

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Shell returns the command that runs a line in the system's shell, which does its own unquoting.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd")
	cmd.SysProcAttr = &windows.SysProcAttr{CmdLine: `cmd /s /c "` + line + `"`}
	return cmd
}

// WithoutTerminal does nothing on Windows, where a prompt on the console can be answered.
func WithoutTerminal(*exec.Cmd) {}

// reaper gives each tree a job object, which kills it when its last handle is closed.
// A folder that a killed kernel leaves is swept by the next.
type reaper struct{ jobs map[windows.Handle]bool }

func newReaper(string) (*reaper, error) { return &reaper{map[windows.Handle]bool{}}, nil }

func (r *reaper) start(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	r.jobs[job] = true
	kill = func() {
		if r.jobs[job] {
			delete(r.jobs, job)
			_ = windows.CloseHandle(job) // It fails only for a bad handle.
		}
	}
	if err := startInJob(cmd, job); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

func startInJob(cmd *exec.Cmd, job windows.Handle) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process)) // It fails if the process has ended already.
	})
}

func (r *reaper) close() (err error) {
	for job := range r.jobs {
		err = errors.Join(err, windows.CloseHandle(job))
	}
	clear(r.jobs)
	return err
}
