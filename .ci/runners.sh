#!/usr/bin/env bash
# .ci/runners.sh DIR: installs the test runners that the validator's tests try, on a Debian machine with Node and
# micromamba. What Debian lacks goes into DIR, whose bin folder must then be on PATH.
set -euo pipefail
prefix=$(realpath -m "${1:?Name a folder to install into.}")
export PATH="$PATH:$prefix/bin"
cd "$(dirname "$0")/../packages/validator/test/runners"
lacks() { ! command -v "$1" >/dev/null; }

debian=()
for pair in javac:default-jdk-headless mvn:maven cargo:cargo; do
  if lacks "${pair%:*}"; then debian+=("${pair#*:}"); fi
done
if ((${#debian[@]})); then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${debian[@]}"
fi

# Debian has no nextest, and its Gradle is from 2017. Without their dependencies, these use the machine's JDK and Rust.
conda=()
for package in gradle=9.3.1 cargo-nextest=0.9.132; do
  if lacks "${package%=*}"; then conda+=("$package"); fi
done
if ((${#conda[@]})); then
  if lacks micromamba; then echo "Install micromamba, or put gradle and cargo-nextest on PATH." >&2 && exit 1; fi
  micromamba create -y -q -p "$prefix" -c conda-forge --no-deps "${conda[@]}" >/dev/null
fi

npm ci --no-audit --no-fund --loglevel=error

# Checks have no network, so each build runs once here, to fill its cache.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -r jvm/. "$project"
cd "$project"
mvn --quiet --batch-mode test -Dtest=AreaTest#square
gradle --quiet testClasses
