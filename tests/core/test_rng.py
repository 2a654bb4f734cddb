import hashlib
import itertools
from collections import Counter

import pytest

from bubblegames import InvalidInput, Rng, dumps, loads


def block(key, size):
    return hashlib.shake_128(key.encode()).digest(size)


def test_a_draw_is_the_documented_function_of_seed_counter_and_purpose():
    number = int.from_bytes(block("7:3:dice", 8), "little")
    assert Rng(7, "dice", 3).below(6) == (number % 6, Rng(7, "dice", 4))


def test_a_shuffle_sorts_by_the_documented_keys():
    stream = block("7:0:deck", 8 * 10)
    order = sorted(range(10), key=lambda i: int.from_bytes(stream[8 * i : 8 * i + 8], "little"))
    assert Rng(7, "deck").shuffled(range(10)) == (tuple(order), Rng(7, "deck", 1))


def test_fixed_vectors():
    """Worked out with `openssl dgst -shake128`. If these change, every stored game changes."""
    assert Rng(0).below(1_000_000)[0] == 40475
    assert Rng(2**128 - 1, "珍珠", 9).below(2**64)[0] == 15352007102247406409
    assert Rng(7, "deck").shuffled(range(8))[0] == (0, 7, 5, 2, 3, 6, 1, 4)
    assert Rng(7, "pick").choice("abcdef")[0] == "c"


def test_every_order_is_about_as_likely():
    rng, seen = Rng(1), Counter()
    for _ in range(6000):
        order, rng = rng.shuffled("abc")
        seen[order] += 1
    assert set(seen) == set(itertools.permutations("abc"))
    assert all(880 < count < 1120 for count in seen.values())  # Four standard deviations.


def test_a_draw_from_the_uneven_tail_is_thrown_away(monkeypatch):
    blocks = iter([b"\xff" * 8, (4).to_bytes(8, "little")])
    monkeypatch.setattr(Rng, "_block", lambda self, size: (next(blocks), self))
    assert Rng(0).below(6)[0] == 4


def test_a_shuffle_with_tied_keys_is_thrown_away(monkeypatch):
    blocks = iter([bytes(16), (2).to_bytes(8, "little") + (1).to_bytes(8, "little")])
    monkeypatch.setattr(Rng, "_block", lambda self, size: (next(blocks), self))
    assert Rng(0).shuffled("ab")[0] == ("b", "a")


def test_the_largest_seed_survives_json_as_a_string():
    rng = Rng(2**128 - 1, "珍珠", 5)
    assert f'"{2**128 - 1}"' in dumps(rng)
    assert loads(dumps(rng), Rng) == rng


@pytest.mark.parametrize(
    "misuse",
    [
        *(lambda seed=seed: Rng(seed) for seed in (-1, 2**128, True, 1.0, "1", None, 10**5000)),
        lambda: Rng(1, 2),
        lambda: Rng(1, "\ud800"),
        lambda: Rng(1, "", -1),
        lambda: Rng(1).below(0),
        lambda: Rng(1).below(2.0),
        lambda: Rng(1).choice([]),
    ],
)
def test_misuse_is_invalid_input(misuse):
    with pytest.raises(InvalidInput):
        misuse()
