"""Thinking in a process of its own, where neither a search nor the compiler can delay a move."""

from klondike.coach.worker.client import Job, Worker

__all__ = ["Job", "Worker"]
