// The probe is preloaded into the recorded program. It stands between CPython
// and the few C library calls that the GIL is made of, and writes what it sees
// to a ring in shared memory, which the recorder empties. It never waits for
// the recorder: when the ring is full, it counts what it had to leave out.
//
// It must never change what the program does. So:
//
//   - No hook allocates or takes a lock. The exception is python.c, which calls
//     Python's API only where Python has called it and is running Python.
//   - It makes no system call outside systemd's @system-service.
//   - In a program that is not Python, it only hands itself on to children, and
//     looks whether a Python has since been loaded.
//
//   probe.c        processes and threads
//   ring.c         the ring
//   clock.c        the time
//   timed_gil.c    the GIL of Python 3
//   tick_gil.c     the GIL of Python 2
//   python.c       what only Python's API can tell: thread names and collections
//   waits.c        locks, sleeps and polls
//   layout.c       where each version keeps its frames
//   stacks.c       a thread's stack, at a release or a wait
//   exec.c         handing the probe on to a child
//   program.c      whether that child can take it
//   environment.c  the variables that carry it
//   symbols.c      finding symbols without the loader
//   text.c         strings
#define _GNU_SOURCE
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// What a record says. The recorder's record.go has the same list.
enum kind {
  // These describe the program. The ring keeps some room for them alone.
  LOADED = 1,   // a program starts. text: its Python's version; value: 1 if free-threaded
  FORKED,       // the same, for the child of a Python
  UNPROBED,     // a program starts without the probe. text: its path, or a script's first line; value: an enum obstacle
  SIGNALLED,    // a signal is being sent. value: the process that gets it
  PROCESS_END,
  GIL_MADE,     // value: 1 if it is off
  GIL_END,
  INTERVAL,     // value: microseconds, or ticks
  THREAD_START, // text: its name; value: 1 for a daemon
  THREAD_END,
  RENAMED,      // text: the name; value: 1 if it may have been cut short
  MARK,         // value: 1 as an experiment begins, 0 as it ends
  GIL_ON,       // an import has turned it on. text: the last extension module that was loaded
  LAYOUT,       // text: a struct layout, and the type of code objects; value: see note_layout
  CODE_NAME,    // value: the code's key; text: the bytes of a Python object
  CODE_FILE,    // the same
  CODE_LINES,   // the same
  CODE,         // follows those three. value: its key; text: its first line, an int
  STACK,        // value: its key; text: a code's key and an offset for each frame, innermost first
  MISSING,      // value: an enum missing
  // These say what it does.
  LOST,         // value: how many records
  REQUEST,      // only for a GIL that is taken
  ACQUIRE,      // value: the ticker
  RELEASE,      // value: the stack's key, or the ticker
  CHECK,        // a release because the ticker ran out. value: the ticker
  FAILED_WAKE,
  TIMEOUT,      // value: 1 if the waiter goes on to ask for a drop
  CPU_TIME,     // value: the thread's, in nanoseconds; odd if it has not blocked since the last
  AT_STACK,     // before a collection, a wait without a GIL, or a release in Python 2. value: the stack's key
  NEXT_TASK,    // see note_task. value: 1 if an argument has changed, and not only an item
  AWAIT_LOCK,   // value: its address
  AWAIT_OBJECT, // the same, for the lock that guards an object where there is no GIL
  PAUSE,        // another thread has stopped the world
  AWAIT_EVENTS, // value: the timeout in nanoseconds, or -1
  AWAIT_CONNECTION,
  AWAIT_FILE,   // only without a GIL
  FREE_LOCK,    // only one that is awaited. value: its address
  SLEEP,
  RESUME,       // after any of those waits, where no GIL will tell
  COLLECT,      // value: the generation
  COLLECTED,    // value: the objects freed
};

enum missing { NO_STACKS, NO_FAILED_WAKES, NO_COLLECTIONS, NO_MORE_GILS };

// Why a program cannot take the probe.
enum obstacle { STATIC, FOREIGN, PRIVILEGED, UNREADABLE, OUT_OF_REACH, TOO_LARGE, NO_OBSTACLE, NO_PROGRAM };

enum { NAME_BYTES = 512 };

#define EXPORT __attribute__((visibility("default")))

// The calls that the probe stands in for, and what the program would have called.
#define INTERPOSED(X)                                                                                \
  X(pthread_cond_init) X(pthread_cond_destroy) X(pthread_cond_signal) X(pthread_cond_timedwait)      \
  X(pthread_create) X(pthread_setname_np) X(sem_init) X(sem_wait) X(sem_timedwait) X(sem_clockwait)  \
  X(sem_post) X(clock_nanosleep) X(select) X(isatty) X(kill) X(_exit) X(execve) X(execvpe) X(fexecve) \
  X(posix_spawn) X(posix_spawnp) X(system) X(popen) X(poll) X(epoll_wait) X(epoll_pwait) X(accept)    \
  X(accept4) X(recv) X(recvfrom) X(read)
