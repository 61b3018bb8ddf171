"""One thin Streamlit page a topic, plus home, data and lessons."""
