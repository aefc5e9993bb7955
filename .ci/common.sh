# Sourced by the scripts in this folder.

# What is slow to make is kept between runs. Deleting the folder is always safe.
CACHE=${CI_CACHE:-/var/cache/robotgate-ci}
# nginx, debootstrap and ip live here, which not every PATH has.
export PATH=$PATH:/usr/sbin:/sbin

# For downloads only: a test that fails is never run again.
retry() {
  for pause in 5 30; do
    "$@" && return
    echo "Failed; trying again in $pause s: $*" >&2
    sleep "$pause"
  done
  "$@"
}

# Waits until no other script is making this entry of the cache.
lock() {
  mkdir -p "$CACHE"
  exec 9>"$1.lock"
  flock 9
}
