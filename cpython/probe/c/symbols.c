// Finds symbols by reading the loader's tables, as a debugger does. dlsym and
// dladdr take the loader's lock and may allocate, and a hook can be called while
// either is forbidden: by an allocator that is setting itself up, or by a thread
// for which a library's constructor waits.
#include "probe.h"
#include <dlfcn.h>
#include <link.h>

// glibc has the first, and from 2.35 the second. musl has the third.
#pragma weak _r_debug
#pragma weak _dl_find_object
extern struct r_debug *_dl_debug_addr __attribute__((weak));

enum { OLD_VERSION = 0x8000 }; // marks a symbol that only old programs are bound to

struct tables {
  const Elf64_Sym *symbols;
  const char *names;
  const uint16_t *versions;
  const uint32_t *gnu_hash, *sysv_hash;
};

const library *main_program(void) { return &_r_debug ? _r_debug.r_map : _dl_debug_addr->r_map; }

const library *this_probe(void) {
  extern Elf64_Dyn _DYNAMIC[] __attribute__((visibility("hidden")));
  const library *each = main_program();
  while (each->l_ld != _DYNAMIC) each = each->l_next;
  return each;
}

const library *library_at(const void *address) {
  if (_dl_find_object) {
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0 ? found.dlfo_link_map : NULL;
  }
  const library *nearest = NULL;
  for (const library *each = main_program(); each; each = each->l_next)
    if (each->l_addr <= (uintptr_t)address && (!nearest || each->l_addr > nearest->l_addr)) nearest = each;
  return nearest;
}

// Some loaders have added the library's address to each entry, and some have not. The tables are near their index.
static const void *table_at(const library *owner, uintptr_t entry) {
  uintptr_t index = (uintptr_t)owner->l_ld, moved = entry + owner->l_addr;
  uintptr_t as_it_is = entry > index ? entry - index : index - entry;
  uintptr_t when_moved = moved > index ? moved - index : index - moved;
  return (const void *)(as_it_is < when_moved ? entry : moved);
}

static struct tables tables_of(const library *owner) {
  struct tables tables = {0};
  for (const Elf64_Dyn *entry = owner->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
    const void *table = table_at(owner, entry->d_un.d_ptr);
    switch (entry->d_tag) {
    case DT_SYMTAB: tables.symbols = table; break;
    case DT_STRTAB: tables.names = table; break;
    case DT_VERSYM: tables.versions = table; break;
    case DT_GNU_HASH: tables.gnu_hash = table; break;
    case DT_HASH: tables.sysv_hash = table; break;
    }
  }
  return tables;
}

static bool defines(const struct tables *tables, uint32_t index, const char *name) {
  const Elf64_Sym *symbol = &tables->symbols[index];
  int type = ELF64_ST_TYPE(symbol->st_info);
  if (symbol->st_shndx == SHN_UNDEF || type == STT_GNU_IFUNC || type == STT_TLS) return false;
  if (tables->versions && tables->versions[index] & OLD_VERSION) return false;
  const char *rest = after_prefix(tables->names + symbol->st_name, name);
  return rest && !*rest;
}

// Both searches give the symbol's index, or zero.
static uint32_t search_by_hash(const struct tables *tables, const char *name) {
  uint32_t hash = 5381;
  for (const char *each = name; *each; each++) hash = 33 * hash + (unsigned char)*each;
  uint32_t bucket_count = tables->gnu_hash[0], first = tables->gnu_hash[1], filter_words = tables->gnu_hash[2];
  const uint32_t *buckets = tables->gnu_hash + 4 + 2 * filter_words, *chains = buckets + bucket_count;
  for (uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0; index; index++) {
    if (defines(tables, index, name)) return index;
    if (chains[index - first] & 1) break;
  }
  return 0;
}

static uint32_t search_all(const struct tables *tables, const char *name) {
  for (uint32_t index = 1; tables->sysv_hash && index < tables->sysv_hash[1]; index++)
    if (defines(tables, index, name)) return index;
  return 0;
}

void *symbol_in(const library *owner, const char *name) {
  struct tables tables = tables_of(owner);
  uint32_t index = tables.gnu_hash ? search_by_hash(&tables, name) : search_all(&tables, name);
  return index ? (void *)(owner->l_addr + tables.symbols[index].st_value) : NULL;
}

void *next_symbol(const char *name) {
  void *symbol = NULL;
  for (const library *each = this_probe()->l_next; each && !symbol; each = each->l_next) symbol = symbol_in(each, name);
  return symbol;
}

// Whatever stands in for the C library is loaded before it.
void *original_symbol(const char *name) {
  void *last = NULL;
  for (const library *each = this_probe()->l_next; each; each = each->l_next) last = symbol_in(each, name) ?: last;
  return last;
}
