// The beginnings and ends of processes and threads.
#include "probe.h"
#include <link.h>

// The build gives this the hash of the sources, which a test compares.
EXPORT const char gilscope_probe_sources[] = SOURCES;

// A thread's CPU clock costs a system call, so it is read no more often than
// this, and in a burst of events only every so often.
enum { CPU_READ_NS = 100000, BURST_EVENTS = 16, BURST_READ_NS = 1000000 };

struct libc libc;
struct original original;
__thread struct thread me;
static pthread_key_t thread_key;

// glibc has only the first, and musl only the second. A program whose C
// library lacked a symbol that is not weak would fail to start.
__attribute__((weak)) int __register_atfork(void (*)(void), void (*)(void), void (*)(void), void *);
#pragma weak pthread_atfork

void find_libc(void) {
#define FIND(name) *(void **)&libc.name = next_symbol(#name);
  INTERPOSED(FIND)
}

static bool has_not_blocked(void) {
  struct rusage usage = {0};
  bool same = getrusage(RUSAGE_THREAD, &usage) == 0 && usage.ru_nvcsw == me.blocks && me.blocks > 0;
  me.blocks = usage.ru_nvcsw;
  return same;
}

static void note_cpu_time(int64_t at) {
  struct timespec used;
  original.clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  int64_t total = used.tv_sec * 1000000000 + used.tv_nsec;
  // Whether it has blocked matters only if it has also computed.
  bool unblocked = total - me.cpu >= CPU_READ_NS && has_not_blocked();
  me.cpu = total;
  me.cpu_read_at = at;
  me.events_since_read = 0;
  note(CPU_TIME, at, (total & ~1L) | unblocked);
}

// CPU time tells a thread that computed without the GIL from one that was blocked.
void note_gil_event(enum kind kind, int64_t at, int64_t value) {
  bool burst = ++me.events_since_read > BURST_EVENTS && at - me.last_event_at < CPU_READ_NS;
  if (at - me.cpu_read_at >= (burst ? BURST_READ_NS : CPU_READ_NS)) note_cpu_time(at);
  me.last_event_at = at;
  note(kind, at, value);
}

void watch_thread(void) {
  enum { KEYS_WITHOUT_ALLOCATION = 32 }; // past them, the recorder finds out for itself that a thread has ended
  me.id = original.syscall(SYS_gettid);
  if (thread_key < KEYS_WITHOUT_ALLOCATION) pthread_setspecific(thread_key, &me);
}

static void on_thread_end(void *unused) {
  int64_t at = now();
  note_cpu_time(at);
  note(THREAD_END, at, 0);
}

static void begin_anew(void) {
  me.cpu = me.cpu_read_at = 0;
  forget_stacks();
  forget_intervals();
  note_python(FORKED);
  note_layout();
}

static void on_fork_in_child(void) {
  if (!python.major) return;
  process_id = getpid();
  me.id = 0;
  forget_tick_gil();
  begin_anew();
}

// The recorder has been told that this process became another program, but the exec failed.
void resume_after_exec(void) {
  if (python.major && getpid() == process_id) begin_anew();
}

// The recorder could not follow a process that has another number in its eyes.
static bool shares_process_numbers(void) {
  char seen[16] = "", own[16];
  append_number(own, getpid());
  return readlink("/proc/self", seen, sizeof seen - 1) > 0 && strcmp(seen, own) == 0;
}

static void attach(void) {
  *(void **)&original.clock_gettime = original_symbol("clock_gettime");
  *(void **)&original.syscall = original_symbol("syscall");
  if (!take_environment() || !shares_process_numbers() || pthread_key_create(&thread_key, on_thread_end) != 0) return;
  remember_probe_file();
  if (!open_ring(ring_path())) return;
  if (__register_atfork) __register_atfork(NULL, NULL, on_fork_in_child, NULL);
  else if (pthread_atfork) pthread_atfork(NULL, NULL, on_fork_in_child);
  for (const library *each = main_program(); each; each = each->l_next)
    if (find_python(each)) return;
  note_program(getpid(), LOADED, 0, "");
}

__attribute__((constructor)) static void on_load(void) {
  int saved = errno;
  find_libc();
  attach();
  errno = saved;
}

__attribute__((destructor)) void on_process_end(void) {
  // The child of a vfork shares this memory, but is another process.
  if (python.major && getpid() == process_id) note(PROCESS_END, now(), 0);
}

EXPORT void _exit(int status) {
  on_process_end();
  REAL(_exit)(status);
  __builtin_unreachable();
}

// A Python that is ended by a signal cannot say when, so the one that sends it does.
EXPORT int kill(pid_t process, int signal) {
  if (python.major && me.id && process > 0 && signal != 0) note(SIGNALLED, now(), process);
  return REAL(kill)(process, signal);
}

// What a new thread needs to announce itself. One that finds no place free goes without its name.
static struct launch {
  atomic_bool taken;
  void *(*run)(void *);
  void *argument;
  uint8_t gil;
  struct new_thread described;
} launches[256];

static struct launch *take_launch(void) {
  for (size_t i = 0; i < sizeof launches / sizeof *launches; i++)
    if (!atomic_exchange(&launches[i].taken, true)) return &launches[i];
  return NULL;
}

static void *run_named(void *pointer) {
  struct launch *launch = pointer;
  void *(*run)(void *) = launch->run, *argument = launch->argument;
  me.gil = launch->gil;
  note_text(THREAD_START, launch->described.daemon, launch->described.name, launch->described.length);
  launch->taken = false;
  return run(argument);
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  bool by_python = python.major && recording() && is_python_code(__builtin_return_address(0)) && is_running_python();
  struct launch *launch = by_python ? take_launch() : NULL;
  if (!launch) return REAL(pthread_create)(thread, attributes, run, argument);
  launch->run = run;
  launch->argument = argument;
  launch->gil = me.gil;
  bool named = describe_new_thread(&launch->described);
  int error = REAL(pthread_create)(thread, attributes, named ? run_named : run, named ? launch : argument);
  if (error || !named) launch->taken = false;
  return error;
}

// From 3.14, a thread that renames itself tells the system.
EXPORT int pthread_setname_np(pthread_t thread, const char *name) {
  if (python.major && me.id && thread == pthread_self()) note_text(RENAMED, 1, name, strnlen(name, NAME_BYTES));
  return REAL(pthread_setname_np)(thread, name);
}

// An experiment's program calls these two through ctypes.
EXPORT void gilscope_name(const char *name) { note_text(RENAMED, 0, name, strnlen(name, NAME_BYTES)); }
EXPORT void gilscope_mark(int begins) { note(MARK, now(), begins); }
