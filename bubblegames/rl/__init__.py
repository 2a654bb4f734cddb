"""Any game as a PettingZoo or a Gymnasium environment, for training agents. It needs the `rl` extra."""

try:
    from bubblegames.rl._gymnasium import GymEnv, gym_env
    from bubblegames.rl._pettingzoo import PettingZooEnv, env
except ModuleNotFoundError as _error:
    if (_error.name or "").partition(".")[0] not in ("numpy", "gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        'bubblegames.rl needs the extra bubblegames[rl]: in a clone, pip install ".[rl]"',
        name=_error.name,
    ) from _error

__all__ = ["GymEnv", "PettingZooEnv", "env", "gym_env"]
