from pathlib import Path
from runpy import run_path


def test_the_clients_types_are_those_of_the_servers_messages():
    script = run_path(str(Path(__file__).parents[2] / "scripts" / "client_types.py"))
    written = script["FILE"].read_text(encoding="utf-8")
    assert written == script["generate"](), "run scripts/client_types.py"
