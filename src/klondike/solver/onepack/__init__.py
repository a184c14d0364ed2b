"""The fast search for one pack, on bit masks. docs/internals/solver.md has the arguments."""
