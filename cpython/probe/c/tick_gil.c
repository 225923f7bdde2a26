// On Linux, the GIL of Python 2 is a semaphore. It is made when the second
// thread starts, and again after a fork, and is the first one awaited after that.
#include "probe.h"
#include <linux/futex.h>

static int (*threads_initialized)(void);
static volatile int *ticker, *check_interval;
static sem_t *gil;
static int noted_interval = -1;
static bool layout_known;

// glibc's semaphore, from 2.21 on, begins with one word: the value in its low
// half, and the number of waiters in its high half.
#define ONE_WAITER (1ULL << 32)

void find_semaphores(void) {
  const char *(*libc_version)(void) = next_symbol("gnu_get_libc_version");
  union { sem_t semaphore; uint64_t words[2]; } sample = {0};
  layout_known = libc_version && strverscmp(libc_version(), "2.21") >= 0 &&
                 REAL(sem_init)(&sample.semaphore, 0, 3) == 0 && sample.words[0] == 3 && sample.words[1] == 0;
}

void find_tick_gil(void) {
  if (LOOK_UP(ticker, "_Py_Ticker") && LOOK_UP(check_interval, "_Py_CheckInterval"))
    LOOK_UP(threads_initialized, "PyEval_ThreadsInitialized");
  me.holding = true;
  if (!layout_known) note(MISSING, now(), NO_FAILED_WAKES);
}

void forget_tick_gil(void) {
  gil = NULL;
  noted_interval = -1;
}

// A failed wake-up happens inside sem_wait, which just goes back to sleep. To
// see each one, the probe does the waiting itself, by the rules that sem_post expects.
static void wait_and_watch(sem_t *semaphore) {
  _Atomic uint64_t *word = (_Atomic uint64_t *)semaphore;
  uint64_t seen = *word += ONE_WAITER;
  for (bool woken = false;;) {
    if ((uint32_t)seen > 0) {
      if (atomic_compare_exchange_weak(word, &seen, seen - 1 - ONE_WAITER)) return;
      continue;
    }
    if (woken) note(FAILED_WAKE, now(), 0);
    woken = original.syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0) == 0;
    seen = *word;
  }
}

static int take_gil(void) {
  int saved = errno;
  if (sem_trywait(gil) != 0) {
    if (!me.waiting) note_gil_event(REQUEST, now(), 0);
    me.waiting = true;
    if (layout_known) wait_and_watch(gil);
    else if (REAL(sem_wait)(gil) != 0) return -1;
  }
  int64_t at = now();
  me.holding = true;
  me.waiting = false;
  note_gil_event(ACQUIRE, at, *ticker);
  if (*check_interval != noted_interval) note(INTERVAL, at, noted_interval = *check_interval);
  errno = saved;
  return 0;
}

EXPORT int sem_wait(sem_t *semaphore) {
  if (!gil && threads_initialized && is_python_code(__builtin_return_address(0)) && threads_initialized())
    gil = semaphore;
  if (semaphore == gil && recording()) return take_gil();
  before_lock(semaphore);
  int result = REAL(sem_wait)(semaphore);
  after_waiting();
  return result;
}

EXPORT int sem_post(sem_t *semaphore) {
  if (semaphore == gil && recording()) {
    me.holding = false;
    // A check reloads the ticker just before it lets go.
    bool checks = *ticker == *check_interval;
    int64_t at = now();
    if (!checks) note(AT_STACK, at, stack_of(own_state()));
    note_gil_event(checks ? CHECK : RELEASE, at, *ticker);
  } else if (layout_known && me.id && *(_Atomic uint64_t *)semaphore >= ONE_WAITER) {
    note(FREE_LOCK, now(), (intptr_t)semaphore);
  }
  return REAL(sem_post)(semaphore);
}
