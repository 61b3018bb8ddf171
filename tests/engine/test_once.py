import threading

from mlscope.engine.once import cached_property


def test_one_slow_property_does_not_hold_up_another_object():
    together, arrived = threading.Barrier(2, timeout=60), []

    class Study:
        @cached_property
        def answer(self):
            return [together.wait()]

    first, second = Study(), Study()
    thread = threading.Thread(target=lambda: arrived.append(first.answer))
    thread.start()
    assert second.answer is second.answer
    thread.join()
    assert arrived[0] is first.answer


def test_an_override_that_builds_on_its_parents_value_keeps_its_own():
    class Parent:
        @cached_property
        def value(self):
            return 1

    class Child(Parent):
        @cached_property
        def value(self):
            return super().value + 1

    child = Child()
    assert (child.value, child.value) == (2, 2)
