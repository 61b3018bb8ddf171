"""Files served or read at run time: the player, lessons and pictures."""
