// Where each version of Python keeps its frames. The probe reads them at each
// release, and the recorder reads them from outside to sample a thread that runs.
#include "probe.h"
#include <linux/futex.h>

// Byte offsets, from each version's headers. A minor version keeps them for its whole life.
#define OBJECT .type = 8, .size = 16, .bytes = 32, .flags = 32
#define OLD_TEXT OBJECT, .kind_shift = 2, .ascii = 48, .wide = 72
#define NEW_TEXT OBJECT, .kind_shift = 2, .ascii = 40, .wide = 56
#define OLD_FRAME .frame_within = -1, .code = 32, .caller = 24, .owner = -1
#define NEW_FRAME .code = 0, .caller = 8, .place = 56
#define NEW_CODE .name = 128, .file = 112, .lines = 136, .first_line = 68, .parameters = 52, .variables = 80
#define OLD_CODE .name = 112, .file = 104, .lines = 120, .first_line = 40, .parameters = 16, .variables = 28
#define BEFORE_GIL .signals = -16, .signal_bit = 1
#define IN_STATE .signals = 24, .signal_bit = 2
#define FREE_THREADED                                                                                           \
  .frame = 72, .frame_within = -1, NEW_FRAME, .name = 144, .file = 128, .lines = 152, .first_line = 84,         \
  .parameters = 68, .type = 24, .size = 32, .bytes = 48, .flags = 48, .ascii = 56, .wide = 72, .thread_id = 160, \
  .section = 176, .variables = 96, IN_STATE

static const struct layout layouts[] = {
  {207, .frame = 16, OLD_FRAME, .place = 120, .unit = 1, .locals = 376, .name = 88, .file = 80, .lines = 104,
   .first_line = 96, .parameters = 16, .variables = 20, .type = 8, .size = 16, .bytes = 36, .thread_id = 144},
  {307, .frame = 24, OLD_FRAME, .place = 104, .unit = 1, .locals = 360, .name = 104, .file = 96, .lines = 112,
   .first_line = 36, .parameters = 16, .variables = 24, OLD_TEXT},
  {308, .frame = 24, OLD_FRAME, .place = 104, .unit = 1, .locals = 360, OLD_CODE, OLD_TEXT},
  {309, .frame = 24, OLD_FRAME, .place = 104, .unit = 1, .locals = 360, OLD_CODE, OLD_TEXT, BEFORE_GIL},
  {310, .frame = 24, OLD_FRAME, .place = 96, .unit = 2, .locals = 352, OLD_CODE, OLD_TEXT, BEFORE_GIL},
  {311, .frame = 56, .frame_within = 8, .code = 32, .caller = 48, .place = 56, .owner = 69, .locals = 72, .bytecode = 184,
   .name = 128, .file = 112, .lines = 136, .first_line = 72, .parameters = 56, .variables = 80, OLD_TEXT, BEFORE_GIL},
  {312, .frame = 56, .frame_within = 0, NEW_FRAME, .owner = 70, .locals = 72, .bytecode = 192, NEW_CODE, NEW_TEXT},
  {313, .frame = 72, .frame_within = -1, NEW_FRAME, .owner = 70, .locals = 72, .bytecode = 200, NEW_CODE, NEW_TEXT, IN_STATE},
  {314, .frame = 72, .frame_within = -1, NEW_FRAME, .owner = 74, .locals = 80, .bytecode = 208, NEW_CODE, NEW_TEXT, IN_STATE},
  {315, .frame = 72, .frame_within = -1, NEW_FRAME, .owner = 74, .locals = 80, .bytecode = 208, NEW_CODE, NEW_TEXT, IN_STATE},
  {313, FREE_THREADED, .owner = 70, .locals = 72, .bytecode = 216, .kind_shift = 2, .status = 40},
  {314, FREE_THREADED, .owner = 78, .locals = 80, .bytecode = 232, .kind_shift = 8, .status = 44, .copy = 72, .copies = 224},
};

