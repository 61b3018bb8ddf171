"""Exercises that check themselves: a statement, cases, a reference and the classic slips for each."""
