"""Users' text in Streamlit's own widgets, which read labels, captions, options and messages as Markdown."""

import re

# Addresses, :emoji:, icons and arrows are found after escapes are resolved, so an invisible joiner breaks them up.
_FOUND_LATER = re.compile(r"(?i)(:(?=\S)|@|www(?=\.)|[<>](?=[-=])|-(?=[->]))")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def plain(text: str) -> str:
    """Markdown that shows `text` as it is, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _FOUND_LATER.sub("\\1\u2060", " ".join(text.split())))
