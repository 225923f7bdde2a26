// At a release or a wait the thread has already left Python, so nothing may be
// allocated and none of the API called. But only a thread itself changes its
// frames, so they can be read directly. A stack is described once, and so is each
// code object in it; after that, it costs a few loads a frame, and a record carries only its key.
#include "probe.h"

// The recorder's stacks.go has the same numbers.
enum { OWNED_BY_C = 3, MAX_DEPTH = 256, CACHE_SLOTS = 16384, MAX_OBJECT_BYTES = 16384 };

// Each holds whole keys in single words, so that threads can share it.
static _Atomic uint64_t described_stacks[CACHE_SLOTS], described_codes[CACHE_SLOTS];

struct place { uint32_t code_key[2]; int32_t offset; };

static uint64_t mix(uint64_t key, uint64_t more) {
  key = (key ^ more) * 0x9E3779B97F4A7C15;
  return key ^ key >> 29;
}

static bool is_described(_Atomic uint64_t *cache, uint64_t key) {
  return atomic_load_explicit(&cache[key % CACHE_SLOTS], memory_order_relaxed) == key;
}

static object *skip_c_frames(object *frame) {
  while (frame && layout->owner >= 0 && FIELD(char, frame, layout->owner) >= OWNED_BY_C)
    frame = FIELD(object *, frame, layout->caller);
  return frame;
}

static object *top_frame(object *state) {
  object *frame = FIELD(object *, state, layout->frame);
  return skip_c_frames(frame && layout->frame_within >= 0 ? FIELD(object *, frame, layout->frame_within) : frame);
}

static object *caller_of(object *frame) { return skip_c_frames(FIELD(object *, frame, layout->caller)); }

static object *code_of(object *frame) { return UNTAGGED(FIELD(object *, frame, layout->code)); }

// Without a GIL, each thread may run a copy of the bytecode.
static int offset_of(object *frame) {
  if (layout->unit) return FIELD(int, frame, layout->place) * layout->unit;
  char *start = (char *)code_of(frame) + layout->bytecode;
  if (layout->copies) start = FIELD(char **, code_of(frame), layout->copies)[1 + FIELD(int, frame, layout->copy)];
  return FIELD(char *, frame, layout->place) - start;
}

// A freed code object's address is used again, so what it refers to is part of its key.
static uint64_t key_of(object *code) {
  uintptr_t lines = FIELD(uintptr_t, code, layout->lines);
  return mix((uintptr_t)code + 3 * FIELD(uintptr_t, code, layout->name) + 5 * FIELD(uintptr_t, code, layout->file),
             (lines << 16) + FIELD(size_t, lines, layout->size));
}

static bool note_object(enum kind kind, uint64_t key, object *start, size_t bytes) {
  return note_text(kind, key, (char *)start, bytes < MAX_OBJECT_BYTES ? bytes : MAX_OBJECT_BYTES);
}

static bool note_bytes(enum kind kind, uint64_t key, object *bytes) {
  return note_object(kind, key, bytes, layout->bytes + FIELD(size_t, bytes, layout->size));
}

// Only a compact string has its characters right after its header.
static bool note_string(enum kind kind, uint64_t key, object *string) {
  if (python.major == 2) return note_bytes(kind, key, string);
  uint32_t flags = FIELD(uint32_t, string, layout->flags) >> layout->kind_shift;
  bool compact = flags & 8, ascii = flags & 16;
  size_t characters = (flags & 7) * FIELD(size_t, string, layout->size);
  return note_object(kind, key, string, compact ? (ascii ? layout->ascii : layout->wide) + characters : 0);
}

static bool describe_code(object *code, uint64_t key) {
  if (is_described(described_codes, key)) return true;
  if (!note_string(CODE_NAME, key, FIELD(object *, code, layout->name)) ||
      !note_string(CODE_FILE, key, FIELD(object *, code, layout->file)) ||
      !note_bytes(CODE_LINES, key, FIELD(object *, code, layout->lines)) ||
      !note_text(CODE, key, (char *)code + layout->first_line, sizeof(int)))
    return false;
  described_codes[key % CACHE_SLOTS] = key;
  return true;
}

// It is kept apart so that its array is on the thread's stack only when it is needed.
__attribute__((noinline)) static void describe_stack(object *frame, uint64_t key) {
  struct place places[MAX_DEPTH];
  int depth = 0;
  for (; frame && depth < MAX_DEPTH; frame = caller_of(frame), depth++) {
    uint64_t code_key = key_of(code_of(frame));
    if (!describe_code(code_of(frame), code_key)) return;
    places[depth] = (struct place){{code_key, code_key >> 32}, offset_of(frame)};
  }
  if (note_text(STACK, key, (char *)places, depth * sizeof *places)) described_stacks[key % CACHE_SLOTS] = key;
}

// Says whether a frame's variable has another value than when the same code was last seen.
static bool has_changed(struct variable *seen, object *frame, int index) {
  struct variable before = *seen;
  *seen = (struct variable){code_of(frame), FIELD(void *, frame, layout->locals + index * sizeof(void *))};
  return before.code == seen->code && before.value != seen->value;
}

static int count_in(object *frame, int field) { return FIELD(int, code_of(frame), field); }

// A worker's loop keeps its task in its first variable, as in "item = queue.get()".
// One task may set that a few times, so only later changes count.
static bool has_new_item(object *loop) {
  enum { CHANGES_IN_A_TASK = 3 };
  int first = count_in(loop, layout->parameters);
  return first < count_in(loop, layout->variables) && has_changed(&me.item, loop, first) && ++me.items > CHANGES_IN_A_TASK;
}

enum { KEPT = 8 }; // of the outermost frames

// A busy worker takes its next task without a wait, and so unseen. But each task is another item, or another
// first argument for the function that the thread's target calls, such as an executor's _WorkItem.run.
static void note_task(object **frames, int depth) {
  enum { START = 1, RUN = 3, TARGET, CALLED }; // by depth: threading has three frames, unless run is overridden
#define AT(level) frames[(unsigned)(depth - (level)) % KEPT]
  if (depth < RUN || me.id == process_id) return;
  int loop = FIELD(object *, code_of(AT(RUN)), layout->file) == FIELD(object *, code_of(AT(START)), layout->file) ? TARGET : RUN;
  bool item = depth >= loop && has_new_item(AT(loop));
  bool argument = depth >= CALLED && count_in(AT(CALLED), layout->parameters) > 0 && has_changed(&me.argument, AT(CALLED), 0);
  if (item || argument) note(NEXT_TASK, now(), argument);
}

int64_t stack_of(object *state) {
  object *top = state ? top_frame(state) : NULL, *frame = top, *frames[KEPT];
  uint64_t key = 0;
  int depth = 0;
  for (; frame && depth < MAX_DEPTH; frame = caller_of(frame), depth++) {
    key = mix(key, key_of(code_of(frame)) + offset_of(frame));
    frames[depth % KEPT] = frame;
  }
  if (!frame) note_task(frames, depth);
  if (top && !is_described(described_stacks, key)) describe_stack(top, key);
  return key;
}

void forget_stacks(void) {
  memset(described_stacks, 0, sizeof described_stacks);
  memset(described_codes, 0, sizeof described_codes);
}
