"""What a player is showing, and the work of answering it. Nothing here knows of sockets or Streamlit."""
