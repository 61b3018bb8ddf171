"""From a file's cells to a Table: finding the header and the last row, and giving each column its type."""
