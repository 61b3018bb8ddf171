"""What is needed of Streamlit's runtime beyond its documented API. tests/test_private_apis.py fails if any moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ...engine.data.limits import MAX_FILE_BYTES

# Otherwise the server under Streamlit passes any upload above 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_FILE_BYTES


def tab_is_open() -> Callable[[], bool]:
    """A test, for any thread to call later, of whether the tab whose page is running is still connected."""
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return lambda: True
    return partial(runtime.get_instance().is_active_session, context.session_id)


def take_upload(file: Any) -> bytes:
    """The content of an uploader's file, which Streamlit would otherwise hold until the session ends."""
    if context := get_script_run_ctx():
        manager: Any = context.uploaded_file_mgr
        manager.remove_file(context.session_id, file.file_id)
    return file.getvalue()
