// At a release the thread has already left Python, so nothing may be allocated
// and little of the API called. But the GIL's mutex still keeps every other
// thread out, so its frames can be read directly. A site is described once;
// after that, a release costs a few loads and carries only the site's key.
#include "probe.h"
#include <linux/futex.h>

// Byte offsets, from each version's headers. A minor version keeps them for its whole life.
static const struct layout {
  int frame;               // in the thread state
  int frame_within;        // in what that points to, or -1 if that is the frame
  int code, caller, place; // in the frame
  int owner;               // in the frame, or -1
  int name, file;          // in the code
  int bytecode;            // in the code, if place is a pointer
  int unit;                // bytes, if place is an index
} layouts[] = {
  [9]  = {24, -1, 32, 24, 104, -1, 112, 104, .unit = 1},
  [10] = {24, -1, 32, 24, 96, -1, 112, 104, .unit = 2},
  [11] = {56, 8, 32, 48, 56, 69, 128, 112, 184},
  [12] = {56, 0, 0, 8, 56, 70, 128, 112, 192},
  [13] = {72, -1, 0, 8, 56, 70, 128, 112, 200},
  [14] = {72, -1, 0, 8, 56, 74, 128, 112, 208},
  [15] = {72, -1, 0, 8, 56, 74, 128, 112, 208},
}, *layout;

enum { OWNED_BY_C = 3, MAX_DEPTH = 48, CACHE_SLOTS = 4096, TEXT_BYTES = 300 };

static object *(*own_state)(void);
static int (*is_finalizing)(void), (*line_at)(object *, int);
static ssize_t (*length_of)(object *);
static uint32_t (*character_at)(object *, ssize_t);

// Each holds whole keys in single words, so that several GILs can share it.
static _Atomic uint64_t described[CACHE_SLOTS], libraries[CACHE_SLOTS];

#define FIELD(type, base, offset) (*(type *)((char *)(base) + (offset)))

static uint64_t mix(uint64_t key, uint64_t more) {
  key = (key ^ more) * 0x9E3779B97F4A7C15;
  return key ^ key >> 29;
}

static object *skip_c_frames(object *frame) {
  while (frame && layout->owner >= 0 && FIELD(char, frame, layout->owner) >= OWNED_BY_C)
    frame = FIELD(object *, frame, layout->caller);
  return frame;
}

// From 3.14, the low bits of a reference are tags.
static object *code_of(object *frame) { return (object *)(FIELD(uintptr_t, frame, layout->code) & ~(uintptr_t)3); }

static int place_of(object *frame) {
  if (layout->unit) return FIELD(int, frame, layout->place) * layout->unit;
  return FIELD(char *, frame, layout->place) - ((char *)code_of(frame) + layout->bytecode);
}

// Writes the end of a string as UTF-8, in at most TEXT_BYTES with its final zero.
static char *copy_text(char *out, object *string) {
  ssize_t end = length_of(string), start = end;
  for (int left = TEXT_BYTES - 1; start > 0 && left >= 4; start--)
    left -= character_at(string, start - 1) < 0x80 ? 1 : 4;
  for (; start < end; start++) {
    uint32_t c = character_at(string, start);
    int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *out++ = more ? 0xFF80 >> more | c >> 6 * more : c;
    while (more--) *out++ = 0x80 | (c >> 6 * more & 0x3F);
  }
  *out++ = 0;
  return out;
}

static bool in_library(object *frame) {
  object *file = FIELD(object *, code_of(frame), layout->file);
  uint64_t key = mix(mix(0, (uintptr_t)file), (uintptr_t)code_of(frame)) & ~1ULL;
  _Atomic uint64_t *slot = &libraries[(key >> 1) % CACHE_SLOTS];
  uint64_t known = atomic_load_explicit(slot, memory_order_relaxed);
  if ((known & ~1ULL) != key) {
    char path[TEXT_BYTES];
    copy_text(path, file);
    // From 3.13, a frame whose file is "__init__" may lie between a class and its caller.
    *slot = known = key | (strstr(path, "/lib/python") || strstr(path, "/lib64/python") || strstr(path, "<frozen ") ||
                           strcmp(path, "__init__") == 0);
  }
  return known & 1;
}

