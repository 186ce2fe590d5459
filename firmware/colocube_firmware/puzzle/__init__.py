"""A run of any modules: its activity, coaching, manual, odds and scripts. Each asks the kits."""
