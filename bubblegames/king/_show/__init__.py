"""Views and events for people: as text, pictures and words."""
