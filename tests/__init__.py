"""Also when a soak or a benchmark runs outside pytest, the examples can be imported by their names."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "examples"))
