"""What cells mean: numbers, dates, durations, labels or nothing."""
