"""`mlscope.check`, and its pictures of a student's run over the reference."""
