"""How long bad documents of every shape take to refuse, each in a process that is capped at 1 GB.

One must be refused within two seconds of processor time, or else within one and a half times what a valid
document of its size and language takes to load: a record of ticks in JSON, and a scenario of ticks in TOML.
Name some shapes to run only those. It needs Linux.
"""

import itertools
import json
import resource
import string
import subprocess
import sys
import time

from bubblegames import InvalidInput, dumps, king, loads, loads_toml
from bubblegames._core.limits import MAX_JSON_KEYS, MAX_JSON_TABLES, MAX_TOML_TABLES, MAX_TOML_VALUES
from bubblegames.record import load_record, new_record
from bubblegames.scenario import load_scenario

CAP = 2**30
FULL = 2**25 - 10_000
DEEP = ".a" * 60
MARKS = "a" + "\u0301" * 100 + "\u0316" * 100


def filled(start, unit, end="", size=FULL):
    return (start + unit * (size // len(unit.encode())) + end).encode()


def numbered(start, unit, count, end=""):
    """`count` units, each with a different key in place of its `@`."""
    keys = map("".join, itertools.product(string.ascii_letters, repeat=4))
    document = bytearray(start.encode())
    for key in itertools.islice(keys, count):
        document += unit.replace("@", key).encode()
    return bytes(document + end.encode())


def record(size, last='{"type":"tick","ms":0}'):
    start, _, end = dumps(new_record(king, king.Config(), seed=1)).partition('"inputs": [')
    return filled(
        start + '"inputs": [', '{"type":"tick","ms":0},', last + end, max(size - len(start) - 99, 0)
    )


def deck(names, recipes):
    orders = [{"name": f"Order {n}", "price": 5, "recipe": recipe} for n, recipe in enumerate(recipes)]
    data = {"orders": orders, "ingredients": [{"name": name} for name in names]}
    return json.dumps(data, ensure_ascii=False).encode()


JSON = {
    "accents": lambda: ('{"orders":"a' + "\u0301" * 30_000 + "\u0316" * 30_000 + '"}').encode(),
    "accented keys": lambda: numbered("{", f'"@{MARKS * 19}":0,', 4_000, '"":0}'),
    "accented names": lambda: deck(["Tea"], [[MARKS[:199]] * 20] * 1_900),
    "similar names": lambda: deck(
        [f"{'ab' * 88}{n:04}" for n in range(40)], [[f"{'ba' * 88}{n}" for n in range(20)]]
    ),
    "many similar names": lambda: deck([f"{'é’' * 97}{n}" for n in range(2_000)], [["é" * 199] * 20] * 100),
    "spaced name": lambda: filled(
        '{"ingredients":[],"orders":[{"price":5,"recipe":[],"name":"🍵', "ab ", '"}]}'
    ),
    "empty lists": lambda: filled("[", "[],", "0]"),
    "deep lists": lambda: filled("[", "[" * 63 + "]" * 63 + ",", "0]"),
    "open brackets": lambda: filled("", "["),
    "numbers": lambda: filled("[", "0,", "0]"),
    "fractions": lambda: filled("[", "0.5,", "0]"),
    "long numbers": lambda: filled("[", "9" * 4_000 + ",", "0]"),
    "strings": lambda: filled('["🍵",', '"ab",', "0]"),
    "quoted marks": lambda: filled("[", '":"::', "0]"),
    "escapes": lambda: filled('["', r"\\\"", '"]'),
    "most keys": lambda: numbered('{"🍵":0,', '"@":0,', MAX_JSON_KEYS - 9, '"":0}'),
    "most tables": lambda: numbered('["🍵",', '{"@":"ab","_@":0},', MAX_JSON_TABLES - 200_000, "0]"),
    "most keys, filled": lambda: numbered('{"🍵":0,', '"@":0.5,', MAX_JSON_KEYS - 9, '"":0}'),
    "wide faults": lambda: filled('{"orders":[', json.dumps([[[[[0] * 6] * 6] * 6] * 6] * 6) + ",", "0]}"),
    "last input": lambda: record(FULL, "0"),
}
TOML = {
    "deep tables": lambda: numbered("", f"[@{DEEP}]\n", 24_000),
    "most deep tables": lambda: numbered("", f"[@{DEEP[:22]}]\n", MAX_TOML_TABLES // 12 - 9),
    "most deep keys": lambda: numbered(f"[a{DEEP}]\n", f"@{DEEP[:22]}=0\n", MAX_TOML_TABLES // 11 - 99),
    "most tables": lambda: numbered("", "[@]\n", MAX_TOML_TABLES - 9),
    "most keys": lambda: numbered("", "@=0\n", MAX_TOML_VALUES - 9),
    "most keys, deep": lambda: numbered(f"[a{DEEP}]\n", "@=0\n", MAX_TOML_VALUES - 9),
    "most numbers": lambda: filled("a=[", "0,", "]", 2 * MAX_TOML_VALUES - 9),
    "arrays of tables": lambda: filled("", "[[a]]\n"),
    "inline tables": lambda: filled("a=[", "{},", "]"),
    "long number": lambda: filled("a=1", "0"),
    "long key": lambda: filled("", "z", "=1"),
    "long string": lambda: filled('a="🍵', "z", '"'),
    "escapes": lambda: filled('a="', r"\n", '"'),
    "quotes": lambda: filled("a=", '""z'),
    "blank lines": lambda: filled("", "\n", "a"),
    "comments": lambda: filled("", "#\n", "a"),
}
SHAPES = {f"JSON {name}": make for name, make in JSON.items()} | {
    f"TOML {name}": make for name, make in TOML.items()
}


def timed(load, data):
    start = time.process_time()
    try:
        load(data)
    except InvalidInput as error:
        return time.process_time() - start, error.problems[0].message
    return time.process_time() - start, None


def valid_seconds(name, size):
    if name.startswith("JSON"):
        seconds, fault = timed(lambda data: load_record(king, data), record(size))
    else:
        # A step is padded with a note only as far as the limit on tables demands.
        steps = min(size // 25, MAX_TOML_TABLES - 9)
        note = f'note="{"z" * (size // steps - 33)}"\n' * (size // steps > 33)
        seconds, fault = timed(load_scenario, 'game="king"\n' + f'[[steps]]\ndo="tick"\nms=0\n{note}' * steps)
    assert fault is None, fault
    return seconds


def measure(name):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    data, read = SHAPES[name](), loads if name.startswith("JSON") else loads_toml
    is_record = name == "JSON last input"
    seconds, fault = timed(lambda data: load_record(king, data) if is_record else read(data, king.Deck), data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    allowed = 2 if seconds <= 2 else max(2, 1.5 * valid_seconds(name, len(data)))
    print(
        f"{name:24}{len(data) / 2**20:5.1f} MB {seconds:5.1f} s of {allowed:4.1f} {peak:4} MB  {fault!s:.50}"
    )
    return fault is None or seconds > allowed


if __name__ == "__main__":
    if len(sys.argv) == 2:
        sys.exit(measure(sys.argv[1]))
    runs = [subprocess.run([sys.executable, "-m", __spec__.name, name]) for name in sys.argv[1:] or SHAPES]
    sys.exit(any(run.returncode for run in runs))
