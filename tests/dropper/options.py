"""Short games with each option, for the suites that run over all variants."""

from bubblegames.dropper import Config, levels

OPTIONS = {
    "dropper-no-nudges": Config(mode="campaign", level=levels()[9], nudges=False),
    "dropper-breach-loses": Config(players=3, height=7, breach_loses=True),
    "dropper-full-rows": Config(players=2, height=9, rows=4, tide=2, rise_turns=2, nudges=False),
    "dropper-reload": Config(mode="versus", height=8, rows=3, tide=1, rise_ms=3_000, reload_ms=1_500),
}
