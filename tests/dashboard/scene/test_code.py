from mlscope.dashboard.scene import Code
from mlscope.engine.classification.neural.network import Network
from mlscope.engine.run import record


def test_the_engine_functions_that_shown_code_calls_can_be_opened():
    helpers = dict(Code.of(record).helpers)
    assert helpers["_snapshot"].startswith("def _snapshot(")
    assert "tracked" not in helpers


def test_so_can_its_methods():
    helpers = dict(Code.of(Network.signals).helpers)
    assert helpers["self.forward"].startswith("def forward(")
