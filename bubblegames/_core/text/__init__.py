"""Text that people type or read: names, quotations in messages, phrases, commands and SVG."""
