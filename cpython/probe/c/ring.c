// One ring serves every thread of every process, so its order is the order of
// events. A writer reserves slots by moving head, fills them, and stamps the
// first; the recorder reads up to the first slot that is not yet stamped.
//
// Whenever the recorder finds the ring empty, it moves head back to the first
// slot, in a new epoch. So most of the ring is never touched, and costs nothing.
//
// A writer that is killed before it stamps leaves a hole. So that the recorder can
// tell that from a slow writer, each first says which slots it is about to reserve.
#include "probe.h"
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>

#define RING_MAGIC 0x32676e69726c6967 // "gilring2"
enum { EPOCH_SHIFT = 44 }; // a position's epoch is in its high bits

struct record {
  _Atomic uint32_t stamp; // made from its position
  int32_t process, thread;
  uint8_t kind, gil;
  uint16_t core_or_length; // the length, in a record that has text
  int64_t at, value;
};

// Text fills the slots after its record.
struct text { _Atomic uint32_t no_stamp; char bytes[28]; };

// Threads share these by their ids, and a hole whose claim was overwritten is only waited for.
enum { CLAIMS = 1024 };
struct claim { _Atomic uint64_t from, end; _Atomic int32_t process, thread; } __attribute__((aligned(64)));

struct writer { int32_t process, thread; };

static struct ring {
  uint64_t magic, slots; // a power of two
  _Atomic uint64_t closed;
  _Alignas(64) _Atomic uint64_t head;
  _Atomic uint64_t lost;
  _Alignas(64) _Atomic uint64_t tail;
  struct claim claims[CLAIMS];
  _Alignas(64) struct record records[];
} *ring;

int32_t process_id;

bool open_ring(const char *path) {
  int file = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
  if (file < 0) return false;
  uint64_t header[2];
  if (pread(file, header, sizeof header, 0) == sizeof header && header[0] == RING_MAGIC) {
    size_t size = sizeof *ring + header[1] * sizeof(struct record);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory != MAP_FAILED) ring = memory;
  }
  close(file);
  return ring != NULL;
}

bool recording(void) { return ring && !atomic_load_explicit(&ring->closed, memory_order_relaxed); }

static struct record *slot(uint64_t position) { return &ring->records[position & (ring->slots - 1)]; }

static struct writer this_thread(void) {
  if (!me.id) watch_thread();
  return (struct writer){process_id, me.id};
}

static void claim(struct writer writer, uint64_t from, uint64_t end) {
  struct claim *own = &ring->claims[(uint32_t)writer.thread % CLAIMS];
  atomic_store_explicit(&own->process, writer.process, memory_order_relaxed);
  atomic_store_explicit(&own->thread, writer.thread, memory_order_relaxed);
  atomic_store_explicit(&own->from, from, memory_order_relaxed);
  atomic_store_explicit(&own->end, end, memory_order_relaxed);
}

static inline bool reserve(struct writer writer, enum kind kind, uint64_t count, uint64_t *position) {
  uint64_t room = kind < LOST ? ring->slots : ring->slots - ring->slots / 8;
  do {
    uint64_t tail = ring->tail; // first, so that it cannot be ahead of the head
    *position = ring->head;
    uint64_t used = *position - tail, in_epoch = *position & ((1ULL << EPOCH_SHIFT) - 1);
    if ((used < in_epoch ? used : in_epoch) + count > room) {
      ring->lost++;
      return false;
    }
    claim(writer, *position, *position + count);
  } while (!atomic_compare_exchange_weak(&ring->head, position, *position + count));
  return true;
}

static void publish(struct writer writer, uint64_t position, enum kind kind, int64_t at, int64_t value,
                    uint16_t core_or_length) {
  struct record *record = slot(position);
  record->process = writer.process;
  record->thread = writer.thread;
  record->kind = kind;
  record->gil = me.gil;
  record->core_or_length = core_or_length;
  record->at = at;
  record->value = value;
  atomic_store_explicit(&record->stamp, position + 1 + (position >> EPOCH_SHIFT) * 0x9E3779B1, memory_order_release);
}

void note(enum kind kind, int64_t at, int64_t value) {
  if (!recording()) return;
  // The first record after a loss marks its place.
  bool after_loss = atomic_load_explicit(&ring->lost, memory_order_relaxed) > 0;
  struct writer writer = this_thread();
  uint64_t position;
  if (!reserve(writer, kind, 1 + after_loss, &position)) return;
  if (after_loss) publish(writer, position++, LOST, at, atomic_exchange(&ring->lost, 0), 0);
  publish(writer, position, kind, at, value, sched_getcpu());
}

static bool write_text(struct writer writer, enum kind kind, int64_t value, const char *text, size_t length) {
  const size_t each = sizeof((struct text *)0)->bytes;
  uint64_t position;
  int64_t at = now();
  if (!reserve(writer, kind, 1 + (length + each - 1) / each, &position)) return false;
  for (size_t done = 0; done < length; done += each) {
    struct text *part = (struct text *)slot(position + 1 + done / each);
    part->no_stamp = 0;
    copy_bytes(part->bytes, text + done, length - done < each ? length - done : each);
  }
  publish(writer, position, kind, at, value, length);
  return true;
}

bool note_text(enum kind kind, int64_t value, const char *text, size_t length) {
  return recording() && write_text(this_thread(), kind, value, text, length);
}

// This leaves the calling thread's state alone: it may not be Python's, or may be borrowed by a vfork.
void note_program(int32_t process, enum kind kind, int64_t value, const char *text) {
  if (recording()) write_text((struct writer){process, process}, kind, value, text, strlen(text));
}
