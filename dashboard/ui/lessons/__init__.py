"""The parts of the Lessons page: playing, the playlist, writing a lesson, and exports."""
