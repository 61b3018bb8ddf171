from mlscope.dashboard.session import workspace

TABLE = b"x,y\n" + b"1,2\n3,5\n" * 500


def test_closed_tabs_give_up_their_uploads_oldest_first_and_open_ones_never(monkeypatch):
    monkeypatch.setattr(workspace, "_by_token", workspace.WeakValueDictionary())
    connected = [True] * 5
    tabs = [workspace.register(workspace.Workspace(is_open=lambda at=place: connected[at])) for place in range(5)]
    for tab in tabs[:4]:
        tab.load(TABLE, "a.csv")
    assert tabs[0].bytes_held >= len(TABLE) + 2 * 8 * 1000
    monkeypatch.setattr(workspace, "MOST_CLOSED_BYTES", 1.5 * tabs[0].bytes_held)
    connected[1:4] = [False] * 3
    tabs[4].load(TABLE, "b.csv")
    assert [bool(tab.uploads) for tab in tabs] == [True, False, False, True, True]
