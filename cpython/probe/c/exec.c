// Hands the probe on to each program that can take it, and tells the recorder of
// the others. This may run in the child of a vfork, so it writes only to its stack.
#include "probe.h"
#include <stdarg.h>

// The most stack that a copy of an environment or of a command may take.
enum { MAX_COPY_BYTES = 64 << 10 };

// A call that starts a program.
struct start {
  enum { EXECVE, EXECVPE, FEXECVE, SPAWN, SPAWNP } call;
  const char *file;
  char *const *arguments;
  int descriptor;
  pid_t *child;
  const posix_spawn_file_actions_t *actions;
  const posix_spawnattr_t *attributes;
};

// An exec returns only -1, and a spawn returns an error number.
static int call(const struct start *s, char *const *environment) {
  switch (s->call) {
  case EXECVE: return REAL(execve)(s->file, s->arguments, environment);
  case EXECVPE: return REAL(execvpe)(s->file, s->arguments, environment);
  case FEXECVE: return REAL(fexecve)(s->descriptor, s->arguments, environment);
  case SPAWN: return REAL(posix_spawn)(s->child, s->file, s->actions, s->attributes, s->arguments, environment);
  default: return REAL(posix_spawnp)(s->child, s->file, s->actions, s->attributes, s->arguments, environment);
  }
}

static int call_with_probe(const struct start *s, char *const *environment) {
  struct room room = room_for_probe(environment);
  if (room.entries * sizeof(char *) + room.bytes > MAX_COPY_BYTES) return E2BIG;
  char *entries[room.entries], text[room.bytes];
  add_probe(environment, entries, text);
  return call(s, entries);
}

// ldd sets the last, to list what a program would load.
static bool should_hand_on(char *const *environment) {
  return recording() && !has_probe(environment) && !value_of(environment, "LD_TRACE_LOADED_OBJECTS=");
}

static int start(const struct start *s, char *const *environment) {
  char name[NAME_BYTES];
  bool spawns = s->call >= SPAWN, searches = s->call == EXECVPE || s->call == SPAWNP;
  enum obstacle obstacle = should_hand_on(environment) ? examine(s->file, searches, name) : NO_PROGRAM;
  if (obstacle == NO_PROGRAM) return call(s, environment);
  if (obstacle == NO_OBSTACLE) {
    int result = call_with_probe(s, environment);
    if ((result < 0 ? errno : result) != E2BIG) return result;
    obstacle = TOO_LARGE;
  }

  if (!spawns) {
    on_process_end();
    note_program(getpid(), UNPROBED, obstacle, name);
  }
  // On the way to the first Python, a static program is taken for a launcher, which will pass the variables on.
  int result = obstacle == STATIC && !is_below_python() ? call_with_probe(s, environment) : E2BIG;
  if ((result < 0 ? errno : result) == E2BIG) result = call(s, environment);
  if (!spawns) resume_after_exec();
  else if (result == 0) note_program(*s->child, UNPROBED, obstacle, name);
  return result;
}

EXPORT int execve(const char *path, char *const arguments[], char *const environment[]) {
  return start(&(struct start){EXECVE, path, arguments}, environment);
}

EXPORT int execv(const char *path, char *const arguments[]) {
  return start(&(struct start){EXECVE, path, arguments}, environ);
}

EXPORT int execvpe(const char *file, char *const arguments[], char *const environment[]) {
  return start(&(struct start){EXECVPE, file, arguments}, environment);
}

EXPORT int execvp(const char *file, char *const arguments[]) {
  return start(&(struct start){EXECVPE, file, arguments}, environ);
}

EXPORT int fexecve(int descriptor, char *const arguments[], char *const environment[]) {
  char path[32];
  append_number(append(path, "/proc/self/fd/"), descriptor);
  return start(&(struct start){FEXECVE, path, arguments, descriptor}, environment);
}

static int start_with_list(struct start s, const char *first, va_list rest, bool has_environment) {
  size_t count = 0;
  va_list counted;
  va_copy(counted, rest);
  for (const char *each = first; each; each = va_arg(counted, char *)) count++;
  va_end(counted);
  char *arguments[count + 1];
  arguments[0] = (char *)first;
  for (size_t i = 1; i <= count; i++) arguments[i] = va_arg(rest, char *);
  s.arguments = arguments;
  return start(&s, has_environment ? va_arg(rest, char **) : environ);
}

#define EXEC_WITH_LIST(name, call, has_environment)                                         \
  EXPORT int name(const char *file, const char *first, ...) {                               \
    va_list rest;                                                                           \
    va_start(rest, first);                                                                  \
    int result = start_with_list((struct start){call, file}, first, rest, has_environment); \
    va_end(rest);                                                                           \
    return result;                                                                          \
  }
EXEC_WITH_LIST(execl, EXECVE, false)
EXEC_WITH_LIST(execle, EXECVE, true)
EXEC_WITH_LIST(execlp, EXECVPE, false)

#define SPAWN_WITH(name, call)                                                                               \
  EXPORT int name(pid_t *child, const char *file, const posix_spawn_file_actions_t *actions,                 \
                  const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) { \
    pid_t unwanted;                                                                                          \
    return start(&(struct start){call, file, arguments, -1, child ?: &unwanted, actions, attributes}, environment); \
  }
SPAWN_WITH(posix_spawn, SPAWN)
SPAWN_WITH(posix_spawnp, SPAWNP)

// system and popen start their shell where no hook sees it, so that shell is told
// to become one that has the probe. This gives the room that takes, or zero if it cannot.
static size_t room_to_wrap(const char *command) {
  char name[NAME_BYTES];
  if (!command || !should_hand_on(environ) || examine("/bin/sh", false, name) != NO_OBSTACLE) return 0;
  size_t room = room_for_command(command);
  return room <= MAX_COPY_BYTES ? room : 0;
}

EXPORT int system(const char *command) {
  size_t room = room_to_wrap(command);
  if (!room) return REAL(system)(command);
  char wrapped[room];
  wrap_command(command, wrapped);
  return REAL(system)(wrapped);
}

EXPORT FILE *popen(const char *command, const char *mode) {
  size_t room = room_to_wrap(command);
  if (!room) return REAL(popen)(command, mode);
  char wrapped[room];
  wrap_command(command, wrapped);
  return REAL(popen)(wrapped, mode);
}
