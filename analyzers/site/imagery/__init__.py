"""What the pictures of a page are, and how they are treated and framed."""
