"""Optional dependencies."""

from importlib.util import find_spec

from bluffhouse.core.errors import BluffhouseError

MODULES = {
    "solver": "numba",
    "training": "torch",
    "lab": "matplotlib",
    "cluster": "distributed",
    "postgres": "psycopg",
    "pettingzoo": "pettingzoo",
    "openspiel": "pyspiel",
}


class MissingExtra(BluffhouseError, ImportError):
    pass


def require(extra: str) -> None:
    if find_spec(MODULES[extra]):
        return
    from bluffhouse.core.installation import command_with_extras, installer
    from bluffhouse.core.shell import command_line

    # All but pip's commands would remove the extras that they left out.
    removes = installer() not in ("pip", "uv pip")
    present = [name for name, module in MODULES.items() if removes and find_spec(module)]
    command = command_line(command_with_extras([extra, *present]))
    if installer() == "download":
        raise MissingExtra("core.missing-extra.download", extra=extra, command=command)
    if installer() in ("uvx", "pipx run"):
        raise MissingExtra("core.missing-extra.start-with", extra=extra, command=command)
    raise MissingExtra("core.missing-extra", extra=extra, command=command)
