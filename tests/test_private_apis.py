"""Each test here fails if a library moves something undocumented that mlscope relies on."""

import asyncio
from types import SimpleNamespace

import numpy as np
import pytest
from numba import njit
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

from mlscope.dashboard.ui import runtime
from mlscope.engine.classification.trees.splitting import inlined


def test_a_large_upload_never_touches_the_disk():
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        yield bytes(3 * 2**20)
        yield b"\r\n--x--\r\n"

    parser = MultiPartParser(Headers({"content-type": "multipart/form-data; boundary=x"}), body())
    with asyncio.run(parser.parse())["file"].file as received:
        assert len(received.read()) == 3 * 2**20
        assert received.name is None  # a spooled file gets a name when it rolls over to the disk


def test_streamlit_lets_go_of_a_file_once_it_is_taken(monkeypatch):
    assert {"session_id", "uploaded_file_mgr"} <= set(ScriptRunContext.__dataclass_fields__)
    manager, record = MemoryUploadedFileManager("/upload"), UploadedFileRec("1", "a.csv", "text/csv", b"x\n1\n")
    manager.add_file("tab", record)
    context = SimpleNamespace(session_id="tab", uploaded_file_mgr=manager)
    monkeypatch.setattr(runtime, "get_script_run_ctx", lambda: context)
    assert runtime.take_upload(UploadedFile(record, None)) == b"x\n1\n"
    assert manager.get_files("tab", ["1"]) == []


def test_streamlit_can_say_whether_a_tab_is_connected():
    server = SimpleNamespace(_session_mgr=SimpleNamespace(is_active_session=lambda session: session == "open"))
    assert [Runtime.is_active_session(server, session) for session in ("open", "closed")] == [True, False]


def test_numba_turns_reference_counting_off_for_inlined_helpers():
    @inlined
    def allocating():
        return np.zeros(3).sum()

    with pytest.raises(Exception, match="NRT required but not enabled"):
        njit(lambda: allocating())()
