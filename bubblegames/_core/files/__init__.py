"""Values to and from JSON, TOML and sheets, with their schemas and migrations."""
