"""Configs and starting positions."""

import attrs
import pytest

from bubblegames import dropper, loads_toml
from bubblegames.dropper import Bag, Board, Config, Mode, Setup, TowerSetup, TowerView, new
from tests.dropper.tables import F, G, I, P, V, board, campaign, game, level
from tests.refusals import outside, problems


def refused(config, **setup):
    return problems(new, config, seed=0, setup=Setup(**setup))


def test_a_mode_is_a_word_or_a_member_and_brings_its_least_players():
    assert Config(mode=" Versus ") == Config(mode=Mode.VERSUS, players=2)
    assert [Config().players, Config(mode="endless").players, attrs.evolve(Config(), players=4).players] == [
        1,
        1,
        4,
    ]
    assert [dropper.spec.real_time(config) for config in (Config(), Config(mode="endless"))] == [False, True]
    assert dropper.spec.players(Config(players=3)) == 3


def test_a_config_lists_all_its_faults():
    assert problems(
        Config, mode="versus", players=1, width=33, height=1, tide=-1, rise_ms=0, handicaps=[63]
    ) == [
        outside("players", 2, 4, 1),
        outside("width", 3, 32, 33),
        outside("height", 2, 64, 1),
        outside("tide", 0, 1_000, -1),
        outside("rise_ms", 1, 86_400_000, 0),
        outside("handicaps[0]", 0, 62, 63),
    ]
    assert problems(Config, mode="versos", first=True) == [
        'mode: unknown mode "versos"; did you mean "versus"?',
        "first: expected a whole number or nothing, not True",
    ]
    assert problems(Config, players=2, first=2) == [outside("first", 0, 1, 2)]
    assert problems(Config, mode="versus", height=5, handicaps=[4]) == [
        "handicaps: needs an entry for each player, which is 2, not 1",
        outside("handicaps[0]", 0, 3, 4),
    ]
    assert problems(Config, mode="campaign", players=2) == [
        'level: the mode "campaign" needs a level, such as one of levels()',
        outside("players", 1, 1, 2),
    ]
    assert problems(Config, mode=1, players="2")[1] == 'players: expected a whole number, not "2"'
    assert problems(Config, players=None) == ["players: expected a whole number, not None"]


def test_an_option_of_another_mode_is_refused_and_d17_a_campaign_has_no_tide():
    assert problems(Config, rise_ms=5, handicaps=[0], level=level()) == [
        'rise_ms: does not apply to the mode "standard", only to "versus" or "endless"',
        'handicaps: does not apply to the mode "standard", only to "versus" or "endless"',
        'level: does not apply to the mode "standard", only to "campaign"',
    ]
    faults = problems(Config, mode="campaign", level=level(), first=0, width=7, height=9, tide=1)
    assert [fault.partition(":")[0] for fault in faults] == ["first", "width", "height", "tide"]


def test_new_refuses_what_is_no_config_seed_or_setup():
    assert problems(new, 1, seed=0) == ["config: expected a Config of this game, not 1"]
    assert problems(new, Config(), seed=-1)[0].startswith("seed: ")
    assert problems(new, Config(), seed=0, setup=1) == ["setup: expected a Setup of this game, not 1"]


def test_an_empty_setup_changes_nothing():
    config = Config(mode="versus", tide=2)
    assert new(config, seed=4, setup=Setup(towers=[TowerSetup()] * 2)) == new(config, seed=4)


def test_a_setup_fixes_every_tower_and_a_tower_setup_sets_one_apart():
    typed = """
    board = ["...", "...", "...", "...", "X.."]
    bubbles = ["fire", "I", "fire"]
    floor = 1
    rise_in = 70
    paused_ms = 30
    tides_left = 1
    slag = 9
    scores = [-5, 6]
    charges = [3, 0]
    [[towers]]
    [[towers]]
    board = "...\\nV.V"
    bubbles = ["P", "G"]
    floor = 0
    rise_in = 1
    paused_ms = 0
    tides_left = 0
    slag = 0
    """
    state = new(Config(mode="versus", tide=2, handicaps=[1, 2]), seed=0, setup=loads_toml(typed, Setup))
    assert dropper.view(state, 0).towers == (
        TowerView(board("X..", 5), (F, I), Bag(1, 19, 19, 20, 20, 20, 10), 1, 70, 30, 1, 9, False),
        TowerView(board("V.V", 6), (P, G), Bag(1, 20, 20, 20, 20, 19, 9), 0, 1, 0, 0, 0, False),
    )
    assert (state.scores, state.charges, state.time_ms) == ((-5, 6), (3, 0), 0)


