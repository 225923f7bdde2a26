package recorder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An ordinary system call wakes Go's monitor thread, which then polls for some milliseconds,
// and takes a core from the program each time. So the calls of each sample, which are brief, are raw.

// clock reads the clock that the probe uses.
func clock() int64 {
	var now unix.Timespec
	_, _, _ = unix.RawSyscall(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&now)), 0) // that clock always exists
	return now.Nano()
}

// memoryOf reads a process's mem file, for as long as that is open.
func memoryOf(file *os.File) io.ReaderAt { return rawFile(file.Fd()) }

type rawFile uintptr

func (f rawFile) ReadAt(buffer []byte, at int64) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_PREAD64, uintptr(f), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))),
		uintptr(len(buffer)), uintptr(at), 0, 0)
	switch {
	case errno != 0:
		return 0, errno
	case int(n) < len(buffer):
		return int(n), io.EOF
	}
	return int(n), nil
}

func machineName() string {
	var name unix.Utsname
	_ = unix.Uname(&name) // it fails only for a bad pointer
	return fmt.Sprintf("Linux %s %s", unix.ByteSliceToString(name.Release[:]), unix.ByteSliceToString(name.Machine[:]))
}

// UsableCores lists the cores that gilscope, and so its children, may run on.
func UsableCores() []int {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set) // if it fails, no core is shown
	var cores []int
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}

// MemoryFile makes a file that is on no disk, so that nothing is left of it however gilscope ends.
// Its Name opens it for any descendant, even one whose inherited files were closed.
func MemoryFile(name string, contents []byte) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd))
	if _, err := file.Write(contents); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// sampleThread reads a thread's stat and schedstat files (see proc_pid_stat(5)).
// What the kernel does not offer stays zero.
func sampleThread(process, thread int32) sample {
	return withTimes(sampleState(process, thread), process, thread)
}

// withTimes adds what the schedstat file says.
func withTimes(found sample, process, thread int32) sample {
	var buf [128]byte
	text, _ := readSmall(fmt.Sprintf("/proc/%d/task/%d/schedstat", process, thread), buf[:])
	fields := bytes.Fields(text)
	if len(fields) >= 2 {
		found.cpu, found.coreWait = number(fields[0]), number(fields[1])
	}
	return found
}

// sampleState reads the stat file alone.
func sampleState(process, thread int32) sample {
	const stateField, coreField = 0, 36 // counted from after the name
	var buf [1024]byte
	text, err := readSmall(fmt.Sprintf("/proc/%d/task/%d/stat", process, thread), buf[:])
	fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if len(fields) <= coreField {
		return sample{gone: errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ESRCH)}
	}
	state := fields[stateField][0]
	return sample{
		gone: state == 'Z' || state == 'X', runnable: state == 'R', stopped: state == 'T',
		core: uint16(number(fields[coreField])),
	}
}

func number(field []byte) int64 {
	n, _ := strconv.ParseInt(string(field), 10, 64) // the kernel wrote it
	return n
}

// readSmall makes three system calls where os.ReadFile makes ten.
func readSmall(path string, buf []byte) ([]byte, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	n, err := unix.Read(fd, buf)
	return buf[:max(n, 0)], errors.Join(err, unix.Close(fd))
}
