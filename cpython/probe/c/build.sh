#!/bin/sh
# Builds the probe, reproducibly for a given compiler.
# usage: build.sh [OUTPUT_DIR [ARCH...]]
set -eu
cd "$(dirname "$0")"
export LC_ALL=C
out=${1:-.}
[ $# -gt 1 ] && shift || set -- amd64 arm64
sources=$(cat build.sh ./*.c ./*.h | sha256sum | cut -d' ' -f1)

for arch; do
  case $arch in
    amd64) compiler=x86_64-linux-gnu-gcc ;;
    arm64) compiler="aarch64-linux-gnu-gcc -mno-outline-atomics" ;;
  esac
  # Leaving libc out of the link leaves its symbols unversioned, so that the
  # probe loads under an older glibc than the one that it was built with. They are
  # bound at once, so that no hook enters the loader; and loops stay loops, for text.c.
  $compiler -std=gnu11 -O2 -flto -frandom-seed=probe -Wall -Wextra -Werror \
    -Wno-unused-parameter -Wno-missing-field-initializers \
    -fPIC -fvisibility=hidden -ftls-model=initial-exec -fno-stack-protector -fno-strict-aliasing -U_FORTIFY_SOURCE \
    -fno-tree-loop-distribute-patterns \
    -DSOURCES="\"$sources\"" -shared -s -nostdlib \
    -Wl,--build-id=none,-z,max-page-size=65536,-z,noseparate-code,-z,norelro,-z,now \
    -o "$out/linux-$arch.so" ./*.c -Wl,--no-as-needed -l:libpthread.so.0
  chmod a-x "$out/linux-$arch.so"
done
