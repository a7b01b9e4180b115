# Sets $python to a Python that is new enough, or says how to get one. $here is the project's folder.
python=
for candidate in "$here/.venv/bin/python" python3 python3.13 python3.12 python3.11 python3.14 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
        python=$candidate
        break
    fi
done
if [ -z "$python" ]; then
    echo "Bluffhouse needs Python 3.11 or later. Get it from https://www.python.org/downloads/" >&2
    echo "(or: brew install python, or: sudo apt install python3 python3-venv), then run this again." >&2
    exit 2
fi
