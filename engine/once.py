"""A `cached_property` without a lock.

Python 3.11's holds one lock for all the objects of a class, so one student's slow property would stop everyone else's.
"""

import functools
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            # An override that builds on `super()` must replace the value that its parent has just stored.
            value = vars(instance)[self.attrname] = self.func(instance)
            return value
