// The probe's own handling of text. The C library's may be a sanitizer's, which
// cannot be called while it sets itself up, and takes the ring for a data race.
#include "probe.h"

const char *after_prefix(const char *text, const char *prefix) {
  for (; *prefix; prefix++, text++)
    if (*text != *prefix) return NULL;
  return text;
}

void copy_bytes(char *out, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) out[i] = bytes[i];
}

size_t copy_name(char out[NAME_BYTES], const char *name) {
  size_t length = 0;
  for (; length < NAME_BYTES - 1 && name[length]; length++) out[length] = name[length];
  out[length] = 0;
  return length;
}

char *append(char *out, const char *text) {
  while (*text) *out++ = *text++;
  *out = 0;
  return out;
}

char *append_number(char *out, unsigned number) {
  if (number >= 10) out = append_number(out, number / 10);
  return append(out, (char[]){'0' + number % 10, 0});
}
