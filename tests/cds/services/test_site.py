from types import SimpleNamespace

from cds.services import site


def test_a_web_server_with_more_connections_reaches_later_for_the_next_but_never_much_later(monkeypatch):
    events = []
    monkeypatch.setattr(site, "time", SimpleNamespace(sleep=events.append))
    server = SimpleNamespace(handle_accept=lambda: events.append("accepted"))
    site._share_connections(server)
    for connections in (0, 3, 10, 500):
        server.active_channels = range(connections)
        server.handle_accept()
    idle, few, more, full = events[::2]
    assert 0 == idle < few < more < full < 0.02
    assert events[1::2] == ["accepted"] * 4
