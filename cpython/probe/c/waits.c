// What a thread waits for while it is away from Python. With a GIL, a release and an
// acquire surround each wait. Without one, the wait itself must tell its stack and its end.
#include "probe.h"

enum { SUSPENDED = 2 }; // a status of a free-threaded thread
enum { NEVER = -1, SECOND = 1000000000, MILLISECOND = 1000000 };

// Only a Python thread that has let go of its GIL waits on the program's behalf.
static bool is_away(void) { return python.major && me.id && !me.holding && recording(); }

static bool has_no_gil(void) { return python.free_threaded && is_away(); }

static void note_wait(enum kind kind, int64_t value) {
  int64_t at = now();
  if (python.free_threaded) note(AT_STACK, at, stack_of(own_state()));
  note(kind, at, value);
  if (kind != SLEEP && kind != AWAIT_FILE) me.items = 0;
}

// A thread parks on a semaphore on its own stack, which follows the address that it waits at.
static bool is_paused(object *state, sem_t *semaphore) {
  bool on_stack = (uintptr_t)semaphore - (uintptr_t)__builtin_frame_address(0) < 4096;
  return FIELD(int, state, layout->status) == SUSPENDED && on_stack && ((char **)semaphore)[-1] == (char *)state + layout->status;
}

// A critical section is begun without its mutex, and gets it once that is locked.
static bool is_at_object_lock(object *state) {
  object **section = UNTAGGED(FIELD(object *, state, layout->section));
  return section && !section[1];
}

void before_lock(sem_t *semaphore) {
  if (!is_away()) return;
  object *state = python.free_threaded ? own_state() : NULL;
  enum kind kind = AWAIT_LOCK;
  if (state && is_at_object_lock(state)) kind = AWAIT_OBJECT;
  if (state && is_paused(state, semaphore)) kind = PAUSE;
  note_wait(kind, (intptr_t)semaphore);
}

void after_waiting(void) {
  if (has_no_gil()) note(RESUME, now(), 0);
}

// With a GIL nothing follows the call, so it compiles to a jump.
#define RETURN_WAIT(before, call)           \
  before;                                   \
  if (!python.free_threaded) return (call); \
  __auto_type result = (call);              \
  after_waiting();                          \
  return result

// Python's locks, queues and joins all wait on semaphores. sem_wait is in tick_gil.c.
EXPORT int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
  RETURN_WAIT(before_lock(semaphore), REAL(sem_timedwait)(semaphore, deadline));
}

EXPORT int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *deadline) {
  if (!REAL(sem_clockwait)) return errno = ENOSYS, -1; // it came with glibc 2.30
  RETURN_WAIT(before_lock(semaphore), REAL(sem_clockwait)(semaphore, clock, deadline));
}

static void before(enum kind kind, int64_t timeout) {
  if ((kind != AWAIT_FILE || python.free_threaded) && is_away()) note_wait(kind, timeout);
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *length, struct timespec *left) {
  RETURN_WAIT(before(SLEEP, 0), REAL(clock_nanosleep)(clock, flags, length, left));
}

// Before 3.11, time.sleep is a select on no files. A bad timeout is the kernel's to refuse, but Python passes none.
EXPORT int select(int files, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *timeout) {
  RETURN_WAIT(if (is_away()) before(files ? AWAIT_CONNECTION : SLEEP, timeout ? timeout->tv_sec * SECOND + timeout->tv_usec * 1000 : NEVER),
              REAL(select)(files, reads, writes, errors, timeout));
}

static int64_t nanoseconds(int milliseconds) { return milliseconds < 0 ? NEVER : (int64_t)milliseconds * MILLISECOND; }

// A socket that has a timeout polls before each call.
EXPORT int poll(struct pollfd *files, nfds_t count, int timeout) {
  RETURN_WAIT(before(count == 1 ? AWAIT_FILE : AWAIT_CONNECTION, nanoseconds(timeout)), REAL(poll)(files, count, timeout));
}

EXPORT int epoll_wait(int set, struct epoll_event *events, int most, int timeout) {
  RETURN_WAIT(before(AWAIT_EVENTS, nanoseconds(timeout)), REAL(epoll_wait)(set, events, most, timeout));
}

EXPORT int epoll_pwait(int set, struct epoll_event *events, int most, int timeout, const sigset_t *mask) {
  RETURN_WAIT(before(AWAIT_EVENTS, nanoseconds(timeout)), REAL(epoll_pwait)(set, events, most, timeout, mask));
}

EXPORT int accept4(int listener, __SOCKADDR_ARG peer, socklen_t *length, int flags) {
  RETURN_WAIT(before(AWAIT_CONNECTION, NEVER), REAL(accept4)(listener, peer, length, flags));
}

EXPORT int accept(int listener, __SOCKADDR_ARG peer, socklen_t *length) {
  RETURN_WAIT(before(AWAIT_CONNECTION, NEVER), REAL(accept)(listener, peer, length));
}

EXPORT ssize_t recv(int socket, void *buffer, size_t size, int flags) {
  RETURN_WAIT(before(AWAIT_FILE, NEVER), REAL(recv)(socket, buffer, size, flags));
}

EXPORT ssize_t recvfrom(int socket, void *buffer, size_t size, int flags, __SOCKADDR_ARG peer, socklen_t *length) {
  RETURN_WAIT(before(AWAIT_FILE, NEVER), REAL(recvfrom)(socket, buffer, size, flags, peer, length));
}

EXPORT ssize_t read(int file, void *buffer, size_t size) { RETURN_WAIT(before(AWAIT_FILE, NEVER), REAL(read)(file, buffer, size)); }