def test_a_configs_height_adds_rows_to_a_typed_board():
    state = new(Config(height=9), seed=0, setup=loads_toml('board = "FI."', Setup))
    assert state.towers[0].board == board("FI.", 9)


def test_towers_with_other_bubbles_keep_the_same_layout():
    state = game(mode="versus", setup={"towers": [TowerSetup(bubbles=[P, F, I, V, G]), TowerSetup()]})
    assert state.towers[0].board == state.towers[1].board == new(Config(), seed=0).towers[0].board
    dropper.validate(state)


def test_a_tower_without_a_board_takes_the_size_of_the_others():
    state = game(mode="endless", players=2, setup={"towers": [TowerSetup(), TowerSetup(board=Board(6, 5))]})
    assert [(tower.board.width, tower.board.height) for tower in state.towers] == [(6, 5)] * 2


def test_an_impossible_setup_lists_all_its_faults():
    own = TowerSetup(board=board(".F. ..."), bubbles=["X"], rise_in=0)
    shared = {"floor": 63, "paused_ms": 1_667, "tides_left": 2, "slag": -1, "bubbles": [P] * 11}
    assert refused(
        Config(mode="versus", tide=1), towers=[own, TowerSetup()], scores=[10**10], charges=[4, -1], **shared
    ) == [
        "scores: needs an entry for each player, which is 2, not 1",
        outside("scores[0]", -(10**9), 10**9, 10**10),
        outside("charges[0]", 0, 3, 4),
        outside("charges[1]", 0, 3, -1),
        outside("floor", 0, 62, 63),
        outside("paused_ms", 0, 1_666, 1_667),
        outside("tides_left", 0, 1, 2),
        outside("slag", 0, 10**6, -1),
        'bubbles: asks for "prism" 11 times, and a bag has 10 (D3)',
        outside("towers[0].rise_in", 1, 5_000, 0),
        'towers[0].bubbles[0]: a cannon holds only the five colours and Prisms, not "slag" (D3)',
        "towers[0].board: nothing holds up what is at (column, row) (1, 1) (D4)",
        "width: the starting layout needs 5 columns, not 3; or give a board (D3)",
    ]


def test_a_setup_of_another_mode_is_refused():
    assert refused(Config(), paused_ms=1, tides_left=1, slag=1, rise_in=4, towers=[TowerSetup()] * 2) == [
        "towers: needs an entry for each tower, which is 1, not 2",
        outside("rise_in", 1, 3, 4),
        "paused_ms: does not apply to a game without a clock",
        "tides_left: does not apply to a game without a tide",
        'slag: does not apply to a game without the mode "versus"',
    ]


def test_a_setup_of_wrong_types_is_refused():
    faults = refused(Config(), board="...", bubbles="FI", floor=True, towers=[1], scores=1, charges=["1"])
    paths = ["board", "bubbles", "floor", "towers[0]", "scores", "charges[0]"]
    assert [fault.partition(":")[0] for fault in faults] == paths


@pytest.mark.parametrize(
    "setup", [{"scores": ["1"]}, {"scores": 1}, {"charges": 1}, {"board": 1}, {"towers": 1}]
)
def test_a_levels_setup_of_wrong_types_is_refused(setup):
    assert len(problems(campaign, level(goal="score", points=5), **setup)) == 1


def test_at_most_100_bubbles_can_be_fixed():
    hundred = list("FIVSG" * 20)
    assert game(bubbles=hundred).towers[0].board == board(".PPPPP. .PPPPP.", 16)
    assert refused(Config(), bubbles=[*hundred, P]) == ["bubbles: at most 100 can be fixed, not 101 (D3)"]


