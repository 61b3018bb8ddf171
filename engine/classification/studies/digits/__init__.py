"""Networks that read handwritten digits: what they learn, and what their structure is worth."""
