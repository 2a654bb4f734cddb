"""House rules. In examples/, try `python -m bubblegames demo --game house_rules.rest:game`."""
