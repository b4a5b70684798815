"""How large a document may be."""

MAX_PAGES = 1000
MAX_S = 300
MAX_MEMORY_MB = 800  # the reader's; with the study's own, under 1 GB
