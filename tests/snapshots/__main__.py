"""Write the generated files again: `make snapshots`. Read the diff before you commit it."""

from tests.snapshots import pictures, playthroughs, reference, stored, surface

for module in (pictures, playthroughs, surface, reference, stored):
    module.write()
