// Whether a program that is about to start could take the probe. Given a probe
// that it cannot load, the loader would print an error; and a program that does
// not load it would keep the variables that name it.
#include "probe.h"
#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

#ifdef __x86_64__
enum { THIS_MACHINE = EM_X86_64 };
#else
enum { THIS_MACHINE = EM_AARCH64 };
#endif

enum { MAX_INTERPRETERS = 5 }; // a script's interpreter may be a script

static struct stat probe_file; // as it was when it was loaded

static bool status_of(const char *path, struct stat *status) {
  return original.syscall(SYS_newfstatat, AT_FDCWD, path, status, 0) == 0;
}

// This leaves out the capabilities that an exec would drop.
static bool may(int mode, const char *path) { return original.syscall(SYS_faccessat, AT_FDCWD, path, mode) == 0; }

void remember_probe_file(void) { status_of(probe_path(), &probe_file); }

// Under another root or a private /tmp, the probe's path could name a stranger's file.
static bool is_probe_in_reach(void) {
  struct stat status;
  return may(R_OK, probe_path()) && status_of(probe_path(), &status) && status.st_uid == probe_file.st_uid &&
         status.st_size == probe_file.st_size && may(R_OK | W_OK, ring_path());
}

// The loader then ignores LD_PRELOAD.
static bool gains_privileges(const char *path, const struct stat *status) {
  uid_t user = status->st_mode & S_ISUID ? status->st_uid : geteuid();
  gid_t group = status->st_mode & S_ISGID ? status->st_gid : getegid();
  if (user != getuid() || group != getgid()) return true;
  return user != 0 && original.syscall(SYS_getxattr, path, "security.capability", NULL, 0L) > 0;
}

static enum obstacle examine_elf(int file, const Elf64_Ehdr *header) {
  if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != THIS_MACHINE) return FOREIGN;
  for (size_t i = 0; i < header->e_phnum; i++) {
    uint32_t type = PT_NULL;
    original.syscall(SYS_pread64, file, &type, sizeof type, header->e_phoff + i * header->e_phentsize);
    if (type == PT_INTERP) return NO_OBSTACLE;
  }
  return STATIC;
}

static bool is_program(const char *path, struct stat *status) {
  return status_of(path, status) && S_ISREG(status->st_mode) && may(X_OK, path);
}

static enum obstacle examine_file(const char *path, char name[NAME_BYTES], int depth) {
  struct stat status;
  if (depth > MAX_INTERPRETERS || !is_program(path, &status)) return NO_PROGRAM;
  if (depth == 0) copy_name(name, path);
  int file = original.syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return UNREADABLE;
  union { Elf64_Ehdr header; char text[256]; } start = {.text = ""};
  original.syscall(SYS_read, file, &start, sizeof start - 1);
  bool is_elf = after_prefix(start.text, ELFMAG);
  enum obstacle obstacle = is_elf ? examine_elf(file, &start.header) : NO_OBSTACLE;
  original.syscall(SYS_close, file);
  if (is_elf) return gains_privileges(path, &status) ? PRIVILEGED : obstacle;
  if (!after_prefix(start.text, "#!")) return examine_file("/bin/sh", name, depth + 1); // as execvp has it
  char *interpreter = start.text + 2 + strspn(start.text + 2, " \t");
  interpreter[strcspn(interpreter, "\n")] = 0;
  copy_name(name, interpreter);
  interpreter[strcspn(interpreter, " \t")] = 0;
  return examine_file(interpreter, name, depth + 1);
}

static enum obstacle examine_on_path(const char *file, char name[NAME_BYTES]) {
  char path[PATH_MAX];
  for (const char *folder = value_of(environ, "PATH=") ?: "/bin:/usr/bin";; folder++) {
    size_t length = strcspn(folder, ":");
    if (length + strlen(file) + 2 <= sizeof path) {
      copy_bytes(path, folder, length);
      append(append(path + length, length ? "/" : ""), file);
      enum obstacle obstacle = examine_file(path, name, 0);
      if (obstacle != NO_PROGRAM) return obstacle;
    }
    folder += length;
    if (!*folder) return NO_PROGRAM;
  }
}

enum obstacle examine(const char *file, bool searches, char name[NAME_BYTES]) {
  int saved = errno;
  enum obstacle obstacle = searches && !strchr(file, '/') ? examine_on_path(file, name) : examine_file(file, name, 0);
  if ((obstacle == NO_OBSTACLE || obstacle == STATIC) && !is_probe_in_reach()) obstacle = OUT_OF_REACH;
  errno = saved;
  return obstacle;
}
