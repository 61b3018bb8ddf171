"""The live class as the server carries it: its sockets, its pages, and who is looking at a Streamlit page."""
