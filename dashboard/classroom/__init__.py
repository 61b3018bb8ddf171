"""A live class: the room, its polls and what each device is told. It knows no Streamlit and no sockets."""
