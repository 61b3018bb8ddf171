"""mlscope: watch machine learning happen."""
