"""Write the generated files again: `make snapshots`. Read the diff before you commit it."""

from tests.snapshots import pictures, playthroughs, stored

for module in (pictures, playthroughs, stored):
    module.write()
