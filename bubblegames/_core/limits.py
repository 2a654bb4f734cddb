"""The stated limits. Input past one is refused before any work is spent on it."""

from typing import Final

FORMAT: Final = 2
MAX_DOCUMENT_BYTES: Final = 32 * 1024 * 1024
MAX_NESTING: Final = 64
# The densest save, a record of nothing but ticks, has 1.46 million tables and 2.92 million keys in 32 MB.
MAX_JSON_TABLES: Final = 1_500_000
MAX_JSON_KEYS: Final = 3_000_000
MAX_TOML_TABLES: Final = 150_000
MAX_TOML_VALUES: Final = 500_000
MAX_CARDS: Final = 2_000
MAX_NAME_LENGTH: Final = 200
MAX_COMMAND_LENGTH: Final = 2_000
MAX_PROBLEMS: Final = 2_000
MAX_NUMBER: Final = 2**53
MAX_SEED: Final = 2**128 - 1
DAY_MS: Final = 24 * 60 * 60 * 1000
