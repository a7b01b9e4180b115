"""Whatever is sent, the server answers it, and never with a 500."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.server import positions
from tests.server.harness import DICE, PATIENCE, WEATHER, ok

SEED = 7


def quickly(examples):
    return settings(
        max_examples=examples, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)
MOVES = st.sampled_from(["bid 2x3", "challenge", "calza", "reveal 1", "weather sun wind cloud"])
FIELDS = {
    "type": st.sampled_from(["move", "ping", "pace"]) | JSON,
    "turn": st.integers(0, 9) | JSON,
    "move": MOVES | st.text(max_size=30) | JSON,
    "tempo": st.just(0.5) | JSON,
    "ready": JSON,
    "since": st.integers() | JSON,
    "token": JSON,
}
MESSAGES = st.one_of(
    st.fixed_dictionaries({"turn": st.integers(0, 9), "move": MOVES | st.text()}).map(json.dumps),
    (st.fixed_dictionaries({}, optional=FIELDS) | JSON).map(json.dumps),
    st.text(max_size=40),
    st.binary(max_size=40),
)


def test_every_route_of_the_openapi_document(server):
    document = schemathesis.openapi.from_dict(ok(server.http.get("/openapi.json")))
    operations = [result.ok() for result in document.get_all_operations()]
    assert len(operations) > 30
    for operation in operations:
        hosts = [
            server.create(WEATHER, 4),
            server.seat_record(positions.dice("12", "34"))[0],
            server.seat_record(positions.dice("1", "2", then=["0 bid 2x5", "1 challenge"]))[0],
        ]

        @seed(SEED)
        @quickly(12)
        @given(
            operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE),
            st.sampled_from([*hosts, None]),
        )
        def answers(case, host):
            # Left to chance, hardly any request would get past "no such table".
            if host and "table" in (case.path_parameters or {}):
                case.path_parameters["table"] = host.table
            for given_values in (case.path_parameters, case.body):
                if host and isinstance(given_values, dict) and "game" in given_values:
                    given_values["game"] = DICE
            headers = {"Authorization": f"Bearer {host.token}"} if host else None
            response = case.call(server.url, headers=headers, timeout=PATIENCE)
            case.validate_response(response, [not_a_server_error, response_schema_conformance])

        answers()


@pytest.mark.parametrize(
    "record", [positions.dice("12", "34", reroll=True), positions.before_weather()], ids="DW"
)
def test_every_message_on_the_socket_gets_an_answer(server, record):
    @seed(SEED)
    @quickly(60)
    @given(st.lists(MESSAGES, min_size=1, max_size=6))
    def answers(messages):
        with server.seat_record(record)[0].connect() as socket:
            for message in messages:
                socket.raw.send(message)
                assert socket.receive().get("status", 200) < 500

    answers()


def test_every_hello_gets_an_answer(server):
    ann, _ = server.party()

    @seed(SEED)
    @quickly(100)
    @given(MESSAGES)
    def answers(hello):
        with ann.socket() as socket:
            socket.raw.send(hello)
            answer = socket.receive()
        assert answer.get("status") in (401, 422) or answer["view"]["seat"] is None

    answers()
