"""A scenario that names its deck or its level, or asks for the recommended options."""

import pytest

from bubblegames import InvalidInput, dropper, dumps, dumps_toml, fly, king
from bubblegames.__main__ import main
from bubblegames._core.files.sheets.workbooks import as_workbook
from bubblegames.scenario import load_scenario

CSV = fly.standard_deck().to_csv() + "item,Pond Nuke,deep,damage 12,2\n"
DECK = fly.Deck.from_csv(CSV)


def naming(name):
    return f"game = 'fly'\nconfig.deck = '{name}'"


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("cards.csv", lambda: CSV.encode()),
        ("decks/Cards.TOML", lambda: dumps_toml(DECK).encode()),
        ("cards.json", lambda: dumps(DECK).encode()),
        ("cards.xlsx", lambda: as_workbook(CSV)),
    ],
)
def test_a_deck_is_read_from_any_kind_of_file_and_is_saved_with_the_scenario(name, write):
    scenario = load_scenario(naming(name.replace("/", "\\")), files={name: write()}.__getitem__)
    assert scenario.config == fly.Config(deck=DECK)
    assert load_scenario(dumps(scenario)) == scenario


@pytest.mark.parametrize("named", ["12", "'mine.toml'", "12\nconfig.mode = 'campaign'"])
def test_a_level_is_named_by_its_number_or_its_file(named):
    level = dropper.levels()[11]
    text = f"game = 'dropper'\nconfig.Level = {named}"
    scenario = load_scenario(text, files=lambda _: dumps_toml(level).encode())
    assert scenario.config == dropper.Config(mode="campaign", level=level)


@pytest.mark.parametrize("place", ["", "config."])
def test_what_a_scenario_gives_wins_over_the_recommended_options(place):
    text = f"game = 'dropper'\n{place}recommended = true\nconfig.mode = 'Versus'\nconfig.tide = 0"
    assert load_scenario(text).config == dropper.recommended(mode="versus", tide=0)
    assert load_scenario(f"game = 'king'\n{place}recommended = true").config == king.recommended()
    assert load_scenario(f"game = 'king'\n{place}recommended = false").config == king.Config()


@pytest.mark.parametrize(
    "name", ["../a.csv", "a/../../a.csv", "..\\a.csv", "/a.csv", "C:a.csv", "\\\\a\\b\\c.csv"]
)
def test_a_name_that_leaves_the_folder_is_never_asked_for(name):
    with pytest.raises(InvalidInput, match=r"config\.deck: .* leaves the scenario's folder"):
        load_scenario(naming(name), files=pytest.fail)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (naming("bad.csv"), r"config\.deck: bad\.csv: row \d+, column cost: expected a whole number"),
        (naming("absent.csv"), r"config\.deck: absent\.csv: cannot be read"),
        (naming("cards"), r"config\.deck: expected the name of a file that ends in \.toml"),
        ("game = 'dropper'\nconfig.level = 41", r"config\.level: must be a whole number from 1 to 40"),
        ("game = 'dropper'\nconfig.level = true", r"config\.level: must be a whole number from 1 to 40"),
        ("game = 'king'\nconfig.recommended = 'no'", r"config\.recommended: expected true or false"),
        ("game = 'king'\nrecommended = true\nconfig.playres = 2", 'did you mean "players"'),
        ("game = 'king'\nrecommended = true\nconfig.players = 9", r"config\.players: must be"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InvalidInput, match=message):
        load_scenario(text, files={"bad.csv": f"{CSV}item,Dud,deep,damage 1,lots".encode()}.__getitem__)


def test_the_library_opens_no_file():
    with pytest.raises(InvalidInput, match="needs `files`"):
        load_scenario(naming("pyproject.toml"))


def test_the_command_line_reads_beside_the_scenario_and_follows_no_link_out(tmp_path, capsys):
    (folder := tmp_path / "scenarios").mkdir()
    (tmp_path / "outside.csv").write_text(CSV)
    (folder / "cards.csv").write_text(CSV)
    (folder / "in.csv").symlink_to("cards.csv")
    (folder / "out.csv").symlink_to(tmp_path / "outside.csv")
    (folder / "up").symlink_to(tmp_path)
    for name, status in (("cards.csv", 0), ("in.csv", 0), ("out.csv", 1), ("up/outside.csv", 1)):
        (folder / "mine.toml").write_text(naming(name))
        assert main(["run", str(folder / "mine.toml")]) == status
        assert ("leaves the scenario's folder" in capsys.readouterr().err) == bool(status)
