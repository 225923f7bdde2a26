// Two variables bring the probe into a program. It takes them out again before
// the program's own code runs, and exec.c puts them back for each child. So the
// program sees its own environment, and a child is recorded whatever it is given.
//
//   LD_PRELOAD     the probe, then a colon and the program's own value if it has one
//   GILSCOPE_RING  1 below a Python and otherwise 0, then the ring's path
#include "probe.h"
#include <link.h>

#define PRELOAD "LD_PRELOAD="
#define RING "GILSCOPE_RING="

static char ring_entry[64]; // as it was received
static const char *const ring_value = ring_entry + sizeof RING - 1;

const char *probe_path(void) { return this_probe()->l_name; }
const char *ring_path(void) { return ring_value + 1; }
bool is_below_python(void) { return python.major || ring_value[0] == '1'; }

// Of several entries with one name, the loader takes the last.
static char *const *entry_of(char *const *environment, const char *prefix) {
  char *const *found = NULL;
  for (; environment && *environment; environment++)
    if (after_prefix(*environment, prefix)) found = environment;
  return found;
}

const char *value_of(char *const *environment, const char *prefix) {
  char *const *entry = entry_of(environment, prefix);
  return entry ? after_prefix(*entry, prefix) : NULL;
}

bool has_probe(char *const *environment) { return entry_of(environment, RING); }

// This edits the array that main is given too. unsetenv may be the program's own, as it is in bash.
static void remove_entry(char **entry) {
  for (; *entry; entry++) entry[0] = entry[1];
}

static void remove_preload(void) {
  char **entry = (char **)entry_of(environ, PRELOAD);
  char *start = entry ? strstr(*entry, probe_path()) : NULL;
  if (!start) return;
  char *end = start + strlen(probe_path());
  if (*end) end++;
  else if (start > *entry + strlen(PRELOAD)) start--;
  else return remove_entry(entry);
  size_t kept = strlen(end);
  memmove(start, end, kept);
  memset(start + kept, 0, end - start);
}

bool take_environment(void) {
  char **entry = (char **)entry_of(environ, RING);
  if (!entry || strlen(*entry) >= sizeof ring_entry) return false;
  strcpy(ring_entry, *entry);
  // Go starts programs without the C library, so like a static launcher it can only pass the variables on.
  if (!is_below_python() && symbol_in(main_program(), "crosscall2")) return true;
  remove_entry(entry);
  remove_preload();
  return true;
}

static char *add_ring_entry(char *out) {
  out = append(out, RING);
  out = append(out, is_below_python() ? "1" : "0");
  return append(out, ring_path());
}

struct room room_for_probe(char *const *environment) {
  struct room room = {3, sizeof PRELOAD + strlen(probe_path()) + 1 + sizeof ring_entry};
  room.bytes += strlen(value_of(environment, PRELOAD) ?: "");
  for (; environment && *environment; environment++) room.entries++;
  return room;
}

void add_probe(char *const *environment, char **entries, char *text) {
  char *const *own = entry_of(environment, PRELOAD);
  char *preload = text, *end = append(append(preload, PRELOAD), probe_path());
  if (own) end = append(append(end, ":"), after_prefix(*own, PRELOAD));
  for (; environment && *environment; environment++) *entries++ = environment == own ? preload : *environment;
  if (!own) *entries++ = preload;
  entries[0] = end + 1;
  entries[1] = NULL;
  add_ring_entry(entries[0]);
}

static char *append_quoted(char *out, const char *text) {
  for (*out++ = '\''; *text; text++) {
    if (*text == '\'') out = append(out, "'\\'");
    *out++ = *text;
  }
  return append(out, "'");
}

size_t room_for_command(const char *command) {
  size_t bytes = 256 + 4 * strlen(probe_path());
  for (; *command; command++) bytes += *command == '\'' ? 4 : 1;
  return bytes;
}

void wrap_command(const char *command, char *out) {
  out = append_quoted(append(out, "export " PRELOAD), probe_path());
  out = add_ring_entry(append(out, "\"${LD_PRELOAD+:$LD_PRELOAD}\" "));
  append(append_quoted(append(out, "; exec /bin/sh -c "), command), " sh");
}
