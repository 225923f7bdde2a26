#!/bin/sh
# Finds the interpreters that the tests use, and installs the others from
# conda-forge if micromamba, mamba or conda is at hand. It prints the value for
# GILSCOPE_TEST_PYTHONS, and names those that will be skipped. With CI=true, a
# missing one is an error.
set -eu
store=${XDG_CACHE_HOME:-$HOME/.cache}/gilscope/pythons
# 3.13.0 goes by its full name, since its Lock differs from that of every later 3.13.
describe='import sys, sysconfig as s
print(s.get_python_version() + ".0" * (sys.version_info[:3] == (3, 13, 0)) + "t" * bool(s.get_config_var("Py_GIL_DISABLED")))'
installer=$(command -v micromamba || command -v mamba || command -v conda || true)

# locate prints the folder of a version's executable, which may go by a second
# name. Folders may be patterns.
locate() (
  IFS=:
  conda_folders=$(sed 's|$|/bin|' "$HOME/.conda/environments.txt" 2>/dev/null | tr '\n' :)
  folders=${GILSCOPE_TEST_PYTHONS:-}:$store/$1/bin:$HOME/.pyenv/versions/*/bin:$conda_folders$PATH
  for folder in $folders; do
    if [ -x "$folder/python$1" ] && [ "$("$folder/python$1" -c "$describe" 2>/dev/null)" = "${2:-$1}" ]; then
      echo "$folder"
      exit
    fi
  done
  exit 1
)

install() {
  case $1 in
    *t) package=python-freethreading=${1%t} ;;
    *) package=python=$1 ;;
  esac
  [ -n "$installer" ] && echo "Installing Python $1 in $store" >&2 &&
    "$installer" create -y -q -p "$store/$1" --override-channels -c conda-forge "$package" >&2
}

found='' missing=''
for version in 2.7 3.9 3.10 3.11 3.12 3.13 3.14 3.15 3.14t; do
  if folder=$(locate $version || { install $version && locate $version; } || locate $version $version.0); then
    found=${found:+$found:}$folder
  else
    missing="$missing $version"
  fi
done

if [ -n "$missing" ]; then
  echo "These Pythons are missing, so their tests will be skipped:$missing. Install them, or micromamba." >&2
  [ "${CI:-}" != true ] || exit 1
fi
echo "$found"
