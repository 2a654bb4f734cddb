"""Fuzz `Board.parse` and the loaders with atheris: `make fuzz`. Keep what it finds in test_bad_input.py."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bubblegames"], enable_loader_override=False):
    from tests import documents


def one_input(data):
    if data.startswith(b"board"):
        documents.parse_board(data[5:].decode(errors="replace"))
    else:
        documents.open_and_use(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        samples = [
            path.read_bytes() for path in (*documents.TYPED, *documents.SAVED) if "record" not in path.name
        ]
        samples += [b"board.....\n.f!=x.\r\n i v s g p", b"board...\nPG!X\n"]
        for number, sample in enumerate(samples):
            (Path(corpus) / str(number)).write_bytes(sample)
        options = ["-max_total_time=240", "-timeout=20", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup([sys.argv[0], corpus, *options, *sys.argv[1:]], one_input)
        atheris.Fuzz()
