"""Write the generated files again: `make snapshots`. Read the diff before you commit it."""

from tests.snapshots import playthroughs, reference, stored, surface

for module in (playthroughs, surface, reference, stored):
    module.write()