def test_a_board_must_fit_its_tower_and_not_start_breached():
    assert refused(Config(width=4), board=Board(3, 5)) == [
        "board: a board of 3 columns by 5 rows does not fit tower 0, which is 4 by 5"
    ]
    assert refused(Config(height=4), board=Board(3, 5)) == [
        "board: a board of 3 columns by 5 rows does not fit tower 0, which is 3 by 4"
    ]
    assert refused(Config(mode="versus", handicaps=[1, 2]), board=board("X.. X..", 4)) == [
        "handicaps[1]: tower 1 would start breached, with its floor 2 rows up (D18)"
    ]
    assert refused(Config(height=3), board=Board(3, 3), floor=9) == [
        "floor: tower 0 would start breached, with its floor 9 rows up (D18)"
    ]
    assert refused(Config(), board=Board(3, 3), floor=62) == [
        "floor: a board and the floor under it have at most 64 rows, not 65"
    ]
    assert len(refused(Config(), board=board("X.. X..", 2))) == 1
    assert game("...", height=3, setup={"floor": 1}).towers[0].board == Board(3, 2)


@pytest.mark.parametrize("mode", ["standard", "versus"])
@pytest.mark.parametrize("field", list(attrs.fields_dict(Config)))
def test_a_config_field_of_the_wrong_type_is_one_fault(field, mode):
    options = {"first": 1} if mode == "standard" else {"handicaps": [0, 0, 0]}
    sound = Config(mode=mode, players=3, **options)
    assert [fault.partition(":")[0] for fault in problems(attrs.evolve, sound, **{field: 1.5})] == [field]


@pytest.mark.parametrize("field", list(attrs.fields_dict(Setup)))
def test_a_setup_field_of_the_wrong_type_is_one_fault(field):
    assert [fault.partition(":")[0] for fault in refused(Config(), **{field: 1.5})] == [field]


def test_what_is_no_piece_is_named():
    assert refused(Config(), bubbles=["F", 1])[0].startswith("bubbles[1]: expected a Piece")


def test_a_setup_restates_a_views_tower():
    seen = dropper.view(new(Config(mode="endless", handicaps=[48], height=64), seed=1), 0).towers[0]
    for config in (Config(), Config(mode="endless", handicaps=[48], height=64)):
        tower = new(config, seed=2, setup=Setup(board=seen.board, floor=seen.floor)).towers[0]
        assert (tower.board, tower.floor) == (seen.board, 48)


def test_d23_a_tower_with_a_board_keeps_the_sequence_of_one_with_the_layout():
    state = game(mode="versus", setup={"towers": [TowerSetup(board=Board(7, 16)), TowerSetup()]})
    own, dealt = state.towers
    assert attrs.evolve(own, board=dealt.board) == dealt == new(Config(mode="versus"), seed=0).towers[0]


@pytest.mark.parametrize("seed", range(4))
def test_d23_the_layout_is_shared_even_if_one_tower_needs_every_prism(seed):
    state = game(mode="versus", seed=seed, setup={"towers": [TowerSetup(), TowerSetup(bubbles=[P] * 10)]})
    dropper.validate(state)
    assert state.towers[0].board == state.towers[1].board
    assert "P" not in str(state.towers[0].board)
    assert [sum(attrs.astuple(tower.bag)[1:]) for tower in dropper.view(state, 0).towers] == [98, 98]


def test_the_towers_bubbles_must_leave_ten_for_the_layout():
    plans = [TowerSetup(bubbles=list("FIVSG" * 20)), TowerSetup(bubbles=[P])]
    assert refused(Config(mode="versus"), towers=plans) == [
        "towers: their bubbles together leave fewer than 10 in the bag for the layout (D3)"
    ]


def test_a_bad_seed_or_a_typo_hides_no_other_fault():
    plans = [TowerSetup(bubbles=["fyre"], rise_in=0), TowerSetup(board=board("..F.. ....."))]
    faults = problems(new, Config(mode="versus"), seed=-1, setup=Setup(towers=plans))
    paths = ["seed", "towers[0].bubbles[0]", "towers[0].rise_in", "towers[1].board"]
    assert [fault.partition(":")[0] for fault in faults] == paths
