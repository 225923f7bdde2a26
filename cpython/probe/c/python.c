// Python's API is only safe to call from a thread that is running Python, in a
// call that Python itself has made. The probe does so at two such moments: when
// a thread starts another, and in a call that it asks Python to make once it is up.
#include "probe.h"
#include <link.h>

struct python python;
static uintptr_t python_base;
static char version[NAME_BYTES];

struct method { const char *name; object *(*run)(object *, object *); int flags; const char *doc; };
enum { TAKES_TUPLE = 1 };

object **running_state_of_2;
static object *(*current_state)(void), *(*globals)(void), *(*locals)(void);
static object *(*item)(object *, const char *), *(*attribute)(object *, const char *);
static const char *(*text_of)(object *);
static void (*drop)(object *), (*clear_error)(void);
static int (*is_true)(object *);
static object *(*tuple_item)(object *, ssize_t), *(*build)(const char *, ...);
static long (*number_of)(object *);

static int read_number(const char **text) {
  int number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + **text - '0';
  return number;
}

void note_python(enum kind kind) { note_text(kind, python.free_threaded, version, strcspn(version, " ")); }

bool find_python(const library *candidate) {
  static atomic_flag found;
  const char *(*get_version)(void) = candidate ? symbol_in(candidate, "Py_GetVersion") : NULL;
  if (!get_version || atomic_flag_test_and_set(&found)) return false;
  copy_name(version, get_version());
  const char *rest = version;
  int major = read_number(&rest);
  rest++;
  python = (struct python){0, read_number(&rest), symbol_in(candidate, "_Py_DecRefShared"), candidate};
  python_base = candidate->l_addr;
  process_id = getpid();
  if (major == 2) LOOK_UP(running_state_of_2, "_PyThreadState_Current");
  if (!LOOK_UP(current_state, "PyThreadState_GetUnchecked")) LOOK_UP(current_state, "_PyThreadState_UncheckedGet");
  LOOK_UP(globals, "PyEval_GetGlobals");
  LOOK_UP(locals, "PyEval_GetLocals");
  LOOK_UP(item, "PyDict_GetItemString");
  LOOK_UP(attribute, "PyObject_GetAttrString");
  LOOK_UP(text_of, major == 2 ? "PyString_AsString" : "PyUnicode_AsUTF8");
  LOOK_UP(drop, "Py_DecRef");
  LOOK_UP(clear_error, "PyErr_Clear");
  LOOK_UP(is_true, "PyObject_IsTrue");
  LOOK_UP(tuple_item, "PyTuple_GetItem");
  LOOK_UP(build, "Py_BuildValue");
  LOOK_UP(number_of, "PyLong_AsLong");
  python.major = major;
  note_python(LOADED);
  find_semaphores();
  if (python.major == 2) find_tick_gil();
  return true;
}

// A program that embeds Python may load it long after the probe, and may unload it again.
bool is_python_code(const void *address) {
  const library *owner = library_at(address);
  if (!python.major) return find_python(owner);
  return owner && owner == python.library && owner->l_addr == python_base;
}

// Python 2 makes its first lock as it starts, and no condition variable.
EXPORT int sem_init(sem_t *semaphore, int shared, unsigned value) {
  if (!python.major && recording()) find_python(library_at(__builtin_return_address(0)));
  return REAL(sem_init)(semaphore, shared, value);
}

bool is_running_python(void) {
  if (!me.holding && !python.free_threaded) return false;
  return running_state_of_2 ? *running_state_of_2 != NULL : current_state && current_state();
}

// A thread is made inside threading.Thread.start, whose self knows its name.
// The fields are read in place of the properties, which would run Python code.
bool describe_new_thread(struct new_thread *described) {
  if (!globals() || !item(globals(), "_active_limbo_lock")) return false;
  object *variables = locals(), *thread = variables ? item(variables, "self") : NULL;
  object *given = thread ? attribute(thread, python.major == 2 ? "_Thread__name" : "_name") : NULL;
  object *flag = given ? attribute(thread, python.major == 2 ? "_Thread__daemonic" : "_daemonic") : NULL;
  const char *text = flag ? text_of(given) : NULL;
  if (text) {
    described->length = copy_name(described->name, text);
    described->daemon = is_true(flag) == 1;
  }
  clear_error();
  drop(given);
  drop(flag);
  return text != NULL;
}

static object *on_collection(object *self, object *arguments) {
  object *phase = tuple_item(arguments, 0), *facts = tuple_item(arguments, 1);
  const char *text = facts ? text_of(phase) : NULL;
  bool starts = text && strcmp(text, "start") == 0;
  object *value = text ? item(facts, starts ? "generation" : "collected") : NULL;
  if (value && starts) note(AT_STACK, now(), stack_of(own_state()));
  if (value) note(starts ? COLLECT : COLLECTED, now(), number_of(value));
  clear_error();
  return build("");
}

static bool watch_collections(void) {
  static struct method method = {"gilscope_probe", on_collection, TAKES_TUPLE};
  object *(*import)(const char *), *(*new_function)(struct method *, object *, object *), *(*modules)(void);
  int (*add_to_list)(object *, object *), (*remove_item)(object *, const char *);
  if (!LOOK_UP(import, "PyImport_ImportModule") || !LOOK_UP(new_function, "PyCFunction_NewEx") ||
      !LOOK_UP(add_to_list, "PyList_Append") || !LOOK_UP(modules, "PyImport_GetModuleDict") ||
      !LOOK_UP(remove_item, "PyDict_DelItemString"))
    return false;
  bool imported = item(modules(), "gc");
  object *module = import("gc"), *callbacks = module ? attribute(module, "callbacks") : NULL;
  object *function = callbacks ? new_function(&method, NULL, NULL) : NULL;
  bool watching = function && add_to_list(callbacks, function) == 0;
  if (module && !imported) remove_item(modules(), "gc");
  drop(function);
  drop(callbacks);
  drop(module);
  return watching;
}

static int on_python_up(void *unused) {
  if (python.major == 3 && !watch_collections()) note(MISSING, now(), NO_COLLECTIONS);
  clear_error();
  if (!find_layout()) note(MISSING, now(), NO_STACKS);
  clear_error();
  return 0;
}

// Python asks this as it opens its standard streams, which is late enough in its start to import gc.
EXPORT int isatty(int file) {
  static atomic_flag asked;
  int (*add_pending_call)(int (*)(void *), void *);
  if (recording() && (python.major == 2 || has_main_gil()) && is_python_code(__builtin_return_address(0)) &&
      !atomic_flag_test_and_set(&asked) && LOOK_UP(add_pending_call, "Py_AddPendingCall"))
    add_pending_call(on_python_up, NULL);
  return REAL(isatty)(file);
}