// A freed code object's address is used again, so its name is part of the key.
static uint64_t mix_frame(uint64_t key, object *frame) {
  if (!frame) return key;
  object *code = code_of(frame);
  return mix(mix(mix(key, (uintptr_t)code), FIELD(uintptr_t, code, layout->name)), place_of(frame));
}

static char *describe_frame(char *out, object *frame) {
  if (!frame) return (char *)memset(out, 0, 3) + 3;
  object *code = code_of(frame);
  out = copy_text(out, FIELD(object *, code, layout->name));
  out = copy_text(out, FIELD(object *, code, layout->file));
  int line = line_at(code, place_of(frame));
  return append_number(out, line > 0 ? line : 0) + 1;
}

int64_t site_of(object *state) {
  // A thread that is ending, or a daemon at exit, may name a state that is already freed.
  if (!layout || !state || is_finalizing() || state != own_state()) return 0;
  object *frame = FIELD(object *, state, layout->frame);
  if (frame && layout->frame_within >= 0) frame = FIELD(object *, frame, layout->frame_within);
  if (!(frame = skip_c_frames(frame))) return 0;
  object *own = frame, *via = NULL;
  for (int depth = 0; own && in_library(own); depth++) {
    if (depth == 1) via = own;
    own = depth < MAX_DEPTH ? skip_c_frames(FIELD(object *, own, layout->caller)) : NULL;
  }
  if (own == frame) own = NULL;

  uint64_t key = mix_frame(mix_frame(mix_frame(0, own), via), frame);
  if (atomic_load_explicit(&described[key % CACHE_SLOTS], memory_order_relaxed) != key) {
    char text[3 * (2 * TEXT_BYTES + 12)];
    char *end = describe_frame(describe_frame(describe_frame(text, frame), own), via);
    if (note_text(SITE, key, text, end - text)) described[key % CACHE_SLOTS] = key;
  }
  return key;
}

void forget_sites(void) { memset(described, 0, sizeof described); }

// Reads a pointer that may be at no valid address, and gives NULL if so.
// A wait of no length makes the kernel try the read, and is allowed wherever threads are.
static void *peek(void *base, int offset) {
  uintptr_t address = (uintptr_t)base + offset;
  if (address % sizeof(void *) != 0) return NULL;
  long result = original.syscall(SYS_futex, address, FUTEX_WAIT_PRIVATE, -1, &(struct timespec){0}, NULL, 0);
  return result == 0 || errno == EAGAIN || errno == ETIMEDOUT ? *(void **)address : NULL;
}

// A layout is trusted only once it leads to the objects that the API gives, which an unusual build's may not.
bool find_sites(void) {
  object *(*running_frame)(void), *(*frame_code)(object *), *(*attribute)(object *, const char *);
  void (*drop)(object *);
  if (python.minor < 9 || python.minor >= (int)(sizeof layouts / sizeof *layouts) ||
      !LOOK_UP(is_finalizing, python.minor < 13 ? "_Py_IsFinalizing" : "Py_IsFinalizing") ||
      !LOOK_UP(own_state, "PyGILState_GetThisThreadState") || !LOOK_UP(line_at, "PyCode_Addr2Line") ||
      !LOOK_UP(length_of, "PyUnicode_GetLength") || !LOOK_UP(character_at, "PyUnicode_ReadChar") ||
      !LOOK_UP(running_frame, "PyEval_GetFrame") || !LOOK_UP(frame_code, "PyFrame_GetCode") ||
      !LOOK_UP(attribute, "PyObject_GetAttrString") || !LOOK_UP(drop, "Py_DecRef") || !running_frame())
    return false;
  const struct layout *guess = &layouts[python.minor];
  object *code = frame_code(running_frame()), *file = attribute(code, "co_filename");
  object *name = attribute(code, python.minor < 11 ? "co_name" : "co_qualname");
  object *frame = peek(own_state(), guess->frame);
  if (guess->frame_within >= 0) frame = peek(frame, guess->frame_within);
  if (((uintptr_t)peek(frame, guess->code) & ~(uintptr_t)3) == (uintptr_t)code &&
      peek(code, guess->file) == file && peek(code, guess->name) == name)
    layout = guess;
  drop(name);
  drop(file);
  drop(code);
  return layout != NULL;
}
