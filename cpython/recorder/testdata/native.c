// Programs and libraries for the recorder's tests. A macro chooses one.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

// It is laid out as the GIL is.
static struct { pthread_cond_t filled; pthread_mutex_t mutex; pthread_cond_t emptied; } queue;

static void *make_queue(void *unused) {
  pthread_cond_init(&queue.filled, NULL);
  pthread_cond_init(&queue.emptied, NULL);
  return NULL;
}

static void run_thread(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, make_queue, NULL);
  pthread_join(thread, NULL);
}

#if defined CONSTRUCTOR // a library whose constructor waits for a thread

__attribute__((constructor)) static void on_load(void) { run_thread(); }

#elif defined EXTENSION // a module for Python 2, which runs a thread before there is a GIL

void *PyEval_SaveThread(void), *Py_InitModule4_64(const char *, void *, const char *, void *, int);
void PyEval_RestoreThread(void *);

void initnative(void) {
  enum { API_VERSION = 1013 };
  void *state = PyEval_SaveThread();
  run_thread();
  PyEval_RestoreThread(state);
  Py_InitModule4_64("native", NULL, NULL, NULL, API_VERSION);
}

#elif defined LAUNCHER // becomes the command that it is given

int main(int count, char **arguments) { return execvp(arguments[1], arguments + 1); }

#elif defined EMBEDDER // loads a Python's library for itself alone, and runs a statement

int main(int count, char **arguments) {
  void *python = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL | EMBEDDER);
  run_thread();
  ((void (*)(void))dlsym(python, "Py_Initialize"))();
  ((int (*)(const char *))dlsym(python, "PyRun_SimpleString"))(arguments[2]);
  ((void (*)(void))dlsym(python, "Py_Finalize"))();
}

#else // runs a thread, and prints its environment

const char *__asan_default_options(void) { return "verify_asan_link_order=1"; }

int main(int count, char **arguments, char **environment) {
  run_thread();
  for (; *environment; environment++) puts(*environment);
}

#endif
