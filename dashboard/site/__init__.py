"""Pages that play without Python: runs are recorded ahead, and the player is given those in place of a server."""
