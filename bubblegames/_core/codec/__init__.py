"""Values to and from JSON and TOML, and their schemas."""
