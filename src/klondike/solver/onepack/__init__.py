"""The fast search for one pack, on bit masks. docs/research/solver.md has the arguments."""
