// From 3.7 on, the GIL's fields lie side by side, so no symbol is needed to
// find it: it is where Python sets up two condition variables with just a mutex
// between them. A signal on the first is a release, one on the second is an
// acquire, and a timed wait on the first is a wait for the GIL. Python makes
// all three calls under the GIL's mutex, so their order is exact.
#include "probe.h"
#include <limits.h>
#include <link.h>
#include <stddef.h>

struct gil {
  int enabled; // only in a free-threaded build
  unsigned long interval;
  object *last_holder;
  int locked;
  unsigned long switch_number;
  pthread_cond_t released;
  pthread_mutex_t mutex;
  pthread_cond_t taken;
};

enum { MAX_GILS = 255 };
static _Atomic(struct gil *) gils[MAX_GILS];
static unsigned long intervals[MAX_GILS]; // as last noted
static _Atomic int slots_used;

#define GIL_AT(field, address) ((struct gil *)((char *)(address) - offsetof(struct gil, field)))

bool has_main_gil(void) { return gils[0] != NULL; }

object **last_holder_of_main_gil(void) { return &gils[0]->last_holder; }

void forget_intervals(void) { memset(intervals, 0, sizeof intervals); }

static int slot_of(struct gil *gil) {
  for (int i = 0, used = slots_used; i < used; i++)
    if (gils[i] == gil) return i;
  return -1;
}

// Python's warning, or the next import, uses the GIL at once. So the culprit is still the newest module.
static void note_gil_on(void) {
  static atomic_flag noted;
  if (atomic_flag_test_and_set(&noted)) return;
  const char *newest = "";
  for (const library *each = main_program(); each; each = each->l_next)
    if (strstr(each->l_name, ".cpython-")) newest = each->l_name;
  note_text(GIL_ON, 0, newest, strnlen(newest, NAME_BYTES));
}

// A free-threaded build also turns its GIL on for a moment at some imports, which is left out.
static bool enter(struct gil *gil) {
  int slot = slot_of(gil);
  if (slot < 0 || !recording() || (python.free_threaded && gil->enabled != INT_MAX)) return false;
  me.gil = slot;
  if (python.free_threaded) note_gil_on();
  return true;
}

static void add_gil(struct gil *gil) {
  for (int i = 0; i < MAX_GILS; i++) {
    struct gil *none = NULL;
    if (!atomic_compare_exchange_strong(&gils[i], &none, gil)) continue;
    for (int used = slots_used; used <= i && !atomic_compare_exchange_weak(&slots_used, &used, i + 1);) {}
    intervals[i] = 0;
    me.gil = i;
    note(GIL_MADE, now(), python.free_threaded && gil->enabled != INT_MAX);
    return;
  }
  note(MISSING, now(), NO_MORE_GILS);
}

static void note_interval(struct gil *gil, int64_t at) {
  if (gil->interval != intervals[me.gil]) note(INTERVAL, at, intervals[me.gil] = gil->interval);
}

EXPORT int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
  static __thread pthread_cond_t *previous;
  struct gil *gil = GIL_AT(taken, condition);
  // A forked child sets up the same GIL again.
  if (previous == &gil->released && recording() && slot_of(gil) < 0 &&
      is_python_code(__builtin_return_address(0)) && python.major == 3 && python.minor >= 7)
    add_gil(gil);
  previous = condition;
  return REAL(pthread_cond_init)(condition, attributes);
}

EXPORT int pthread_cond_destroy(pthread_cond_t *condition) {
  int slot = slot_of(GIL_AT(released, condition));
  if (slot >= 0) {
    uint8_t mine = me.gil;
    me.gil = slot;
    note(GIL_END, now(), 0);
    me.gil = mine == slot ? 0 : mine;
    gils[slot] = NULL;
  }
  return REAL(pthread_cond_destroy)(condition);
}

EXPORT int pthread_cond_signal(pthread_cond_t *condition) {
  struct gil *gil;
  if (enter(gil = GIL_AT(released, condition))) {
    int64_t at = now();
    me.holding = false;
    note_interval(gil, at);
    object *state = own_state(); // in a subinterpreter, it is another
    note_gil_event(RELEASE, at, stack_of(state == gil->last_holder ? state : NULL));
  } else if (enter(gil = GIL_AT(taken, condition))) {
    int64_t at = now();
    // A wait for the GIL computes next to nothing, so the reading at its request will do.
    if (me.waiting) note(ACQUIRE, at, 0);
    else note_gil_event(ACQUIRE, at, 0);
    me.holding = true;
    me.waiting = false;
    note_interval(gil, at);
  }
  return REAL(pthread_cond_signal)(condition);
}

EXPORT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
  struct gil *gil = GIL_AT(released, condition);
  if (!enter(gil)) return REAL(pthread_cond_timedwait)(condition, mutex, deadline);
  if (!me.waiting) {
    int64_t at = now();
    me.waiting = true;
    note_gil_event(REQUEST, at, 0);
    note_interval(gil, at);
  }
  unsigned long switch_number = gil->switch_number;
  int result = REAL(pthread_cond_timedwait)(condition, mutex, deadline);
  if (result == ETIMEDOUT)
    note(TIMEOUT, now(), gil->locked && gil->switch_number == switch_number);
  else if (gil->locked)
    note(FAILED_WAKE, now(), 0);
  return result;
}
