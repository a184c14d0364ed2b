"""The search of real cards on real piles, for every game that the compiled board can hold."""
