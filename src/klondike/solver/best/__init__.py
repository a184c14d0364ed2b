"""The shortest win. docs/internals/best.md argues each bound and each pruning."""
