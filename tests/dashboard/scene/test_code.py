from mlscope.dashboard.scene import Code
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.run import record


def test_the_engine_functions_that_shown_code_calls_can_be_opened():
    helpers = dict(Code.of(record).helpers)
    assert helpers["_snapshot"].startswith("def _snapshot(")
    assert "tracked" not in helpers


def test_so_can_its_methods():
    helpers = dict(find_view("classification/network").scene({}).code.helpers)
    assert helpers["self.store"].startswith("def store(")
