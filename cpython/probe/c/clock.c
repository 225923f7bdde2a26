// Reading the clock is the largest cost of an event. On amd64 the processor's
// own counter costs a third as much, so a thread uses that for a short while
// after each true reading. Even a bad counter can only be wrong within that while.
#include "probe.h"

static int64_t true_time(void) {
  struct timespec time;
  original.clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

#ifdef __x86_64__

enum { TRUSTED_TICKS = 100000, UNDISTURBED_TICKS = 1000, RATE_NS = 2000000 };

static __thread struct reading { uint64_t ticks; int64_t time; } last, earlier;
static __thread uint64_t tick_length; // in nanoseconds, shifted left by 32

int64_t now(void) {
  uint64_t ticks = __builtin_ia32_rdtsc(), passed = ticks - last.ticks;
  if (passed < TRUSTED_TICKS && tick_length) return last.time + (passed * tick_length >> 32);
  int64_t time = true_time();
  if (__builtin_ia32_rdtsc() - ticks > UNDISTURBED_TICKS) return time;
  last = (struct reading){ticks, time};
  if (time - earlier.time >= RATE_NS) {
    double length = (double)(time - earlier.time) / (ticks - earlier.ticks);
    tick_length = earlier.time && length < 2 ? length * 0x1p32 : 0;
    earlier = last;
  }
  return time;
}

#else

int64_t now(void) { return true_time(); }

#endif
