"""Only the app's own page gets in. Every request here goes to the test's own server."""

import http.client
import socket
from urllib.parse import urlsplit

import nicegui
import pytest

import ludometry as lm
from ludometry.web.launch import Launch

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
PATHS = [
    "/",
    "/games",
    f"/_nicegui/{nicegui.__version__}/static/nicegui.js",
    "/_nicegui_ws/socket.io/?EIO=4&transport=polling",
]


@pytest.fixture
def get(served):
    def answer(path, headers=None):
        connection = http.client.HTTPConnection(urlsplit(served.url).netloc, timeout=30)
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        connection.close()
        return response

    return answer


@pytest.fixture
def cookie(served, get):
    given = get(f"/?{urlsplit(served.url).query}").headers["Set-Cookie"]
    assert "HttpOnly" in given
    return {"Cookie": given.partition(";")[0]}


@pytest.mark.parametrize("path", PATHS)
def test_every_page_and_file_needs_the_token(get, cookie, path):
    assert get(path).status == 401
    assert get(path + ("&" if "?" in path else "?") + "token=%C3%A9").status == 401
    assert get(path, {"Cookie": cookie["Cookie"][:-1]}).status == 401
    assert get(path, cookie).status == 200


def test_the_socket_needs_the_token_and_our_origin(served, get, cookie):
    ours = {"Origin": f"http://{urlsplit(served.url).netloc}"}
    assert get(SOCKET, UPGRADE | ours).status == 403
    assert get(SOCKET, UPGRADE | cookie | {"Origin": "http://127.0.0.1:1"}).status == 403
    assert get(SOCKET, UPGRADE | cookie | ours).status == 101


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused_even_with_the_token(get, cookie, headers):
    assert get("/", cookie | headers).status == 403


def test_it_listens_on_loopback_only():
    with Launch().listen() as listening:
        assert listening.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_and_an_unknown_game_get_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = cli("app", "--no-browser", "--port", port)
        with pytest.raises(lm.InputError, match="already in use"):
            lm.app(port=port, browser=False)
    assert (done.code, done.out) == (2, "")
    assert f"port {port} is already in use. Choose another with --port" in done.err
    assert "Did you mean `car-cult`?" in cli("app", "car-colt", "--no-browser").err
