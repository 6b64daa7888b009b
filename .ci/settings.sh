# How the scripts in this folder build. They share it, so that each can reuse the other's build.
# Both slow a cold build, and a failed test names its line without them.
export CARGO_INCREMENTAL="${CARGO_INCREMENTAL:-0}"
export CARGO_PROFILE_DEV_DEBUG="${CARGO_PROFILE_DEV_DEBUG:-false}"
# Splitting a crate costs more work in all, which only pays with many cores.
export CARGO_PROFILE_DEV_CODEGEN_UNITS="${CARGO_PROFILE_DEV_CODEGEN_UNITS:-1}"
