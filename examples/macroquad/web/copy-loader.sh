#!/bin/sh
# Writes loader.js from the sources of miniquad and quad-snd, so that it matches Cargo.lock.
set -eu
cd "$(dirname "$0")"

metadata=$(cargo metadata --format-version 1 --filter-platform wasm32-unknown-unknown)
folder() { dirname "$(printf %s "$metadata" | grep -o "[^\"]*/$1-[0-9][^\"/]*/Cargo.toml")"; }

cat "$(folder miniquad)/js/gl.js" "$(folder quad-snd)/js/audio.js" >loader.js
