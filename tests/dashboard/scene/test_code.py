from mlscope.dashboard.scene import Code
from mlscope.engine.run import record


def test_the_engine_functions_that_shown_code_calls_can_be_opened():
    helpers = dict(Code.of(record).helpers)
    assert helpers["_snapshot"].startswith("def _snapshot(")
    assert "tracked" not in helpers
