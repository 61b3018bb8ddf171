"""The keys of a link or a lesson that are not settings of its view."""

FILE = "upload"  # the name of the file that the settings were made for
DIGEST = "digest"  # of that file's bytes
READ = "read."  # before each of that file's reader overrides
PINNED = "pinned"  # a run is pinned; `pinned.KEY` is each value in which it differs


def is_setting(key: str) -> bool:
    return key not in (FILE, DIGEST, PINNED) and not key.startswith((READ, PINNED + "."))