#define DECLARE(name) __typeof__(name) *name;
extern struct libc { INTERPOSED(DECLARE) } libc;
void find_libc(void);
// Another library's constructor may call before the probe's has run.
#define REAL(name) (libc.name ? libc.name : (find_libc(), libc.name))

// The C library's very own, for the probe's use. Another library, such as libfaketime, may stand in for them.
extern struct original { DECLARE(clock_gettime) DECLARE(syscall) } original;

extern __thread struct thread {
  int32_t id; // zero until its first record
  uint8_t gil;
  bool holding, waiting;
  int64_t last_event_at, cpu_read_at, cpu;
  int events_since_read;
  long blocks; // as last read
  struct variable { void *code, *value; } item, argument; // see note_task
  unsigned items;                                         // since it last waited for a thread or a poll
} me;

typedef struct object object; // any Python object, frame or thread state

typedef struct link_map library;

extern struct python {
  int major, minor; // zero in any other program
  bool free_threaded;
  const library *library; // or the program, if Python is linked into it
} python;

// probe.c
void note_gil_event(enum kind kind, int64_t at, int64_t value);
void watch_thread(void);
void on_process_end(void);
void resume_after_exec(void);

// clock.c
int64_t now(void);

// ring.c
bool open_ring(const char *path);
bool recording(void);
void note(enum kind kind, int64_t at, int64_t value);
bool note_text(enum kind kind, int64_t value, const char *text, size_t length);
void note_program(int32_t process, enum kind kind, int64_t value, const char *text);
extern int32_t process_id;

// timed_gil.c
bool has_main_gil(void);
object **last_holder_of_main_gil(void);
void forget_intervals(void);

// tick_gil.c
void find_semaphores(void);
void find_tick_gil(void);
void forget_tick_gil(void);

// python.c
bool find_python(const library *candidate);
void note_python(enum kind kind);
bool is_python_code(const void *address);
struct new_thread { char name[NAME_BYTES]; size_t length; bool daemon; };
extern object **running_state_of_2; // which is NULL if none is
bool is_running_python(void);
bool describe_new_thread(struct new_thread *described);

// waits.c
void before_lock(sem_t *semaphore);
void after_waiting(void);

// layout.c. The recorder's layout.go has the same fields.
extern const struct layout {
  int version;             // such as 313
  int frame;               // in the thread state
  int frame_within;        // in what that points to, or -1 if that is the frame
  int code, caller, place; // in the frame
  int owner;               // in the frame, or -1
  int unit;                // bytes, if place is an index
  int bytecode;            // in the code, if place is a pointer
  int copy, copies;        // in the frame and the code, if threads have their own bytecode
  int name, file, lines, first_line; // in the code
  int type, size;          // in any object
  int bytes;               // in a bytes object
  int flags, kind_shift;   // in a string, and in its flags
  int ascii, wide;         // where its characters begin
  int thread_id, status, section; // in the thread state, where they are needed
  int locals, parameters;  // in the frame; and their number, in the code
  int signals, signal_bit; // what says that a signal waits: in the thread state or, if negative, before the GIL's last holder
  int variables;           // their number, with the parameters, in the code
} *layout; // NULL until it is known
bool find_layout(void);
void note_layout(void);
object *own_state(void);
#define FIELD(type, base, offset) (*(type *)((char *)(base) + (offset)))
#define UNTAGGED(pointer) ((void *)((uintptr_t)(pointer) & ~(uintptr_t)3))

// stacks.c
int64_t stack_of(object *state);
void forget_stacks(void);

// program.c
void remember_probe_file(void);
enum obstacle examine(const char *file, bool searches, char name[NAME_BYTES]);

// environment.c
struct room { size_t entries, bytes; };
bool take_environment(void);
const char *probe_path(void), *ring_path(void);
bool is_below_python(void);
const char *value_of(char *const *environment, const char *prefix);
bool has_probe(char *const *environment);
struct room room_for_probe(char *const *environment);
void add_probe(char *const *environment, char **entries, char *text);
size_t room_for_command(const char *command);
void wrap_command(const char *command, char *out);

// symbols.c
const library *main_program(void), *this_probe(void), *library_at(const void *address);
void *symbol_in(const library *owner, const char *name);
void *next_symbol(const char *name), *original_symbol(const char *name);
// Every build of Python exports its API, even a stripped one, because extension modules need it.
#define LOOK_UP(pointer, name) (*(void **)&(pointer) = symbol_in(python.library, name))

// text.c. Those that append return the place of the final zero.
const char *after_prefix(const char *text, const char *prefix);
void copy_bytes(char *out, const char *bytes, size_t length);
size_t copy_name(char out[NAME_BYTES], const char *name);
char *append(char *out, const char *text), *append_number(char *out, unsigned number);