const struct layout *layout;
static object *(*state_of_3)(void), *(*first_interpreter)(void), *(*first_state)(object *);
static int (*is_finalizing)(void);
static void *code_type;

// Python 2 would take a lock to look this up. Its list changes only at the head, or under the GIL.
static object *find_state_of_2(const struct layout *offsets) {
  object *interpreter = first_interpreter(), *state = interpreter ? first_state(interpreter) : NULL;
  while (state && FIELD(pthread_t, state, offsets->thread_id) != pthread_self()) state = FIELD(object *, state, 0);
  return state;
}

// A thread that is ending, or a daemon at exit, may have a state that is already freed.
object *own_state(void) {
  if (!layout) return NULL;
  if (python.major == 2) return find_state_of_2(layout);
  return is_finalizing() ? NULL : state_of_3();
}

// The recorder finds a thread to sample through a word that names the one that
// runs or, without a GIL, through the list that leads from the oldest to all others.
void note_layout(void) {
  if (!layout) return;
  struct { struct layout layout; void *code_type; } found = {*layout, code_type};
  void *way_in = python.free_threaded ? own_state() : python.major == 2 ? (void *)running_state_of_2 : last_holder_of_main_gil();
  note_text(LAYOUT, (intptr_t)way_in, (char *)&found, sizeof found);
}

// Reads a pointer that may be at no valid address, and gives NULL if so.
// A wait of no length makes the kernel try the read, and is allowed wherever threads are.
static void *peek(void *base, int offset) {
  uintptr_t address = (uintptr_t)base + offset;
  if (address % sizeof(void *) != 0) return NULL;
  long result = original.syscall(SYS_futex, address, FUTEX_WAIT_PRIVATE, -1, &(struct timespec){0}, NULL, 0);
  return result == 0 || errno == EAGAIN || errno == ETIMEDOUT ? *(void **)address : NULL;
}

static object *(*running_frame)(void), *(*attribute)(object *, const char *);
static void (*drop)(object *);

static bool has_attribute_at(object *code, const char *name, int offset) {
  object *value = attribute(code, name);
  bool found = value && peek(code, offset) == value;
  drop(value);
  return found;
}

// A layout is trusted only once it leads to the objects that the API gives, which an unusual build's may not.
static bool fits(const struct layout *guess) {
  object *state = python.major == 2 ? find_state_of_2(guess) : state_of_3();
  object *frame = peek(state, guess->frame), *code = attribute(running_frame(), "f_code");
  if (guess->frame_within >= 0) frame = peek(frame, guess->frame_within);
  bool fitting = code && UNTAGGED(peek(frame, guess->code)) == code && has_attribute_at(code, "co_filename", guess->file) &&
                 has_attribute_at(code, guess->version < 311 ? "co_name" : "co_qualname", guess->name) &&
                 has_attribute_at(code, guess->version < 310 ? "co_lnotab" : "co_linetable", guess->lines) &&
                 (!guess->status || FIELD(long, state, guess->thread_id) == me.id);
  if (fitting) code_type = FIELD(void *, code, guess->type);
  drop(code);
  return fitting;
}

bool find_layout(void) {
  bool has_states = python.major == 2
    ? LOOK_UP(first_interpreter, "PyInterpreterState_Head") && LOOK_UP(first_state, "PyInterpreterState_ThreadHead")
    : LOOK_UP(is_finalizing, python.minor < 13 ? "_Py_IsFinalizing" : "Py_IsFinalizing") &&
      LOOK_UP(state_of_3, "PyGILState_GetThisThreadState");
  if (!has_states || !LOOK_UP(running_frame, "PyEval_GetFrame") || !LOOK_UP(attribute, "PyObject_GetAttrString") ||
      !LOOK_UP(drop, "Py_DecRef") || !running_frame())
    return false;
  for (const struct layout *each = layouts; each < layouts + sizeof layouts / sizeof *layouts; each++)
    if (each->version == 100 * python.major + python.minor && !!each->status == python.free_threaded && fits(each)) layout = each;
  note_layout();
  return layout != NULL;
}
